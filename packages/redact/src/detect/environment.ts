import { isPlain, looksRandom } from "../randomness.ts";
import { isPlaceholder, isSecretValue } from "../rules/judge.ts";
import { isAmbiguous, kindOfName } from "../rules/names.ts";
import { findKeys } from "../rules/rules.ts";
import { FRAGMENT_LENGTH, type Secret } from "../secret.ts";
import type { Environment } from "./user-secrets.ts";

/** A shorter value would be masked all over a recording by chance. */
const SHORTEST_VALUE = 6;
/** A value this long is no word that a transcript has by chance. */
const LONG_VALUE = 12;
/** Passwords of test databases, which are ordinary words in a transcript. */
const DEFAULTS = /^(?:postgres|postgresql|mariadb|mongodb|rabbitmq|minioadmin|elastic|docker|testing|development)$/i;
const PATH = /^(?:~|\.{0,2})\/[^+=]*$/;

function isSecretVariable(name: string, value: string): boolean {
  const kind = kindOfName(name);
  if (!kind || value.length < SHORTEST_VALUE || DEFAULTS.test(value) || /^(?:OLD)?PWD$/.test(name)) return false;
  // Base64 can start with a slash too, but a folder at the root has a plain name.
  if (PATH.test(value) && !looksRandom(value.split("/")[1] as string)) return false;
  // A token here is surely a value and no code, so one that a person chose counts too.
  const isChosen = kind === "token" ? /(?:token|key)(?:$|_)/i.test(name) && !/^\d+$/.test(value) : kind === "password";
  if (isChosen && value.length >= LONG_VALUE) return !isPlaceholder(value);
  return isSecretValue(value, isChosen ? "password" : kind, isAmbiguous(name) && isPlain(value) ? "loose" : "literal");
}

/** The values of variables with a secret's name, and the keys and passwords within the values of any. */
export function environmentSecrets(environment: Environment = process.env): Secret[] {
  return Object.entries(environment).flatMap(([name, raw]): Secret[] => {
    const [kind, value] = [`$${name}`, raw?.trim() ?? ""];
    const within = findKeys(value).map((secret) => ({ ...secret, kind }));
    const isOneKey = within.some((secret) => (secret.prefix ?? "") + secret.value === value);
    if (isOneKey || value.includes("\n") || !isSecretVariable(name, value)) return within;
    return [{ value, kind, sparesWords: true, wholeWord: value.length < FRAGMENT_LENGTH }];
  });
}
