import type { Size } from "@tuicast/base";
import * as z from "zod";
import type { AgentVocabulary } from "./agents.ts";
import { checkSchema } from "./checks/schema.ts";
import type { Check } from "./checks/types.ts";
import { type EditList, editListSchema } from "./edit-list.ts";
import { valueAt } from "./issues.ts";
import { type Output, output } from "./outputs.ts";
import { type Reply, script } from "./script.ts";
import { allSteps, type Step, step } from "./steps.ts";
import { anyModel, folderName, name, oneOrMore, seconds, size, staysInside, text, timeLimit } from "./values.ts";
import { type Choices, choicesSchema } from "./variants.ts";

const PERMISSIONS = ["allow", "reject", "fail"] as const;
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
    name: name
      .optional()
      .describe(
        "Names the bundles of a suite, and matches bundles to their rubric. By default, it is the file's name without its extension",
      ),
    description: text.optional().describe("What the scenario is for, in your own words"),
    size: size
      .optional()
      .describe("The terminal's size. By default it is 120x36, or that of your own terminal in a run by hand"),
    theme: text
      .optional()
      .describe(
        "The terminal's colours, as --theme takes them; `dracula` by default. A program that asks is told them, and pictures use them",
      ),
    files: files
      .optional()
      .describe("Files to write into a fresh workspace, by path. A text that starts with `#!` is made executable"),
    workspace: text.optional().describe("A folder to copy into a fresh workspace. `files` go on top of it"),
    workspaceName: folderName
      .optional()
      .describe(
        "The name of the workspace's folder, which the agent shows; a random one by default. It has up to 60 letters, digits and `_ . + @ -`, and starts with a letter, a digit or `_`",
      ),
    skills: oneOrMore(text)
      .optional()
      .describe("The folders of the skills to test. Each replaces any installed skill of its name"),
    env: z
      .record(z.string(), text)
      .optional()
      .describe("Environment variables for the agent or the program. They are not stored"),
    agent: z.enum(names).optional().describe(`The agent to record; \`${names[0]}\` by default`),
    model: anyModel
      .optional()
      .describe(
        "The model, as `provider/id`, for any agent whose own block names none. By default, it is the agent's own choice",
      ),
    ...Object.fromEntries(
      agents.map(({ name, title, settings }) => [
        name,
        z.strictObject(settings).optional().describe(`The settings that apply when the agent is ${title}`),
      ]),
    ),
    shell: z
      .enum(SHELLS)
      .optional()
      .describe("A shell to record in place of an agent, which reads none of your start-up files"),
    shellPrompt: text
      .regex(/^(?:[^\0-\x1f\x7f]|\x1b\[[\d;]*m)*$/, "expected one line of plain text, with no escapes but colours")
      .optional()
      .describe('The shell\'s prompt, as one line of text that may have colours; `"$ "` by default'),
    require: oneOrMore(text).optional().describe("Programs that must be on the PATH, or the run does not start"),
    setup: text
      .optional()
      .describe(
        "A command that `/bin/sh` runs in the workspace before the recording starts. Its changes are no part of the patch",
      ),
    typing: seconds
      .optional()
      .describe("The time from one key to the next. By default a character takes 25 ms, and a line 3 s at most"),
    permission: z
      .enum(PERMISSIONS)
      .optional()
      .describe(
        "How a permission dialog is answered. `allow` grants it once, and `fail`, the default, cuts the run short",
      ),
    turnTimeout: timeLimit
      .optional()
      .describe("The time limit for a turn, and for any step that waits; 120 s by default"),
    timeout: timeLimit
      .optional()
      .describe("The time limit for the run. By default it is 600 s, and a run by hand has none"),
    replay: z
      .strictObject({
        of: text.optional().describe("The name of the bundle that it was made from, for messages"),
        workspace: text
          .min(1, "expected some text")
          .optional()
          .describe("The text that stands for the workspace's path in the script and the prompts"),
      })
      .optional()
      .describe(
        "Marks a replay, which `tuicast export` made from a bundle. The calls of its script run unasked, unless they have a `permission`",
      ),
    script: script
      .optional()
      .describe(
        "The scripted model's replies, one for each request. A run with a script is sealed, and one without uses your live model",
      ),
    steps: z.array(step).optional().describe("What tuicast does in your place. Without steps, you type"),
    matrix: choicesSchema(agents).optional().describe("The values of which `tuicast run` records every combination"),
    verify: z
      .strictObject({
        copy: text.optional().describe("A folder whose content is copied over the workspace first"),
        run: text.describe("The command, which `/bin/sh` runs in the workspace. Exit status 0 passes"),
        timeout: timeLimit.optional().describe("Its time limit; 120 s by default"),
      })
      .optional()
      .describe("The hidden tests, which judge the workspace once the agent has gone"),
    knownTools: oneOrMore(text)
      .optional()
      .describe("Tools of your own whose names a check would take for slips, as `watch` is taken for `patch`"),
    expect: z.array(checkSchema(agents)).optional().describe("The rubric: what must hold of a run"),
    edit: editListSchema
      .optional()
      .describe(
        "The edit list for the outputs, which --edit reads too. An edit list in a file of its own has the same keys. An item is what the flag of that name takes, or its parts in braces",
      ),
    outputs: oneOrMore(output)
      .optional()
      .describe(
        "The pictures and pages that `tuicast record` makes after the run. Each is a file's name, or has `file` and further keys",
      ),
  });
  return keys.superRefine((scenario, context) => checkShellKeys(scenario, names, context), {
    when: ({ issues }) => issues.length === 0,
  });
}
