import { countBy, plural, safeLine } from "@tuicast/base";
import { callsNamed, type Dialog, type Retry, tellingInput } from "@tuicast/bundle";
import type { Call, Mark, Run } from "@tuicast/replay";

const LONGEST_PROMPT = 140;
const LONGEST_SENTENCES = 90;
const LONGEST_SUBJECT = 48;
/** No more of a recorded text can reach a caption, so no more of it is searched for secrets. */
const LONGEST_READ = 2000;

/** An answer as a TUI draws it, without Markdown's marks. */
function withoutMarkdown(text: string): string {
  return text
    .replace(/^\s*(```.*|#{1,6} |[-*>] |\d+\. )/gm, "")
    .replace(/(\*\*|`)(.+?)\1/g, "$2")
    .replace(/\[([^\]]+)\]\([^)]*\)/g, "$1");
}

/** Words a story's captions. */
export class Captions {
  /** `clean` gets each recorded text before it is shortened, which could leave a part of a secret. */
  constructor(
    private readonly run: Run,
    private readonly clean: (text: string) => string,
  ) {}

  label(text: string): string {
    return this.quote(text, LONGEST_PROMPT);
  }

  prompt(text: string): string {
    return `Prompt: ${this.quote(text, LONGEST_PROMPT)}`;
  }

  /** As many whole sentences as are short enough. */
  answer(text: string): string {
    const line = this.quote(withoutMarkdown(text), LONGEST_SENTENCES);
    const sentences = line.endsWith("…") ? /^.{20,}(?:[.!?](?= )|[。！？])/.exec(line)?.[0] : line;
    return `Answer: ${sentences ?? line.replace(/(?<=.{40}) \S*…$/, "…")}`;
  }

  error({ entry, label }: Mark): string {
    const call = entry?.call;
    if (!call) return `Error: ${this.quote(entry?.text ?? label, LONGEST_SENTENCES)}`;
    if (call.exitCode) return `Error: ${this.subjectOf(call)} fails with exit status ${call.exitCode}`;
    const cause = this.quote((call.error ?? call.output).trim().split("\n")[0] as string, LONGEST_SUBJECT);
    return `Error: ${this.subjectOf(call)} fails${cause && ` (${cause})`}`;
  }

  retry({ message }: Retry, count: number): string {
    return `${count > 1 ? `${count} retries` : "Retry"}: ${this.quote(message, LONGEST_SUBJECT)}`;
  }

  /** Agents word their dialogs differently, so the call that is waiting says more. */
  dialog({ kind, time, answer }: Dialog): string {
    const waiting = this.run.entries.flatMap(({ call }) =>
      call?.start !== undefined && call.start <= time && time < (call.end ?? Number.POSITIVE_INFINITY) ? call : [],
    );
    if (kind === "question") {
      const { questions } = Object(waiting.find(({ name }) => name === "question")?.input);
      const question: unknown = questions?.[0]?.question;
      return typeof question === "string"
        ? `Question: ${this.quote(question, LONGEST_SENTENCES)}`
        : "It asks a question";
    }
    // Of several calls that are open, nothing tells which one is asked about.
    const [call, other] = waiting.filter(({ childSessionId }) => !childSessionId);
    const action = call && !other ? ` to ${call.name === "shell" ? "run " : ""}${this.subjectOf(call)}` : "";
    return `It asks permission${action}${answer === "reject" ? ", and is refused" : ""}`;
  }

  /** Nothing for a call that changes no file. */
  edit(call: Call): string | undefined {
    const edits = callsNamed(["edit", "write"], call);
    if (edits.length === 0) return undefined;
    const paths = this.quote(
      [...new Set(edits.flatMap((edit) => tellingInput(edit) ?? []))].join(", "),
      LONGEST_SUBJECT,
    );
    if (call.name === "write") return `Edit: it writes ${paths}`;
    const { oldString, newString } = Object(call.input);
    const change = `${oldString} → ${newString}`;
    const isBrief = oldString && newString && change.length <= LONGEST_SUBJECT && !change.includes("\n");
    return isBrief
      ? `Edit in ${paths}: ${this.quote(change, LONGEST_SENTENCES)}`
      : `Edit: it changes ${paths || "files"}`;
  }

  routine(calls: readonly Call[]): string {
    const counts = countBy(calls, ({ name }) => name);
    const kinds = [...counts].sort(([, a], [, b]) => b - a).map(([name, count]) => `${count} ${name}`);
    const list = this.quote(kinds.join(", "), LONGEST_SUBJECT);
    return counts.size === 1 ? `It makes ${list} calls` : `It makes ${plural(calls.length, "call")}: ${list}`;
  }

  private subjectOf(call: Call): string {
    const input = this.quote(tellingInput(call) ?? "", LONGEST_SUBJECT);
    return call.name === "shell" && input ? input : `${this.quote(call.name, LONGEST_SUBJECT)} ${input}`.trim();
  }

  private quote(text: string, length: number): string {
    return safeLine(this.clean(text.slice(0, LONGEST_READ)), length);
  }
}
