import { inputError, safeLine, safeText } from "@tuicast/base";
import { answerOf, sumCost, sumTokens, toolCalls, totalTokens } from "@tuicast/bundle";
import {
  FrameScan,
  frameAt,
  hasScreen,
  marksToolOutput,
  outlineOf,
  type Recording,
  recordedTurns,
} from "@tuicast/replay";
import { readChanges, readVerification } from "@tuicast/replay/work";
import { ScenarioReader } from "@tuicast/scenario";
import { hasLetters } from "@tuicast/terminal";
import { Document, isCollection, type Node, type YAMLMap, type YAMLSeq } from "yaml";
import { CheckContext } from "./checks/context.ts";
import { watchToolOutput } from "./checks/tool-output.ts";
import { grade, refuseEdited } from "./grade.ts";
import { rubricOf } from "./rubric.ts";

interface Fact {
  check: Record<string, unknown>;
  comment?: string;
}

const SHORT_ANSWER_LENGTH = 80;
const LONGEST_TOOL_ORDER = 6;
const MOST_CHANGED_FILES = 20;

/** Twice the value, to two digits, so that a model may do the same job in another way. */
function withHeadroom(value: number): number {
  return Number((value * 2).toPrecision(2));
}

async function outputLines(recording: Recording): Promise<number> {
  const scan = new FrameScan(recording);
  const shown = watchToolOutput(new CheckContext(recording, scan, { negated: false, subagents: true }));
  await scan.run();
  return shown().lines;
}

async function* recordFacts(recording: Recording): AsyncGenerator<Fact> {
  const { record, manifest, run } = recording;
  if (!record) return;
  const turns = recordedTurns(run.turns);
  const allTurns = recordedTurns(run.turns, { subagents: true });
  yield { check: { outcome: turns[0]?.outcome ?? "succeeded" } };
  for (const skill of new Set(allTurns.flatMap((turn) => turn.skills))) yield { check: { skill } };

  const order = run.calls.map(({ name }) => name).filter((name, index, names) => name !== names[index - 1]);
  const tools = order.length > LONGEST_TOOL_ORDER ? [...new Set(order)] : order;
  yield tools.length
    ? { check: { tools }, comment: "In this order, with others allowed between." }
    : { check: { tools, exact: true }, comment: "No tool is called." };

  const answer = answerOf(turns)?.trim();
  if (answer && answer.length <= SHORT_ANSWER_LENGTH && !answer.includes("\n")) {
    yield { check: { answer }, comment: "Cut this down to the words that any right answer has." };
  }
  const calls = toolCalls(allTurns);
  const toolErrors = calls.filter(({ status }) => status === "error").length;
  yield { check: { max: { toolErrors, failedCommands: calls.filter(({ exitCode }) => exitCode).length } } };
  yield { check: { not: { dialog: "permission" } } };
  if (hasScreen(recording) && marksToolOutput(run.agent)) {
    const comment = `Lines of tool output on screen, at verbosity ${safeLine(manifest?.settings.verbosity ?? "as it was")}.`;
    yield { check: { max: { toolOutputLines: withHeadroom(await outputLines(recording)) } }, comment };
  }
  const [cost, tokens] = [sumCost(run.spending) ?? 0, totalTokens(sumTokens(run.spending))].map(withHeadroom);
  if (tokens) yield { check: { max: cost ? { cost, tokens } : { tokens } }, comment: "Twice what this run took." };
}

async function* workFacts(recording: Recording): AsyncGenerator<Fact> {
  const changed = (await readChanges(recording))?.files.map(({ path }) => path);
  if (changed && changed.length <= MOST_CHANGED_FILES) {
    yield {
      check: { changed, exact: true },
      comment: changed.length ? "These files and no others." : "No file changes.",
    };
  }
  if ((await readVerification(recording))?.passed) yield { check: { verify: "passed" } };
}

/** Without a record, the screen is all there is: its last rows, if possible without numbers or paths. */
async function* screenFacts(recording: Recording): AsyncGenerator<Fact> {
  if (recording.record) return;
  const phrases = (await frameAt(recording)).lines
    .flatMap((line) => line.text.split(/\s{2,}|[\u2500-\u259f]/))
    .map((phrase) => phrase.trim())
    .filter(hasLetters);
  const steady = phrases.filter((phrase) => !/[\d/]/.test(phrase));
  for (const screen of [...new Set(steady.length ? steady : phrases)].slice(-3)) yield { check: { screen } };
  const exitStatus = recording.manifest?.exit?.status ?? (await outlineOf(recording)).exitStatus;
  // A program that is still there when its steps are done is ended by a signal of ours.
  const wasEnded = recording.manifest?.settings.driven && Number(exitStatus) > 128;
  if (exitStatus !== undefined && !wasEnded) yield { check: { exitStatus } };
}

export interface StarterOptions {
  format?: "yaml" | "json";
  /** A fact that this would change holds a secret, and is left out. */
  maskText?: (text: string) => string;
}

/** A rubric of the facts of the first recording that hold in all of them. */
export async function starterRubric(
  recordings: readonly [Recording, ...Recording[]],
  { format = "yaml", maskText = (text) => text }: StarterOptions = {},
): Promise<string> {
  const [first] = recordings;
  recordings.forEach(refuseEdited);
  const cut = recordings.find(({ manifest }) => manifest && manifest.ended !== "completed");
  if (cut)
    throw inputError(
      "missing-evidence",
      `${cut.name}: this run was cut short (${cut.manifest?.ended}). Start from a good one`,
    );
  let facts: Fact[] = [];
  for (const source of [recordFacts, workFacts, screenFacts]) for await (const fact of source(first)) facts.push(fact);
  // The YAML library would write C1 controls as they are.
  facts = facts.filter(({ check }) => safeText(maskText(JSON.stringify(check))) === JSON.stringify(check));
  const reader = new ScenarioReader();
  for (const recording of recordings) {
    if (facts.length === 0) break;
    const { checks } = await grade(recording, rubricOf(reader.define({ expect: facts.map(({ check }) => check) })));
    facts = facts.filter((_fact, index) => checks[index]?.status === "passed");
  }
  if (facts.length === 0)
    throw inputError("missing-evidence", `${first.name}: there is no fact to start a rubric from`);

  const document = new Document({ name: first.manifest?.scenario?.name, expect: facts.map(({ check }) => check) });
  if (format === "json") return `${JSON.stringify(document, null, 2)}\n`;
  document.commentBefore = " A starter rubric. Keep what any good run must do, and delete the rest.";
  for (const [index, item] of (document.get("expect") as YAMLSeq<YAMLMap>).items.entries()) {
    const { comment } = facts[index] as Fact;
    item.commentBefore = comment && ` ${comment}`;
    for (const { value } of item.items) if (isCollection(value as Node)) (value as YAMLSeq).flow = true;
  }
  return document.toString({ lineWidth: 0, flowCollectionPadding: false });
}
