import { rules } from "@secretlint/secretlint-rule-preset-recommend";
import { mayHoldKey } from "../randomness.ts";
import { publicLengthOf } from "./shapes.ts";
import { matchAt, type Span } from "./span.ts";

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

/** Our own rules know more forms of private keys and of URLs, and where a password in one ends. */
const REPLACED = ["filter-comments", "privatekey", "basicauth", "database-connection-string"];
const IGNORED = /^(?:AWSAccountID|IncomingWebhook|PackageJSON_xOauthToken|Npmrc_authToken)$/;
/** Lines are read a few at a time, which keeps the search for each reported key short. */
const LINES = /.{1,2000}[^\n]*/gs;
const REST_OF_WORD = /\w*/y;

let reported: { rule: string; message: Message }[] = [];

const scanners = (rules as unknown as Scanner[]).flatMap((scanner) => {
  const rule = scanner.meta.id.replace("@secretlint/secretlint-rule-", "");
  const context = {
    createTranslator: () => (id: string, values: Message["values"]) => ({ id, values }),
    report: ({ message }: { message: Message }) => reported.push({ rule, message }),
  };
  return REPLACED.includes(rule) ? [] : [scanner.create(context, { enableIDScanRule: true })];
});

function spansIn(content: string, offset: number): Span[] {
  reported = [];
  for (const scanner of scanners) scanner.file({ content });
  const spans = new Map<number, Span>();
  for (const { rule, message } of reported) {
    const key = Object.values(message.values)[0] ?? "";
    const publicLength = message.id === "AWSSecretAccessKey" ? 0 : publicLengthOf(key);
    // Documentation is full of keys such as ghp_xxxx….
    if (IGNORED.test(message.id) || new Set(key.slice(publicLength)).size <= 2) continue;
    const kind = `${NAMES[rule] ?? rule.replace(/^./, (letter) => letter.toUpperCase())} key`;
    for (let at = content.indexOf(key); at >= 0 && !spans.has(at); at = content.indexOf(key, at + key.length)) {
      const to = at + key.length + (matchAt(REST_OF_WORD, content, at + key.length)?.[0].length ?? 0);
      spans.set(at, { from: offset + at, to: offset + to, kind, publicLength });
    }
  }
  return [...spans.values()];
}

/** The keys whose exact format secretlint knows. */
export function findKnownFormats(text: string): Span[] {
  return [...text.matchAll(LINES)].flatMap(({ index, 0: lines }) =>
    // The rules want a key to start a word, which after Chinese or Japanese text it seems not to.
    mayHoldKey(lines) ? spansIn(lines.replace(/[^\0-~]/g, " "), index) : [],
  );
}
