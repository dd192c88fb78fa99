import { type Adapter, renamedTools } from "../kit/index.ts";
import { editNative } from "./edit-database.ts";
import { findOpenCode, INSTALL_ADVICE, PACKAGE, TITLE } from "./find.ts";
import { prepare } from "./launch.ts";
import { replay } from "./replay.ts";
import { restore } from "./restore.ts";
import { type OpenCodeSettings, settingsShape } from "./settings.ts";
import { readRecord } from "./snapshot.ts";
import { stored } from "./stored.ts";
import { settleSuspended } from "./suspended.ts";
import { V1_TOOLS } from "./tool-names.ts";

export type { OpenCodeSettings };

export const opencode: Adapter<OpenCodeSettings> = {
  name: "opencode",
  title: TITLE,
  installAdvice: INSTALL_ADVICE,
  npmPackage: PACKAGE,
  testedVersions: ["2.2.5", "1.19.5"],
  settings: settingsShape,
  renamedTools: renamedTools(V1_TOOLS),
  find: findOpenCode,
  prepare,
  readRecord,
  afterRun: settleSuspended,
  restore,
  editNative,
  stored,
  replay,
};
