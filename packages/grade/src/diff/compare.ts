import { formatSize } from "@tuicast/base";
import { totalTokens } from "@tuicast/bundle";
import {
  hasScreen,
  locateAll,
  type Recording,
  recordedTurns,
  type Summary,
  secondsInTurns,
  summarize,
} from "@tuicast/replay";
import {
  type CallChange,
  diffLines,
  diffTools,
  isUnchanged,
  type LineChange,
  type Masks,
  masksFor,
  NO_MASKS,
} from "@tuicast/replay/compare";
import { readChanges, readVerification } from "@tuicast/replay/work";
import { frameText } from "@tuicast/terminal";

export interface DiffOptions {
  /** The screens to compare. By default the last of each turn, or `end` where a run has no turns. */
  at?: readonly string[];
  /** Counts clocks, rates, temporary paths, the time taken and the least change in tokens or cost. */
  exact?: boolean;
}

export interface Compared<T> {
  same: boolean;
  a: T;
  b: T;
}

export interface TextDiff {
  same: boolean;
  lines: LineChange[];
}

export interface ScreenDiff extends TextDiff {
  at: string;
  /** Set for a turn that one run never got to. */
  onlyIn?: "a" | "b";
}

/** How two runs differ. What needs a bundle or a record is absent unless both have one. */
export interface RunDiff {
  /** Whether nothing differs. */
  same: boolean;
  /** The name of the first recording. */
  a: string;
  /** The name of the second. */
  b: string;
  /** The settings that differ. */
  settings: { same: boolean; changes: { name: string; a?: unknown; b?: unknown }[] };
  /** The model that answered in each. */
  model?: Compared<string>;
  /** How each ended. */
  outcome: Compared<string>;
  /** The prompts, line by line. */
  prompts?: TextDiff;
  /** The last answers, whole and line by line. */
  answer?: Compared<string> & TextDiff;
  /** The tool calls, in pairs. */
  tools?: { same: boolean; calls: CallChange[] };
  /** What the agent changed in its workspace, where either bundle has that. */
  patch?: TextDiff;
  /** `passed`, `failed` or `not run`, where either run was verified. */
  verify?: Compared<string>;
  /** The tokens of each. */
  tokens?: Compared<number>;
  /** The cost of each, in US dollars. */
  cost?: Compared<number>;
  /** Set where the scripted model answered in both runs. `cost` is then made up. */
  scripted?: boolean;
  /** Seconds spent in turns, or without turns the whole length. */
  time: Compared<number>;
  /** The screens that were compared, row by row. */
  screens: ScreenDiff[];
}

/** One of the two recordings. */
interface Side {
  recording: Recording;
  summary: Summary;
  masks: Masks;
}

/** A path or a date in the system prompt moves the token count a little. */
const SPEND_TOLERANCE = 0.01;

function settingsOf({ recording: { manifest }, summary }: Side, hasManifests: boolean): Record<string, unknown> {
  const size = formatSize(summary);
  if (!manifest || !hasManifests) return { size };
  const { agent, command, settings } = manifest;
  const program = agent && `${agent.name} ${agent.version}`;
  return { agent: program, command: command.join(" "), ...settings, size };
}

function diffSettings(a: Side, b: Side): RunDiff["settings"] {
  const hasManifests = Boolean(a.recording.manifest && b.recording.manifest);
  const [left, right] = [settingsOf(a, hasManifests), settingsOf(b, hasManifests)];
  const changes = Object.keys({ ...left, ...right })
    .filter(
      (name) =>
        a.masks.names(JSON.stringify(left[name] ?? null)) !== b.masks.names(JSON.stringify(right[name] ?? null)),
    )
    .map((name) => ({ name, a: left[name], b: right[name] }));
  return { same: changes.length === 0, changes };
}

/** How the turns, the run and the program ended, as far as both runs tell. */
function diffOutcome({ summary: a }: Side, { summary: b }: Side): Compared<string> {
  const describe = (own: Summary, other: Summary): string => {
    const run = own.ended && other.ended && own.ended !== "completed" ? own.ended : undefined;
    const exit = own.exitStatus && other.exitStatus !== undefined ? `exit ${own.exitStatus}` : undefined;
    return [other.outcome && own.outcome, run, exit].filter(Boolean).join(", ") || "completed";
  };
  return compared(describe(a, b), describe(b, a));
}

function compared<T>(a: T, b: T, same: boolean = a === b): Compared<T> {
  return { same, a, b };
}

function diffText(a: Side, b: Side, texts: (string | undefined)[], mask: keyof Masks = "names"): TextDiff {
  const lines = diffLines({ text: texts[0] ?? "", mask: a.masks[mask] }, { text: texts[1] ?? "", mask: b.masks[mask] });
  return { same: isUnchanged(lines), lines };
}

function diffRecords(a: Side, b: Side, tolerance: number): Partial<RunDiff> {
  if (!a.recording.record || !b.recording.record) return {};
  const prompts = [a, b].map(({ recording }) =>
    recordedTurns(recording.run.turns)
      .map(({ prompt }) => prompt)
      .join("\n"),
  );
  const [answerA = "", answerB = ""] = [a, b].map(({ summary }) => summary.answer?.trim());
  const calls = diffTools({ run: a.recording.run, masks: a.masks }, { run: b.recording.run, masks: b.masks });
  const spend = (amount: (summary: Summary) => number | undefined): Compared<number> | undefined => {
    const [left, right] = [amount(a.summary), amount(b.summary)];
    if (left === undefined || right === undefined) return undefined;
    return compared(left, right, Math.abs(left - right) <= tolerance * Math.max(left, right));
  };
  return {
    model: compared(a.summary.model ?? "", b.summary.model ?? ""),
    prompts: diffText(a, b, prompts),
    answer: { a: answerA, b: answerB, ...diffText(a, b, [answerA, answerB]) },
    tools: { same: isUnchanged(calls), calls },
    tokens: spend(({ tokens }) => tokens && totalTokens(tokens)),
    cost: spend(({ cost }) => cost),
    scripted: [a, b].every(({ summary }) => summary.settings?.scripted) || undefined,
  };
}

async function diffWork(a: Side, b: Side): Promise<Pick<RunDiff, "patch" | "verify">> {
  // A reshoot or an import has no workspace to change.
  if ([a, b].some(({ recording: { manifest } }) => !manifest || manifest.source || manifest.imported)) return {};
  const changes = await Promise.all([a, b].map(({ recording }) => readChanges(recording)));
  const verifications = await Promise.all([a, b].map(({ recording }) => readVerification(recording)));
  const [left = "", right = ""] = verifications.map((found) =>
    found ? (found.passed ? "passed" : "failed") : "not run",
  );
  return {
    patch: changes.some(Boolean)
      ? diffText(
          a,
          b,
          changes.map((found) => found?.patch),
        )
      : undefined,
    verify: verifications.some(Boolean) ? compared(left, right) : undefined,
  };
}

function countTimedTurns({ recording: { run } }: Side): number {
  return run.turns.every(({ span }) => span) ? run.turns.length : 0;
}

async function diffScreens(a: Side, b: Side, asked: readonly string[] = []): Promise<ScreenDiff[]> {
  if (asked.length === 0 && ![a, b].every(({ recording }) => hasScreen(recording))) return [];
  const counts = [countTimedTurns(a), countTimedTurns(b)];
  const isByTurn = asked.length === 0 && !counts.includes(0);
  const turns = Array.from({ length: Math.max(...counts) }, (_, index) => `turn:${index + 1}`);
  const positions = isByTurn ? turns : asked.length ? asked : ["end"];
  const screensOf = async ({ recording }: Side, count: number | undefined): Promise<string[]> => {
    const moments = await locateAll(recording, positions.slice(0, isByTurn ? count : undefined));
    return moments.map(({ frame }) => frameText(frame));
  };
  const [left, right] = [await screensOf(a, counts[0]), await screensOf(b, counts[1])];
  return positions.map((at, index) => {
    const onlyIn = index >= right.length ? "a" : index >= left.length ? "b" : undefined;
    const { same, lines } = diffText(a, b, [left[index], right[index]], "namesAndClocks");
    return { at, same: same && !onlyIn, onlyIn, lines };
  });
}

function diffTime(a: Side, b: Side, exact: boolean): Compared<number> {
  const isByTurn = countTimedTurns(a) > 0 && countTimedTurns(b) > 0;
  const [left = 0, right = 0] = [a, b].map(({ recording, summary }) =>
    Number((isByTurn ? secondsInTurns(recording.run.turns) : summary.duration).toFixed(3)),
  );
  return compared(left, right, !exact || left === right);
}

/** Compares two runs in their records and on their screens. */
export async function diffRuns(first: Recording, second: Recording, options: DiffOptions = {}): Promise<RunDiff> {
  const { exact = false } = options;
  const sideOf = async (recording: Recording): Promise<Side> => ({
    recording,
    summary: await summarize(recording),
    masks: exact ? NO_MASKS : masksFor(recording.run),
  });
  const [a, b] = [await sideOf(first), await sideOf(second)];
  const facts = {
    settings: diffSettings(a, b),
    outcome: diffOutcome(a, b),
    ...diffRecords(a, b, exact ? 0 : SPEND_TOLERANCE),
    ...(await diffWork(a, b)),
    time: diffTime(a, b, exact),
  };
  const screens = await diffScreens(a, b, options.at);
  const parts = [...Object.values(facts), ...screens] as ({ same: boolean } | undefined)[];
  return {
    same: parts.every((part) => part?.same ?? true),
    a: first.name,
    b: second.name,
    ...facts,
    screens,
  } as RunDiff;
}
