import type { Reply, ScriptedCall } from "@tuicast/scenario";

export interface Asker {
  /** Set for a subagent: the agent's id of its session. */
  session?: string;
  request: object;
}

interface Subagent {
  task: string;
  /** Known from its first request on. */
  session?: string;
}

/** Keeps the place in a script: which reply a request gets, and what the user is to do about the latest ones. */
export class ScriptCursor {
  private readonly unused: Set<number>;
  private readonly subagents = new Map<string, Subagent>();
  private readonly latest = new Map<string | undefined, Reply>();
  private interruption: { seconds: number; sentAt?: number } | undefined;

  constructor(private readonly script: readonly Reply[]) {
    this.unused = new Set(script.keys());
  }

  get unusedReplies(): number {
    return this.unused.size;
  }

  /** The calls that may be running or waiting for a dialog. */
  get openCalls(): ScriptedCall[] {
    return [...this.latest.values()].flatMap(({ tools = [] }) => tools);
  }

  get isInterruptionDue(): boolean {
    const { seconds = 0, sentAt = Number.POSITIVE_INFINITY } = this.interruption ?? {};
    return performance.now() >= sentAt + seconds * 1000;
  }

  sessionOf(id: string): string | undefined {
    return this.subagents.get(id)?.session;
  }

  hasStarted(id: string): boolean {
    return this.subagents.has(id);
  }

  /** The index of the reply for a request. It must `wait` if its turn is to be interrupted before it is answered. */
  take(asker: Asker): number | "wait" | undefined {
    const id = this.subagentOf(asker);
    const own = this.nextFor(id);
    const isBeforeInterruption = id !== undefined && own === undefined && this.nextInTurnInterrupts();
    if (isBeforeInterruption || (this.interruption && (id === undefined || own === undefined))) return "wait";
    const index = own ?? this.nextFor(undefined);
    if (index === undefined) return undefined;
    const reply = this.script[index] as Reply;
    this.unused.delete(index);
    this.latest.set(id, reply);
    if (reply.interrupt !== undefined) this.interruption = { seconds: reply.interrupt };
    for (const { id: started, input } of reply.tools ?? []) {
      const task = String(input.prompt ?? "").trim();
      if (started) this.subagents.set(started, { task });
    }
    return index;
  }

  /** Told that all there is of the reply with `interrupt` has been sent, or will be in some seconds. */
  startCountdown(seconds = 0): void {
    if (this.interruption) this.interruption.sentAt = performance.now() + seconds * 1000;
  }

  /** Called before a prompt is sent: the turn before it is over. */
  endTurn(): void {
    this.interruption = undefined;
    this.latest.clear();
    // One that never started must not be taken for a later one.
    for (const [id, { session }] of this.subagents) if (session === undefined) this.subagents.delete(id);
  }

  private nextFor(id: string | undefined): number | undefined {
    for (const index of this.unused) if (this.script[index]?.for === id) return index;
    return undefined;
  }

  /** Whether another subagent has a reply to come at which the turn is interrupted. */
  private nextInTurnInterrupts(): boolean {
    return [...this.unused].some((index) => {
      const { for: id, interrupt } = this.script[index] as Reply;
      return id !== undefined && interrupt !== undefined && this.subagents.has(id);
    });
  }

  /** A session that has no replies left is new, or has been given a new task. Its request then has the words of that. */
  private subagentOf({ session, request }: Asker): string | undefined {
    if (session === undefined) return undefined;
    const all = [...this.subagents];
    const [known] = all.findLast(([, subagent]) => subagent.session === session) ?? [];
    if (known !== undefined && this.nextFor(known) !== undefined) return known;
    const asked = JSON.stringify(request);
    const quoted = ({ task }: Subagent): number =>
      asked.includes(JSON.stringify(task).slice(1, -1)) ? task.length : 0;
    const waiting = all.filter(([, subagent]) => subagent.session === undefined);
    const [id, subagent] = waiting.sort(([, a], [, b]) => quoted(b) - quoted(a))[0] ?? [];
    if (!subagent || (known !== undefined && !quoted(subagent))) return known;
    subagent.session = session;
    return id;
  }
}
