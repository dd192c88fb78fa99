import { join } from "node:path";
import { type LiveTerminal, listProcesses } from "@tuicast/recorder";
import { type Fields, fields, JsonLinesTail, namesIn, readSettings } from "../kit/index.ts";
import { isId, PROJECTS, transcriptPath } from "./places.ts";
import { SessionBuilder } from "./to-record.ts";
import { kindOf, TranscriptFilter, timeOf } from "./transcript.ts";

/** Seconds between two searches of all processes, or of all projects. */
const PROCESS_SEARCH_PAUSE = 1;
const FILE_SEARCH_PAUSE = 0.1;

interface Followed {
  filter: TranscriptFilter;
  builder: SessionBuilder;
  tail?: JsonLinesTail;
}

/** A decision has a `reasonCode` if there was a reason to ask. */
function isGrantedByHook({ permissionDecision }: Fields): boolean {
  const { decision, source, reasonCode } = fields(permissionDecision);
  return decision === "accept" && source === "hook" && reasonCode !== undefined;
}

/**
 * Follows the transcripts of one running Claude Code, and so none of another's. Each process says in a file named by its id
 * which session it has open, and `/clear` and `/resume` change that.
 */
export class TranscriptWatch {
  /** In the order in which they were first open. */
  readonly sessions: Map<string, Followed> = new Map();
  /** The session that is open, as far as it belongs to this run. */
  open: SessionBuilder | undefined;
  /** The ids of this run's prompts. */
  readonly prompts: string[] = [];
  /** `idle`, `busy`, `waiting`, or `shell` while only a background command runs. */
  status: unknown;
  hasHookGranted = false;
  /** A forked session starts with copies of lines. */
  private readonly seen = new Set<unknown>();
  private pid: number;
  private processSearchAt = 0;
  private fileSearchAt = 0;

  constructor(
    private readonly terminal: LiveTerminal,
    private readonly folder: string,
  ) {
    this.pid = terminal.pty.pid;
  }

  poll(): void {
    const { sessionId, status } = this.registration(this.pid) ?? this.searchProcesses();
    this.status = status;
    if (isId(sessionId)) {
      const { startedAt } = this.terminal;
      const followed = this.sessions.get(sessionId) ?? {
        filter: new TranscriptFilter(),
        builder: new SessionBuilder(sessionId, startedAt),
      };
      this.sessions.set(sessionId, followed);
      this.open = followed.builder;
      followed.tail ??= this.searchFile(sessionId);
    }
    for (const followed of this.sessions.values()) this.read(followed);
  }

  private read({ tail, filter, builder }: Followed): void {
    const written = tail?.read() ?? [];
    this.hasHookGranted ||= written.some((line) => isGrantedByHook(line) && timeOf(line) >= this.terminal.startedAt);
    const added = written.flatMap((line) => filter.take(line));
    for (const line of added.filter((line) => timeOf(line) >= this.terminal.startedAt && !this.seen.has(line.uuid))) {
      builder.add(line);
      if (kindOf(line) === "prompt") this.prompts.push(String(line.uuid));
    }
    for (const { uuid } of added) this.seen.add(uuid);
  }

  /** A process that was killed leaves its file, and a later one may get the same id. */
  private registration(pid: number): Fields | undefined {
    const facts = readSettings(join(this.folder, "sessions", `${pid}.json`));
    return Number(facts?.startedAt) >= this.terminal.startedAt ? facts : undefined;
  }

  /** Behind a wrapper that stays, Claude Code is another process of the same group. */
  private searchProcesses(): Fields {
    const { terminal } = this;
    if (terminal.now() < this.processSearchAt || namesIn(join(this.folder, "sessions")).length === 0) return {};
    this.processSearchAt = terminal.now() + PROCESS_SEARCH_PAUSE;
    void listProcesses().then((processes = []) => {
      const own = processes.find(({ pid, group }) => group === terminal.pty.pid && this.registration(pid));
      this.pid = own?.pid ?? this.pid;
    });
    return {};
  }

  /** The file is made with the first prompt. */
  private searchFile(id: string): JsonLinesTail | undefined {
    if (this.terminal.now() < this.fileSearchAt) return undefined;
    this.fileSearchAt = this.terminal.now() + FILE_SEARCH_PAUSE;
    const path = transcriptPath(join(this.folder, PROJECTS), id);
    return path === undefined ? undefined : new JsonLinesTail(path);
  }
}
