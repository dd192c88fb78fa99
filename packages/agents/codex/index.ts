import type { Adapter } from "../kit/index.ts";
import { editNative } from "./edit-transcript.ts";
import { findCodex, INSTALL_ADVICE, PACKAGE, TITLE } from "./find.ts";
import { prepare } from "./launch.ts";
import { replay } from "./replay.ts";
import { restore } from "./restore.ts";
import { type CodexSettings, settingsShape } from "./settings.ts";
import { readRecord } from "./snapshot.ts";
import { stored } from "./stored.ts";
import { LACKED_TOOLS, RENAMED_TOOLS } from "./tool-names.ts";

export type { CodexSettings };

export const codex: Adapter<CodexSettings> = {
  name: "codex",
  title: TITLE,
  installAdvice: INSTALL_ADVICE,
  npmPackage: PACKAGE,
  testedVersions: ["0.177.3"],
  settings: settingsShape,
  renamedTools: RENAMED_TOOLS,
  lackedTools: LACKED_TOOLS,
  find: findCodex,
  prepare,
  readRecord,
  restore,
  editNative,
  stored,
  replay,
};
