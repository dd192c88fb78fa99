// Secrets that only their place in a command or a call gives away. Flags with a telling name are assignments.

import { isSecretValue, type Standing } from "./judge.ts";
import type { NameKind } from "./names.ts";
import { leadOf, type Span } from "./span.ts";
import { readValue } from "./values.ts";

interface Form {
  /** The program or function. */
  start: string;
  /** The rest of the line up to the value. */
  lead: RegExp;
  /** What divides a user's name from the password, where the value has both. */
  divider?: string;
  /** What must follow the value on its line. */
  before?: RegExp;
  kind?: NameKind;
  standing?: Standing;
}

const flag = (source: string): RegExp => new RegExp(String.raw`^(?:[^|;&]|&(?!&))*?\s${source}`);
const afterWords = (count: number): RegExp => new RegExp(String.raw`^(?: +-\S+)*(?: +[^\s-]\S*){${count}} +`);
/** The argument after a user's name. */
const SECOND_ARGUMENT = /^[\w.]*\s?[(=]\s?[([]?(?:[^(),]{1,200}, ?){1,3}?(?=[bf]?["'][^\n,]*["']\s?[)\]])/;

const FORMS: Form[] = [
  {
    start: "curl|wget|http|https|xh",
    lead: flag("(?:-[a-zA-Z]*[uU] ?|--(?:proxy-)?user[ =]|-a |--auth[ =])"),
    divider: ":",
  },
  { start: "curl", lead: flag(String.raw`-b +["']?[\w.-]+=`), kind: "token", standing: "loose" },
  { start: String.raw`mysql\w*|mariadb[\w-]*|7za?|unrar|rar`, lead: flag(String.raw`-p(?=\S)`) },
  {
    start: "sshpass|mongo(?:sh|dump|restore|export|import)?|cypher-shell|useradd|usermod",
    lead: flag("-p ?"),
  },
  { start: "(?:docker|podman|buildah|skopeo|oras|nerdctl|registry|az|oc|cf) login", lead: flag("-p[ =]?") },
  // In any command, a user's name makes `-p` a password and not a port.
  { start: "-[uU]|--user(?:name)?", lead: /^[ =]\S+ +-[pP] +(?!\S*\d:\d)/, standing: "loose" },
  { start: "net use", lead: flag(String.raw`/user:\S+ +(?!/)`) },
  { start: "nuget push", lead: flag("-k +"), kind: "token" },
  { start: "mc alias set", lead: afterWords(3) },
  { start: "admin|root", lead: /^ \/ /, standing: "loose" },
  { start: "(?:redis|valkey)-cli", lead: flag("(?:-a|AUTH) +") },
  { start: "sqlcmd|bcp|isql|ipmitool|mosquitto_[ps]ub|zip|unzip", lead: flag("-P ?") },
  { start: "ldap[a-z]+|add-(?:generic|internet)-password", lead: flag("-w +") },
  { start: "smbclient|rpcclient", lead: flag("(?:-U ?|--user[ =])"), divider: "%" },
  { start: "lftp", lead: flag("-u +"), divider: "," },
  { start: "openssl", lead: flag("(?:-[kK] +|pass:)") },
  { start: "ssh-keygen", lead: flag("-[NP] +") },
  { start: "htpasswd", lead: /^ +-\w*b\w*(?: +\S+){1,2} +(?=\S+(?:$| {2}| [│┃]))/ },
  { start: "add_user|change_password|net user|wpa_passphrase", lead: afterWords(1) },
  { start: "vault login|operator unseal|add-authtoken", lead: afterWords(0), kind: "token" },
  { start: "AUTH", lead: /^ (?:\w+ )?(?=\S+(?:$| {2}| [│┃]))/, standing: "loose" },
  { start: "secrets? (?:set|create|put)", lead: flag("(?:-b|--body|--value|--data)[ =]") },
  {
    start: "echo|printf",
    lead: /^ +(?:-n +|['"]%s['"] +)?/,
    before:
      /\|.*(?:(?:docker|podman) login|--password-stdin|--with-token|sudo -S|passwd --stdin|secrets? (?:set|create|put))/,
  },
  { start: "echo", lead: /^ +/, before: /\| *(?:sudo )?chpasswd/, divider: ":" },
  { start: "--password-stdin|--with-token", lead: /^.*<<< ?/ },
  { start: "ConvertTo-SecureString", lead: /^ +(?:-(?:String|AsPlainText|Force) +)*(?=["'])/ },
  { start: "IDENTIFIED", lead: /^ (?:WITH \w+ )?(?:BY|AS) (?:PASSWORD )?/ },
  { start: "identified", lead: /^ (?:with \w+ )?by (?=['"])/ },
  { start: "(?:with|encrypted|login) password", lead: /^ (?=')/ },
  {
    start:
      "auth|(?:HTTP|[sS]et|with)?(?:[Bb]asic|Digest)Auth|basic_auth|PasswordAuthentication|login|authenticate|" +
      "(?:Network|UsernamePassword|BasicAWS|Plain)Credentials?|getConnection|PDO|mysqli(?:_connect)?",
    lead: SECOND_ARGUMENT,
    standing: "loose",
  },
  {
    start: String.raw`jwt\.(?:sign|verify|encode|decode)|createHmac`,
    lead: /^\((?:\{.*?\}|[^,]*), ?(?=["'])/,
    standing: "loose",
  },
  {
    start: String.raw`hmac\.[nN]ew|Fernet|SecretKeySpec|Client|WebClient|Stripe|OpenAI`,
    lead: /^\((?:[\w.]+, \[\]byte\()?b?(?=["'])/,
    kind: "key",
  },
];

const ANY_START = new RegExp(String.raw`(?<![\w-])(?:${FORMS.map(({ start }) => start).join("|")})(?=[ (=])`, "g");
const STARTS = FORMS.map(({ start }) => new RegExp(`^(?:${start})$`));
const LONGEST_COMMAND = 1000;

function valueIn(text: string, start: number, after: number, form: Form): Span | undefined {
  const { lead, divider, before, kind = "password", standing = "literal" } = form;
  const line = text.slice(after, after + LONGEST_COMMAND).split("\n", 1)[0] as string;
  const at = after + (lead.exec(line.trimEnd())?.[0].length ?? 0);
  if (at === after || (before && !before.test(line))) return undefined;
  const value = readValue(text, at + (/^[bf]["']/.test(text.slice(at, at + 2)) ? 1 : 0), leadOf(text, at));
  if (!value) return undefined;
  const divide = divider ? text.slice(value.from, value.to + 1).indexOf(divider) : -1;
  if (divider && divide < 0) return undefined;
  const from = value.from + divide + 1;
  const contextFrom = Math.max(start, text.lastIndexOf(" ", at - 2) + 1);
  if (isSecretValue(text.slice(from, value.to), kind, standing))
    return { from, to: value.to, kind: "password", contextFrom };
  // Many APIs take the key as the user's name, with no password.
  const isKey = divider && isSecretValue(text.slice(value.from, from - 1), "key", "literal");
  return isKey ? { from: value.from, to: from - 1, kind: "assigned secret", contextFrom } : undefined;
}

export function findInCommands(text: string): Span[] {
  return [...text.matchAll(ANY_START)].flatMap(({ index, 0: word }) =>
    FORMS.flatMap((form, at) => (STARTS[at]?.test(word) && valueIn(text, index, index + word.length, form)) || []),
  );
}
