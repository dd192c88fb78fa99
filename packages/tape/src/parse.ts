import { causeOf, listOf, nearMissOf, parseDuration, safeLine } from "@tuicast/base";
import { MOST_REPEATS, parseChord } from "@tuicast/scenario";
import { type Action, type Command, SETTINGS, type SettingName, type Values } from "./commands.ts";
import { patternOf } from "./pattern.ts";
import { refuse, type WarnAt } from "./place.ts";
import { type Token, tokensOf } from "./tokens.ts";

const KEYS = [
  ..."Enter Space Tab Escape Backspace Delete Insert Up Down Left Right PageUp PageDown Home End".split(" "),
  ...Array.from({ length: 12 }, (_, index) => `F${index + 1}`),
];
const MODIFIERS = ["Ctrl", "Alt", "Shift"];
const COMMANDS = [
  ..."Output Require Set Env Source Type Sleep Wait Hide Show Screenshot Copy Paste ScrollUp ScrollDown".split(" "),
  ...KEYS,
  ...MODIFIERS,
];
const WINDOW_BARS = ["Colorful", "ColorfulRight", "Rings", "RingsRight"];

function quoted({ kind, text }: Token): string {
  return kind === "regex" ? `/${safeLine(text, 40)}/` : `"${safeLine(text, 40)}"`;
}

function suggestion({ kind, text }: Token, known: readonly string[]): string | undefined {
  const meant = kind === "word" ? nearMissOf(text, known, 2) : undefined;
  return meant && `Did you mean ${meant}?`;
}

class Parser {
  private at = 0;
  /** The first token of the command that is being read. */
  private head!: Token;

  constructor(
    private readonly tokens: Token[],
    private readonly warn: WarnAt,
  ) {}

  commands(): Command[] {
    const commands: Command[] = [];
    while (this.next) {
      this.head = this.tokens[this.at++] as Token;
      const { file, line, comments } = this.head;
      commands.push({ ...this.action(), file, line, comments });
    }
    return commands;
  }

  private get next(): Token | undefined {
    return this.tokens[this.at];
  }

  /** Takes the next token if it is of that kind, and one of `texts` if any are given. */
  private take(kind: Token["kind"], ...texts: string[]): string | undefined {
    const { next } = this;
    if (next?.kind !== kind || (texts.length && !texts.includes(next.text))) return undefined;
    this.at++;
    return next.text;
  }

  private expected(what: string, found = this.next): never {
    const isHere = found?.line === this.head.line;
    const advice = isHere && found.kind === "regex" ? "Put a path that starts with / in quotes" : undefined;
    return refuse(this.head, `${this.head.text} needs ${what}${isHere ? `, not ${quoted(found)}` : ""}`, advice);
  }

  /** A bare word on a later line is more likely a mistyped command than text. */
  private text(): string | undefined {
    const { next } = this;
    const isBare = next?.line === this.tokens[this.at - 1]?.line && !COMMANDS.includes(next?.text ?? "");
    return this.take("string") ?? (isBare ? this.take("word") : undefined);
  }

  /** One text or more, with a space between each two. */
  private texts(): string {
    const texts = [this.text() ?? this.expected("some text in quotes")];
    for (let text = this.text(); text !== undefined; text = this.text()) texts.push(text);
    return texts.join(" ");
  }

  private number(what = "a number"): number {
    const sign = this.take("sign", "-") ? -1 : 1;
    const found = this.next;
    const value = Number((this.take("number") ?? this.take("string"))?.trim() || Number.NaN);
    return Number.isFinite(value) ? sign * value : this.expected(what, found);
  }

  private time(): number {
    const found = this.next;
    const typed = this.take("string") ?? `${this.take("number")}${this.take("word", "ms", "s", "m") ?? ""}`;
    const what = "a time such as 500ms, 2s or 1m";
    return parseDuration(typed.replace(/\.(?!\d)/, "")) ?? this.expected(what, found);
  }

  private limit(): number {
    return this.time() || refuse(this.head, "a time limit must be more than 0");
  }

  private pace(): number | undefined {
    return this.take("sign", "@") ? this.time() : undefined;
  }

  private repeated(): { pace?: number; count: number } {
    const pace = this.pace();
    const found = this.next;
    const count = Number(this.take("number") ?? 1);
    if (!Number.isInteger(count) || count > MOST_REPEATS) this.expected(`a whole count up to ${MOST_REPEATS}`, found);
    return { pace, count };
  }

  private chord(): Action {
    const held = new Set([this.head.text]);
    for (;;) {
      const key = this.take("sign", "+") && this.next;
      if (!key || key.line !== this.head.line) this.expected(`a key, as in ${this.head.text}+C`);
      this.at++;
      if (MODIFIERS.includes(key.text)) {
        held.add(key.text);
        continue;
      }
      const prefix = [...held].map((modifier) => `${modifier.toLowerCase()}+`).join("");
      // Quoted text is typed a character at a time, with the modifiers held.
      const keys = key.kind === "string" && !KEYS.includes(key.text) ? [...key.text] : [key.text];
      const names = keys.map((name) => (name === " " ? "space" : name.toLowerCase()));
      if (names.length === 0 || !names.every(parseChord)) this.expected("one character, or a key such as Enter", key);
      return { name: "Chord", chords: names.map((name) => prefix + name).join(" "), ...this.repeated() };
    }
  }

  private wait(): Action {
    const scope = this.take("sign", "+") && (this.take("word", "Line", "Screen") ?? this.expected("+Line or +Screen"));
    const limit = this.take("sign", "@") ? this.limit() : undefined;
    const source = this.take("regex");
    const pattern = source === undefined ? undefined : patternOf(source, this.head, this.warn);
    return { name: "Wait", isOnLine: scope !== "Screen", limit, pattern };
  }

  private theme(): Values["theme"] {
    const theme = this.take("json") ?? this.text() ?? this.expected("a name in quotes, or colours in JSON");
    try {
      return /^\s*\{/.test(theme) ? JSON.parse(theme) : theme;
    } catch (error) {
      return refuse(this.head, `the theme is not JSON: ${safeLine(causeOf(error), 120)}`);
    }
  }

  private setting(): Action {
    const names = Object.keys(SETTINGS);
    const token = this.next?.line === this.head.line ? this.next : this.expected("a setting and its value");
    const setting = this.take("word", ...names) as SettingName | undefined;
    if (!setting) refuse(token, `unknown setting ${quoted(token)}`, suggestion(token, names));
    this.head = { ...this.head, text: `Set ${setting}` };
    const readers: { [Kind in keyof Values]: () => Values[Kind] } = {
      text: () => this.text() ?? this.expected("some text in quotes"),
      number: () => this.number(),
      percent: () => {
        const value = Number.parseFloat(this.take("string") ?? String(this.number()));
        this.take("sign", "%");
        return Number.isFinite(value) ? value : this.expected("a percentage", this.tokens[this.at - 1]);
      },
      time: () => this.time(),
      limit: () => this.limit(),
      flag: () => (this.take("word", "true", "false") ?? this.expected("true or false")) === "true",
      bar: () =>
        this.take("word", ...WINDOW_BARS) ??
        this.take("string", "", ...WINDOW_BARS) ??
        this.expected(listOf(WINDOW_BARS, "or")),
      theme: () => this.theme(),
      pattern: () =>
        patternOf(this.take("regex") ?? this.text() ?? this.expected("a pattern such as />$/"), this.head, this.warn),
    };
    return { name: "Set", setting, value: readers[SETTINGS[setting]]() };
  }

  private action(): Action {
    const { head } = this;
    const name = head.kind === "word" ? head.text : "";
    if (KEYS.includes(name)) return { name: "Key", chords: name.toLowerCase(), ...this.repeated() };
    if (MODIFIERS.includes(name)) return this.chord();
    switch (name) {
      case "Output":
      case "Source":
      case "Screenshot":
        return { name, text: this.text() || this.expected("the name of a file") };
      case "Require":
        return { name, text: this.text() || this.expected("the name of a program") };
      case "Set":
        return this.setting();
      case "Env": {
        const variable = this.text() || this.expected("a name and a value");
        return { name, variable, text: this.text() ?? this.take("number") ?? this.expected("a value in quotes") };
      }
      case "Type":
        return { name, pace: this.pace(), text: this.texts() };
      case "Copy":
        return { name, text: this.texts() };
      case "Sleep":
        return { name, seconds: this.time() };
      case "Wait":
        return this.wait();
      case "ScrollUp":
      case "ScrollDown":
        return { name, ...this.repeated() };
      case "Hide":
      case "Show":
      case "Paste":
        return { name };
      default:
        return refuse(
          head,
          `expected a command, not ${quoted(head)}`,
          suggestion(head, COMMANDS) ?? this.quotingAdvice(),
        );
    }
  }

  /** The usual cause of a stray token is a string that was meant to go on past an escaped quote. */
  private quotingAdvice(): string | undefined {
    const isAfterEscape = this.tokens
      .slice(0, this.at)
      .some(({ kind, text, line }) => line === this.head.line && kind === "string" && text.endsWith("\\"));
    return isAfterEscape ? "A backslash does not escape a quote. Put the text in another kind: \" ' or `" : undefined;
  }
}

/** The commands of one file. The first syntax error ends the reading, and names its line. */
export function parseTape(source: string, file: string, warn: WarnAt): Command[] {
  return new Parser(tokensOf(source, file, warn), warn).commands();
}
