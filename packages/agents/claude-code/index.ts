import { type Adapter, findInstallation, renamedTools } from "../kit/index.ts";
import { editNative } from "./edit-transcript.ts";
import { INSTALL_ADVICE, NAME, NAMES, PACKAGE, TITLE } from "./find.ts";
import { prepare } from "./launch.ts";
import { replay } from "./replay.ts";
import { restore } from "./restore.ts";
import { type ClaudeCodeSettings, settingsShape } from "./settings.ts";
import { readRecord } from "./snapshot.ts";
import { stored } from "./stored.ts";
import { LACKED_TOOLS, TOOLS } from "./tool-names.ts";

export type { ClaudeCodeSettings };

export const claudeCode: Adapter<ClaudeCodeSettings> = {
  name: NAME,
  title: TITLE,
  installAdvice: INSTALL_ADVICE,
  npmPackage: PACKAGE,
  testedVersions: ["2.1.358"],
  settings: settingsShape,
  renamedTools: renamedTools(TOOLS),
  lackedTools: LACKED_TOOLS,
  find: (bin, env) => findInstallation(NAMES, bin, env),
  prepare,
  readRecord,
  restore,
  editNative,
  stored,
  replay,
};
