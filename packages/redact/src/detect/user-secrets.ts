import { homedir, userInfo } from "node:os";
import { asSeen, globalPattern, hasCode, inputError, parsePattern, safeLine } from "@tuicast/base";
import type { Secret } from "../secret.ts";

export type Environment = Readonly<Record<string, string | undefined>>;

/** What counts as a secret. */
export interface SecretOptions {
  /** Texts to mask. */
  secrets?: readonly string[];
  /** Regular expressions. Each match is a secret, or its group named `secret` if it has one. */
  patterns?: readonly string[];
  /** Names of environment variables whose values are secrets. */
  env?: readonly string[];
  /** Whether to mask this user's home folder and name. */
  home?: boolean;
  /** Whether to look for API keys, tokens and private keys. By default, yes. */
  rules?: boolean;
  /** The variables that `env` names, and whose secret-looking values the rules mask. By default, this process's. */
  environment?: Environment;
}

/** A shorter text would be masked all over the recording, and could be read from the words around it. */
const SHORTEST_SECRET = 4;
/** These name nobody, and are ordinary words in a transcript. */
const COMMON_ACCOUNTS = /^(root|user|admin|node|runner|home|app)$/;

// A secret is named by its number here, never by its text: errors end up in logs.

function literal(text: string, kind: string): Secret {
  const value = text.trim();
  if (value.length < SHORTEST_SECRET) {
    throw inputError("bad-option", `${kind} is ${value ? `shorter than ${SHORTEST_SECRET} characters` : "empty"}`);
  }
  return { value, kind, isNamed: true };
}

function variable(name: string, index: number, environment: Environment): Secret {
  if (!/^[A-Za-z_]\w*$/.test(name))
    throw inputError("bad-option", `--env ${index + 1} must be a variable's name, not its value`);
  const value = environment[name];
  if (value !== undefined) return literal(value, `$${name}`);
  // `--env $TOKEN` is an easy mistake, so the name is shown only if it cannot be a token.
  const shown = /^[A-Z_]+\d?$/.test(name) ? safeLine(name) : index + 1;
  throw inputError("bad-option", `--env ${shown}: no variable of that name is set`);
}

export function userSecrets({ secrets = [], env = [], environment = process.env }: SecretOptions): Secret[] {
  return [
    ...secrets.map((text, index) => literal(text, `--secret ${index + 1}`)),
    ...env.map((name, index) => variable(name, index, environment)),
  ];
}

function accountName(): string | undefined {
  try {
    return userInfo().username;
  } catch {
    // A container's user often has no entry in the password file.
    return undefined;
  }
}

/** Also with a capital, since a model that sees /home/mika may write "Mika". */
function userName(value: string): Secret[] {
  const name = { value, kind: "user name", wholeWord: true };
  const capitalised = value.replace(/^./, (letter) => letter.toUpperCase());
  return capitalised === value ? [name] : [name, { ...name, value: capitalised, partOf: name }];
}

export function homeSecrets(): Secret[] {
  const home = homedir().replace(/[\\/]+$/, "");
  const prefix = /^(?:[A-Za-z]:)?[\\/](?:(?:home|Users)[\\/])?/.exec(home)?.[0] ?? "";
  const names = new Set([home.split(/[\\/]/).at(-1) as string, process.env.USER ?? accountName() ?? ""]);
  return [
    { value: home.slice(prefix.length), prefix, kind: "home folder", wholeWord: true },
    ...[...names].filter((name) => name.length > 1 && !COMMON_ACCOUNTS.test(name)).flatMap(userName),
  ].filter(({ value }) => value !== "");
}

export type Rule = (text: string) => Secret[];

export function patternLabel(index: number): string {
  return `--pattern ${index + 1}`;
}

/** A pattern means what it does to `grep`, except that it is a regular expression even without slashes. */
export function patternRule(source: string, patternIndex: number): Rule {
  const kind = patternLabel(patternIndex);
  let pattern: RegExp;
  try {
    pattern = globalPattern(parsePattern(source, { bare: "regex" }));
  } catch (error) {
    if (!hasCode(error, "bad-pattern")) throw error;
    // The error is not passed on as the cause, since its message quotes the pattern.
    throw inputError("bad-pattern", `${kind} is not a regular expression: ${error.reason}`);
  }
  if (pattern.test("")) throw inputError("bad-pattern", `${kind} matches empty text, and so everything`);
  return (text) =>
    Array.from(asSeen(text).matchAll(pattern), (match) => ({
      value: (match.groups?.secret ?? match[0]).trim(),
      kind,
      patternIndex,
    }));
}
