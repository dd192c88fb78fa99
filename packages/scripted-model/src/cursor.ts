import type { Reply, ScriptedCall } from "@tuicast/scenario";

/** What tells the requests of one conversation from those of another. */
export interface Asker {
  /** The texts that stand in the user's name, which for a subagent include its task. */
  prompts: string[];
  /** The agent's id of the session, if its requests tell it. */
  session?: string;
}

interface Subagent {
  task: string;
  /** The prompts of the conversation that started it. They may quote the task, and a fork repeats them. */
  inherited: Set<string>;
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
      if (started) this.subagents.set(started, { task, inherited: new Set(asker.prompts) });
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
    this.latest.delete(undefined);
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

  private subagentOf({ prompts, session }: Asker): string | undefined {
    const all = [...this.subagents];
    const known = session === undefined ? undefined : all.find(([, subagent]) => subagent.session === session);
    if (known) return known[0];
    const isGiven = ({ task, inherited }: Subagent): boolean =>
      prompts.some((prompt) => !inherited.has(prompt) && prompt.includes(task));
    const [id, subagent] =
      all
        .filter(([name, one]) => one.session === undefined && this.nextFor(name) !== undefined && isGiven(one))
        .sort(([, a], [, b]) => b.task.length - a.task.length)[0] ?? [];
    if (subagent) subagent.session = session;
    return id;
  }
}
