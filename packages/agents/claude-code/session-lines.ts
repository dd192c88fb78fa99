import { lstatSync, readdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Warn } from "@tuicast/base";
import { type Fields, fields, number, readJsonLines, readSettings, SessionSize, text } from "../kit/index.ts";
import { isId } from "./places.ts";
import { blockOf, contentOf, kindOf, TranscriptFilter, timeOf } from "./transcript.ts";

// Reads the files of one session: its own, and those of its subagents.

export interface Reading {
  /** Epoch milliseconds; earlier lines are left out. */
  since: number;
  /** The ids of the prompts that went back to the prompt box. */
  returned?: readonly string[];
  /** The ids of the lines that another session has had. A fork starts with copies of those. */
  seen?: Set<unknown>;
  unknownKinds: Set<string>;
  warn: Warn;
}

export interface SessionLines {
  /** Those of a turn that was taken back have `isUndone`. */
  lines: Fields[];
  isCompacted: boolean;
  isFork: boolean;
}

/** Tells which turns were taken back: each line names the one before it, and a prompt after a rewind names an earlier one. */
class Rewinds {
  /** The lines of each turn that still stands. */
  private readonly turns: Fields[][] = [[]];
  private readonly turnOf = new Map<unknown, Fields[]>();

  see(line: Fields, kept: Fields[]): void {
    if (kept.some((own) => kindOf(own) === "prompt")) {
      const isFirst = line.parentUuid === null && !line.isSidechain;
      const parent = isFirst ? 0 : this.turns.lastIndexOf(this.turnOf.get(line.parentUuid) as Fields[]);
      for (const turn of parent < 0 ? [] : this.turns.splice(parent + 1)) takeBack(turn);
      this.turns.push([]);
    }
    const turn = this.turns.at(-1) as Fields[];
    turn.push(...kept.filter((own) => kindOf(own) !== "fact"));
    // What a compaction keeps of the conversation is written again, or named by the lines that follow it.
    if (line.subtype === "compact_boundary") this.turnOf.clear();
    if (line.uuid !== undefined) this.turnOf.set(line.uuid, turn);
  }
}

function takeBack(turn: Fields[]): void {
  for (const line of turn) line.isUndone = true;
  if (turn.length === 1) Object.assign(turn[0] as Fields, { isReturned: true });
}

/** The cost between two of Claude Code's running totals, if they cover every reply of `lines`. */
function costBetween(before: Fields | undefined, after: Fields | undefined, lines: Fields[], since: number): Fields[] {
  if (!after || after.hasUnknownModelCost || (!before && Number(after.startTime) < since)) return [];
  const growth = (field: string): number => (number(after[field]) ?? Number.NaN) - (number(before?.[field]) ?? 0);
  const replies = lines.filter((line) => kindOf(line) === "reply").map(({ message }) => fields(message));
  const counts = new Map(replies.map(({ id, usage }) => [id, number(fields(usage).output_tokens) ?? 0]));
  const [totalCostUSD, outputTokens] = [Math.round(growth("totalCostUSD") * 1e9) / 1e9, growth("outputTokens")];
  // A process that was killed has written no total.
  const isWhole = outputTokens >= [...counts.values()].reduce((sum, count) => sum + count, 0);
  return isWhole && totalCostUSD > 0
    ? [{ type: after.type, sessionId: after.sessionId, totalCostUSD, outputTokens }]
    : [];
}

/** Plain files in plain folders, so that someone else's session leads nowhere outside its own. */
function subagentFiles(path: string): string[] {
  const own = join(dirname(path), basename(path).replace(/\.jsonl(\.\w+)?$/, ""));
  const folder = join(own, "subagents");
  const isFolder = (inner: string): boolean => lstatSync(inner, { throwIfNoEntry: false })?.isDirectory() === true;
  if (!isFolder(own) || !isFolder(folder)) return [];
  const walk = (inner: string): string[] =>
    readdirSync(inner, { withFileTypes: true }).flatMap((entry) => {
      if (entry.isDirectory()) return walk(join(inner, entry.name));
      return entry.isFile() && /^agent-.*\.jsonl$/.test(entry.name) ? join(inner, entry.name) : [];
    });
  return walk(folder);
}

class SessionReader {
  private readonly seen: Set<unknown>;
  private readonly size = new SessionSize();
  /** Claude Code's running totals: before the first line that is kept, and at the end. */
  costBefore: Fields | undefined;
  costAfter: Fields | undefined;

  constructor(
    private readonly sessionId: string,
    private readonly reading: Reading,
  ) {
    this.seen = reading.seen ?? new Set();
  }

  async read(path: string, agentId?: string): Promise<SessionLines> {
    const { since, returned = [], unknownKinds, warn } = this.reading;
    const [filter, rewinds] = [new TranscriptFilter(), new Rewinds()];
    const facts = new Map<unknown, Fields>();
    const lines: Fields[] = [];
    let isFork = false;
    for await (const line of readJsonLines(path, warn)) {
      // Early versions put a subagent's lines among its parent's, with no id to tell them by.
      if (line.isSidechain && !agentId && !isId(line.agentId)) continue;
      isFork ||= line.uuid !== undefined && (line.sessionId ?? this.sessionId) !== this.sessionId;
      const isNew = !(timeOf(line) < since) && !this.seen.has(line.uuid);
      const kept = filter.take(line).filter(() => isNew);
      if (kept.length && line.uuid !== undefined) this.seen.add(line.uuid);
      for (const own of kept) {
        Object.assign(own, { sessionId: this.sessionId }, agentId && { agentId });
        if (returned.includes(own.uuid as string)) takeBack([own]);
        if (own.type === "cost-state") this[lines.length ? "costAfter" : "costBefore"] = own;
        else if (kindOf(own) === "fact") facts.set(own.type, own);
        else lines.push(this.size.addLine(own, path));
      }
      if (!agentId && line.agentId === undefined) rewinds.see(line, kept);
    }
    for (const kind of filter.unknownKinds) unknownKinds.add(kind);
    const { isCompacted } = filter;
    return { lines: lines.length ? [...lines, ...facts.values()] : [], isCompacted, isFork: isFork || filter.isFork };
  }
}

/** A subagent's prompt is kept only as a call gave it. One that a skill starts gets the skill's text. */
function withGivenPrompts(lines: Fields[], given: readonly string[]): Fields[] {
  return lines.map((line) => {
    if (kindOf(line) !== "prompt") return line;
    const words = String(contentOf(line));
    const content = given.find((prompt) => words === prompt) ?? given.findLast((prompt) => words.includes(prompt));
    return { ...line, message: { role: "user", content: content ?? "" } };
  });
}

/** The kept lines of the session in `path`, and then those of its subagents. */
export async function readSession(path: string, sessionId: string, reading: Reading): Promise<SessionLines> {
  const reader = new SessionReader(sessionId, reading);
  const root = await reader.read(path);
  const { costBefore, costAfter } = reader;
  const subagents: Fields[][] = [];
  for (const file of root.lines.length ? subagentFiles(path) : []) {
    const agentId = basename(file).slice("agent-".length, -".jsonl".length);
    const metaFile = file.replace(/jsonl$/, "meta.json");
    const meta = lstatSync(metaFile, { throwIfNoEntry: false })?.isFile() ? readSettings(metaFile) : undefined;
    // Claude Code's own helpers, such as the one that compacts, have their purpose in their id.
    if (!isId(agentId) || /^a(compact|prompt_suggestion|side_question)/.test(agentId)) continue;
    const { lines } = await reader.read(file, agentId);
    const [first] = lines;
    if (!first) continue;
    first.parentToolUseId = text(meta?.toolUseId);
    subagents.push([...lines, { type: "ai-title", sessionId, agentId, aiTitle: text(meta?.description) ?? "" }]);
  }
  subagents.sort(([a = {}], [b = {}]) => timeOf(a) - timeOf(b));
  const calls = [root.lines, ...subagents].flat().filter((line) => blockOf(line).type === "tool_use");
  const inputs = calls.map((line) => fields(blockOf(line).input));
  const given = inputs.flatMap(({ prompt, message }) => text(prompt ?? message) || []);
  const undoneCalls = new Set(calls.filter(({ isUndone }) => isUndone).map((line) => blockOf(line).id));
  for (const own of subagents.filter(([first]) => undoneCalls.has(first?.parentToolUseId ?? ""))) {
    takeBack(own);
    for (const line of own) undoneCalls.add(blockOf(line).id);
  }
  const lines = [...root.lines, ...withGivenPrompts(subagents.flat(), given)];
  return { ...root, lines: [...lines, ...costBetween(costBefore, costAfter, lines, reading.since)] };
}
