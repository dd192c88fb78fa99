import { rules } from "@secretlint/secretlint-rule-preset-recommend";
import { FRAGMENT_LENGTH, type Secret } from "../secret.ts";

// secretlint's rules are called directly, since its engine is asynchronous and built for whole files. This also
// leaves out its comment filter: a recorded "secretlint-disable" must switch nothing off.

/** What a rule's message would be filled in with. Its range is not used, because some rules report it wrongly. */
interface Message {
  id: string;
  values: Record<string, string>;
}

interface Scanner {
  meta: { id: string };
  create(context: object, options: object): { file(source: { content: string; filePath?: string }): void };
}

/** The start of a key that only names its provider, such as `ghp_`. */
const PUBLIC_PREFIX =
  /^(?:A[KS]IA|AIza|dapi|(?:[a-z]{2,6}|SG)[-_.](?:(?:ant|proj|svcacct|admin|live|test|pat|api|auth|client|or|v1|[a-z]{3,5}0\d)[-_])*)/;
const URL_PASSWORD = /:\/\/([^:/\s]*:)([^@\s]+)@/;
const ESCAPE = /(?:\\[nrt]|%(?:0A|20|22|3[AD]))(?=[A-Za-z]{2,10}[-_.]|A[KS]IA|AIza|eyJ)/g;
const PLACEHOLDER = /^(pass(wd)?|secret|<.*>|\[.*\])$/i;
/** Every key, and every URL with a password, has this. Most lines don't. */
const LONG_WORD = /\S{16}/;

const NAMES: Record<string, string> = {
  aws: "AWS",
  github: "GitHub",
  gitlab: "GitLab",
  "hashicorp-vault": "Vault",
  huggingface: "Hugging Face",
  npm: "npm",
  openai: "OpenAI",
  sendgrid: "SendGrid",
  "1password": "1Password",
};

const SECRET_NAME = "(?:(?:api|access|secret|private)[_-]?key(?:_base)?|secret|token|passw(?:or)?d)";
const ASSIGNS = String.raw`\\?["']? {0,16}[:=] {0,4}\\?["']?`;
/** Some keys have a full stop in them, and so may the sentence after one. A call or a property is code. */
const VALUE = String.raw`([\w+/~-]{16,400}(?:\.[\w-]{12,400}){0,2})(?![\w(]|\.\w)`;

/** The keys of model providers, and the general forms, that secretlint has no rule for. Group 1 is the secret. */
const FURTHER_RULES: [kind: string, pattern: RegExp, hasPrefix: boolean][] = [
  ["Google key", /\b(AIza[\w-]{35})(?![\w-])/g, true],
  ["API key", /(?<![\w-])((?:sk|xai|pplx|csk|nvapi)-[\w-]{24,400})/g, true],
  ["JSON Web Token", /(?<![\w-])eyJ[\w-]{8,400}\.(eyJ[\w-]{8,8000}\.[\w-]{16,2000})/g, false],
  ["authorization header", /\b(?:Bearer|Authorization: (?:Basic|[Tt]oken)) ([\w+/.~-]{16,4000})/g, false],
  ["Google token", /\b(ya29\.[\w-]{24,2000})/g, false],
  ["assigned secret", new RegExp(`(?:${SECRET_NAME}${ASSIGNS}|--${SECRET_NAME} ["']?)${VALUE}`, "gi"), false],
  ["assigned secret", new RegExp(`(?<!PUBLIC|CACHE|GPG)_KEY${ASSIGNS}${VALUE}`, "g"), false],
];

/** Tells a generated key from a name or a placeholder, by how often it changes between digits and the two cases. */
export function looksRandom(text: string): boolean {
  const changes = text.match(/\d(?=[A-Za-z])|[A-Za-z](?=\d)|[a-z](?=[A-Z])|[A-Z](?=[A-Z][a-z])/g)?.length ?? 0;
  return changes >= Math.max(2, Math.min(text.length, 40) / 5) && (/\d/.test(text) || changes > text.length / 3.5);
}

function keySecret(key: string, kind: string): Secret {
  const prefix = PUBLIC_PREFIX.exec(key)?.[0];
  return { value: key.slice(prefix?.length), prefix, kind };
}

function secretOf(rule: string, { id, values }: Message): Secret | undefined {
  const text = Object.values(values)[0] ?? "";
  if (id === "AWSAccountID") return undefined;
  if (id === "IncomingWebhook") return { value: text.slice(text.lastIndexOf("/") + 1), kind: "Slack webhook" };
  const [, user, password] = URL_PASSWORD.exec(text) ?? [];
  if (password) {
    if (PLACEHOLDER.test(password)) return undefined;
    // A password such as "test" is masked in its URL, and not wherever the word turns up.
    const context = password.length < FRAGMENT_LENGTH ? { prefix: user, wholeWord: true } : {};
    return { value: password, kind: "password in a URL", ...context };
  }
  const kind = `${NAMES[rule] ?? rule.replace(/^./, (letter) => letter.toUpperCase())} key`;
  return id === "AWSSecretAccessKey" ? { value: text, kind } : keySecret(text, kind);
}

let reported: (Secret | undefined)[] = [];

const scanners = (rules as unknown as Scanner[]).flatMap((rule) => {
  const name = rule.meta.id.replace("@secretlint/secretlint-rule-", "");
  // Private keys are found by `private-keys.ts`, which needs neither both ends nor bare lines.
  if (name === "filter-comments" || name === "privatekey") return [];
  const context = {
    createTranslator: () => (id: string, values: Message["values"]) => ({ id, values }),
    report: ({ message }: { message: Message }) => reported.push(secretOf(name, message)),
  };
  return [rule.create(context, { enableIDScanRule: true })];
});

/** The API keys, tokens and passwords in a text. */
export function findKeys(raw: string): Secret[] {
  if (!LONG_WORD.test(raw)) return [];
  // Rules want a key to start a word, which after `\n` or `%3D` it seems not to.
  const unescaped = raw.replace(ESCAPE, " ");
  return [...keysIn(raw), ...(unescaped === raw ? [] : keysIn(unescaped))];
}

function keysIn(text: string): Secret[] {
  reported = [];
  for (const scanner of scanners) scanner.file({ content: text });
  // Documentation is full of keys such as ghp_xxxx….
  const known = reported.filter((secret): secret is Secret => !!secret && new Set(secret.value).size > 2);
  const further = FURTHER_RULES.flatMap(([kind, pattern, hasPrefix]) =>
    [...text.matchAll(pattern)]
      .map(([, value = ""]) => (hasPrefix ? keySecret(value, kind) : { value, kind }))
      .filter(({ value }) => looksRandom(value)),
  );
  const found = [...known];
  for (const secret of further) {
    const isKnown = found.some(
      ({ prefix = "", value }) => (prefix + value).endsWith(secret.value) || secret.value.endsWith(value),
    );
    if (!isKnown) found.push(secret);
  }
  return found;
}
