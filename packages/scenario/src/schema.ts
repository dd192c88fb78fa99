import type { Size } from "@tuicast/base";
import * as z from "zod";
import type { AgentVocabulary } from "./agents.ts";
import { type Check, checkSchema } from "./checks.ts";
import { type EditList, editListSchema } from "./edit-list.ts";
import { valueAt } from "./issues.ts";
import { type Output, output } from "./outputs.ts";
import { type Reply, script } from "./script.ts";
import { allSteps, type Step, step } from "./steps.ts";
import { anyModel, folderName, oneOrMore, seconds, size, staysInside, text, timeLimit } from "./values.ts";
import { type Choices, choicesSchema } from "./variants.ts";

export const PERMISSIONS = ["allow", "reject", "fail"] as const;
export type Permission = (typeof PERMISSIONS)[number];

export const SHELLS = ["bash", "zsh", "fish", "sh"] as const;
export type Shell = (typeof SHELLS)[number];

/** What a scenario file says. Times are seconds, and folders are absolute paths. */
export interface Scenario {
  name?: string;
  description?: string;
  size?: Size;
  /** The terminal's colours, as `--theme` takes them. */
  theme?: string;
  files?: Record<string, string>;
  workspace?: string;
  workspaceName?: string;
  skills?: string[];
  env?: Record<string, string>;
  /** The agent to record. Each agent also has a block of settings under its name. */
  agent?: string;
  /** For any agent whose own block names no model. */
  model?: string;
  /** The shell to record, in place of an agent. */
  shell?: Shell;
  shellPrompt?: string;
  /** Programs that must be on the PATH. */
  require?: string[];
  /** A command that runs in the workspace before the recording. */
  setup?: string;
  /** From one key to the next. */
  typing?: number;
  permission?: Permission;
  turnTimeout?: number;
  timeout?: number;
  /** Set where the script was made of a recording. Its calls ran there, so they run unasked unless they say otherwise. */
  replay?: { of?: string; workspace?: string };
  script?: Reply[];
  steps?: Step[];
  matrix?: Choices;
  verify?: { copy?: string; run: string; timeout?: number };
  knownTools?: string[];
  expect?: Check[];
  edit?: EditList;
  outputs?: Output[];
}

const files = z.record(z.string(), text).superRefine((contents, context) => {
  for (const path of Object.keys(contents).filter((name) => !staysInside(name) || name.endsWith("/"))) {
    context.addIssue({ code: "custom", path: [path], message: "the path must name a file inside the workspace" });
  }
});

/** Refuses what needs a shell in a scenario without one, and what needs an agent in a scenario with one. */
function checkShellKeys(scenario: Scenario, agents: string[], context: z.RefinementCtx): void {
  const refuse = (path: readonly PropertyKey[], message: string): void =>
    context.addIssue({ code: "custom", path: [...path], message });
  if (scenario.shell) {
    const forAgent = ["agent", "model", ...agents, "replay", "script", "skills", "permission"].map((key) => [key]);
    for (const path of [...forAgent, ...["agent", "model", "verbosity"].map((key) => ["matrix", key])]) {
      if (valueAt(scenario, path) !== undefined) refuse(path, 'this key is for an agent, and "shell" records none');
    }
    return;
  }
  const needsShell = "needs a shell scenario. Add a line such as shell: bash";
  if (scenario.shellPrompt !== undefined) refuse(["shellPrompt"], `this key ${needsShell}`);
  for (const { step, path } of allSteps(scenario.steps)) if ("run" in step) refuse(path, `"run" ${needsShell}`);
}

export function scenarioSchema(agents: readonly AgentVocabulary[]): z.ZodType<Scenario> {
  const names = agents.map(({ name }) => name);
  const keys: z.ZodType<Scenario> = z.strictObject({
    $schema: z.string().optional(),
    name: text.min(1, "expected a name").optional().describe("By default, the file's name without its extension"),
    description: text.optional(),
    size: size.optional().describe("COLSxROWS; 120x36 by default"),
    theme: text.optional().describe("The terminal's colours, for a program that asks and for the pictures"),
    files: files.optional().describe("Files written into a fresh temporary workspace"),
    workspace: text.optional().describe("A folder copied in as the workspace"),
    workspaceName: folderName.optional().describe("The name of the temporary workspace, as the agent shows it"),
    skills: oneOrMore(text).optional().describe("Skill folders made visible to the agent"),
    env: z.record(z.string(), text).optional().describe("Environment variables for the program; never stored"),
    agent: z.enum(names).optional().describe(`The agent to record; ${names[0]} by default`),
    model: anyModel.optional().describe("The model, for any agent whose own block names none"),
    ...Object.fromEntries(agents.map(({ name, settings }) => [name, z.strictObject(settings).optional()])),
    shell: z.enum(SHELLS).optional().describe("A shell to record in place of an agent, with none of your settings"),
    shellPrompt: text
      .regex(/^(?:[^\0-\x1f\x7f]|\x1b\[[\d;]*m)*$/, "expected one line of plain text, with no escapes but colours")
      .optional()
      .describe('The shell\'s prompt, as text that may have colours; "$ " by default'),
    require: oneOrMore(text).optional().describe("Programs without which the run does not start"),
    setup: text.optional().describe("A shell command that runs in the workspace before recording"),
    typing: seconds.optional().describe("The time from one key to the next, such as 50ms"),
    permission: z.enum(PERMISSIONS).optional().describe("What a permission dialog gets; fail by default"),
    turnTimeout: timeLimit.optional().describe("The limit for a turn; 120 s by default"),
    timeout: timeLimit.optional().describe("The limit for the run; 600 s by default"),
    replay: z
      .strictObject({
        of: text.optional().describe("The recording, for messages"),
        workspace: text
          .min(1, "expected some text")
          .optional()
          .describe("Stands for the workspace's path in the script and the prompts"),
      })
      .optional()
      .describe("Set by `tuicast export`, where the script gives a recording's replies"),
    script: script.optional().describe("The scripted model's replies, one a request"),
    steps: z.array(step).optional(),
    matrix: choicesSchema(agents).optional().describe("Variants that `tuicast run` records"),
    verify: z
      .strictObject({
        copy: text.optional().describe("A folder copied into the workspace after the agent has gone"),
        run: text.describe("A shell command; exit status 0 passes"),
        timeout: timeLimit.optional().describe("120 s by default"),
      })
      .optional(),
    knownTools: oneOrMore(text).optional().describe("Real tools whose names would be taken for slips of other names"),
    expect: z.array(checkSchema(agents)).optional().describe("The rubric"),
    edit: editListSchema.optional().describe("The edit list of the outputs, which `--edit` reads too"),
    outputs: oneOrMore(output).optional().describe("The pictures and pages that `record` makes afterwards"),
  });
  return keys.superRefine((scenario, context) => checkShellKeys(scenario, names, context), {
    when: ({ issues }) => issues.length === 0,
  });
}
