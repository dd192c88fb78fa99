import type { Size } from "@tuicast/base";
import * as z from "zod";
import { type Check, check } from "./checks.ts";
import { type Reply, reply } from "./script.ts";
import { type Step, step } from "./steps.ts";
import {
  atLeastOne,
  model,
  oneOrMore,
  seconds,
  size,
  staysInside,
  text,
  timeLimit,
  type VERBOSITIES,
  verbosity,
} from "./values.ts";

export const PERMISSIONS = ["allow", "reject", "fail"] as const;
export type Permission = (typeof PERMISSIONS)[number];
export type Verbosity = (typeof VERBOSITIES)[number];

export interface OpenCodeSettings {
  model?: string;
  verbosity?: Verbosity;
  /** Merged over the user's opencode.json for this run. */
  config?: Record<string, unknown>;
  /** Merged over the user's cli.json for this run. */
  cli?: Record<string, unknown>;
  /** Seconds that a turn waits for its background jobs; by default, up to its time limit. */
  backgroundWait?: number;
}

/** What a scenario file says. Times are seconds, and folders are absolute paths. */
export interface Scenario {
  name?: string;
  description?: string;
  size?: Size;
  files?: Record<string, string>;
  workspace?: string;
  skills?: string[];
  env?: Record<string, string>;
  opencode?: OpenCodeSettings;
  permission?: Permission;
  turnTimeout?: number;
  timeout?: number;
  script?: Reply[];
  steps?: Step[];
  matrix?: { verbosity?: Verbosity[]; model?: string[]; size?: Size[] };
  verify?: { copy?: string; run: string; timeout?: number };
  expect?: Check[];
}

const passedThrough = z.record(z.string(), z.unknown()).optional();

const files = z.record(z.string(), text).superRefine((contents, context) => {
  for (const path of Object.keys(contents).filter((name) => !staysInside(name) || name.endsWith("/"))) {
    context.addIssue({ code: "custom", path: [path], message: "the path must name a file inside the workspace" });
  }
});

export const scenarioSchema: z.ZodType<Scenario> = z.strictObject({
  $schema: z.string().optional(),
  name: text.min(1, "expected a name").optional().describe("By default, the file's name without its extension"),
  description: text.optional(),
  size: size.optional().describe("COLSxROWS; 120x36 by default"),
  files: files.optional().describe("Files written into a fresh temporary workspace"),
  workspace: text.optional().describe("A folder copied in as the workspace"),
  skills: oneOrMore(text).optional().describe("Skill folders made visible to the agent"),
  env: z.record(z.string(), text).optional().describe("Environment variables for the program; never stored"),
  opencode: z
    .strictObject({
      model: model.optional(),
      verbosity: verbosity.optional(),
      config: passedThrough.describe("Merged over opencode.json for this run"),
      cli: passedThrough.describe("Merged over cli.json for this run"),
      backgroundWait: seconds.optional().describe("How long a turn waits for its background jobs"),
    })
    .optional(),
  permission: z.enum(PERMISSIONS).optional().describe("What a permission dialog gets; fail by default"),
  turnTimeout: timeLimit.optional().describe("The limit for a turn; 120 s by default"),
  timeout: timeLimit.optional().describe("The limit for the run; 600 s by default"),
  script: z.array(reply).optional().describe("The scripted model's replies, one a request"),
  steps: z.array(step).optional(),
  matrix: z
    .strictObject({
      verbosity: atLeastOne(verbosity).optional(),
      model: atLeastOne(model).optional(),
      size: atLeastOne(size).optional(),
    })
    .optional()
    .describe("Variants that `tuicast run` records"),
  verify: z
    .strictObject({
      copy: text.optional().describe("A folder copied into the workspace after the agent has gone"),
      run: text.describe("A shell command; exit status 0 passes"),
      timeout: timeLimit.optional().describe("120 s by default"),
    })
    .optional(),
  expect: z.array(check).optional().describe("The rubric"),
});
