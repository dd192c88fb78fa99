import { isPlain, isUuid, looksRandom, mayBeRandom } from "../randomness.ts";
import type { NameKind } from "./names.ts";
import { wordSet } from "./span.ts";

/**
 * How firmly the syntax says that a text is the value itself. A `literal` is in quotes, or where no code can be. A `bare`
 * one may be a variable or a type. A `loose` one only stands near the name, as in a sentence or a list.
 */
export type Standing = "literal" | "bare" | "loose";

const SHORTEST_PASSWORD = 4;
const SHORTEST_TOKEN = 8;
const SHORTEST_LOOSE_TOKEN = 12;
const SHORTEST_KEY = 16;

const HIDDEN = /\*{4}|[•●]{3}|^\*+$|[xX]{6}|^[xX.-]+$|EXAMPLE|^.{0,12}\.{3}.{0,6}$/;
const REFERENCE =
  /^(?:[a-z][a-z\d+]+:\/\/|arn:|ENC[[(]|(?:vault|env|file|ref|sha\d+|SHA256|md5|urn|secret)[:+]|sha\d+-|projects\/|0x[\da-fA-F]{40}$|ssh-(?:rsa|ed25519)|pk_(?:live|test)_|-----)/;
const PATH =
  /^(?:(?:~|\.{1,2}|\$\w+)?\/(?:[a-z.][a-z._-]+|Users)(?:\/|$)|[A-Z]:\\|~\/[\w.-]{3})|^[\w./-]+\.(?:[jt]sx?|json|ya?ml|pem|key|txt|env|py|go|rs|rb|md|p12|pub|png|jpe?g|pdf|zip|gz|csv|html)(?::\d+)*$/;
const TEMPLATE =
  /\$\{\{? ?[A-Za-z_.][\w.]+(?:[}:[( |]|$)|\$\([a-z]{2,}[ )]|\{\{[- ]*[.$]?[A-Za-z_.]{3}|^#\{\w|^<%|^%\(\w+\)s$|^\$\{?[A-Z]+(?:_[A-Z\d]+)*\}?$/;
const SLOT = /^(?:[<[{(].*|%.*|\$\D*|\$\d|\$env:.*|__.*__|@.*@|[!&*:@\\][A-Za-z_:\\]*|--?[a-z-]+(?:=.*)?)$/;
/** Signs of a regular expression, a format string or an expression, which look as random as any password. */
const SYNTAX =
  /\(\?[:=!<]|\[\^.*\]|a-[fz]|A-Z|0-9|\\[dswS][*+{]|\\x[\da-f]{2}|%[sd].*%[sd]|\(\.[+*]\)|\.[a-z]{4,}\(|->\{|::\{|\+[`'"].*[`'"]\+|^\{"\w|^\[\d+,|^[^A-Za-z\d]{8}|^(?:null|true|false)[,;]/;
/** Words with digits in them that code and prose are full of. */
const TECHNICAL =
  /base(?:32|64)|sha-?\d+|md5|utf-?\d+|latin-?1|(?:windows|iso|cp)[-\d]{4,}|oauth2|argon2(?:id?)?|pbkdf2|aes-?\d+|[hre]s\d{3}|x509|u?int\d+|[ui]\d{1,2}\b|\bv?\d+(?:\.[\dx]+)+|v\d\b|s3\b|ec2|2fa|k8s|(?<=passw(?:or)?d|pass|pwd|secret|arg|var|val|param)_?\d\b/gi;
const IDENTIFIERS = /^[$@&*!:]{0,2}[A-Za-z_][\w$]*(?:(?:[?!]?\.|->|::)[A-Za-z_$][\w$]*)*/;

/** Words of placeholders, labels, messages and types. A password with one of these and no digit is none. */
const STOCK_WORDS =
  wordSet(`password passwords passwd pass pwd pw passphrase secret secrets token key credentials your my
  here changeme change changeit me replace example sample placeholder dummy fake todo tbd fixme redacted hidden masked
  removed filtered omitted value empty blank none null nil undefined true false yes no on off not set unset required optional
  string str text varchar char bytes boolean bool number int integer any unknown object array map list type self this
  the is are be must should of to for and or in with from if an at by was has will can cannot please enter new old current
  invalid incorrect wrong missing failed error ok denied expired changed updated reset enabled disabled default same
  confirm forgot show hide input prompt ask auto generated random hash hashed encrypted plain await function async lambda
  env file stdin username user name email login found provided configured present valid weak strong too short long
  mypassword yourpassword mysecret passwort kennwort senha contraseña mot include omit inherit sensitive never always`);

/** Whether a value stands for a secret that is elsewhere, or is hidden already. */
export function isPlaceholder(value: string): boolean {
  if (HIDDEN.test(value) || REFERENCE.test(value) || PATH.test(value)) return true;
  if (/^\$\{\w+:[-=]/.test(value)) return true;
  if (TEMPLATE.test(value)) return !value.split(/[^A-Za-z\d]/).some((run) => run.length > 9 && looksRandom(run));
  return SLOT.test(value) && !(value.length >= SHORTEST_TOKEN && mayBeRandom(value.slice(1, -1)));
}

function hasStockWord(value: string): boolean {
  return (value.match(/\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+/gu) ?? []).some((word) => STOCK_WORDS.has(word.toLowerCase()));
}

/** A call, a property, an index or a variable. One plain word is left to the caller. */
function isCode(value: string): boolean {
  const head = IDENTIFIERS.exec(value)?.[0];
  if (!head) return false;
  const [name, rest] = [head.replace(TECHNICAL, ""), value.slice(head.length)];
  if (head.length > 5 && (/[.:>]/.test(head) ? looksRandom(name) : mayBeRandom(name))) return false;
  if (/^!?[([<{]/.test(rest)) {
    return /^.(?:[\w$.,"'[\]()]*[)\]>}][,;.)]*|[a-z_$.]*,?|["'].*)$/i.test(rest) || !mayBeRandom(value);
  }
  if (!/^[?!]?[,;:)\]}]*$/.test(rest)) return false;
  return /\d/.test(name) ? /^[a-z_]+\.[a-z_]/.test(name) : /[,;:)\]}?]/.test(rest) || !/^[a-z]+$/.test(head);
}

function isPassword(value: string, standing: Standing): boolean {
  if (value.length < SHORTEST_PASSWORD) return false;
  if (/\s/.test(value))
    return standing !== "loose" && value.length <= 240 && !hasStockWord(value) && /[A-Za-z]/.test(value);
  if (value.length >= SHORTEST_TOKEN && looksRandom(value)) return true;
  if (/^\d+$/.test(value)) return standing !== "loose";
  const rest = value.replace(TECHNICAL, "").replace(/[.,:;?)]+$/, "");
  if (!/[A-Za-z]/.test(rest) || /^[\d.]+[a-zA-Z]{1,3}$|^(?:[a-z_]+(?::\d+)?[|,/])+[a-z_:\d]+$/.test(rest)) return false;
  if (standing === "loose") {
    const isMixed = /\d/.test(rest) && !/^[A-Za-z]+(?:[_.][a-z\d]+)+$|^\w+\(\d+\)?$/.test(rest);
    return isMixed ? rest.length >= 6 : rest.length >= SHORTEST_TOKEN && mayBeRandom(rest);
  }
  if (/^[A-Z]+(?:_[A-Z]+)+$/.test(rest)) return false;
  return /\d|[!@#$%^&*+]/.test(rest) || !hasStockWord(rest) || (!isPlain(rest) && mayBeRandom(rest));
}

/** Whether the value that stands after a name of this kind is a secret. */
export function isSecretValue(value: string, kind: NameKind, standing: Standing): boolean {
  if (isPlaceholder(value) || (standing === "bare" && isCode(value))) return false;
  const isToken = /^[\w+/.~:%|=-]+$/.test(value);
  if (!isToken && (SYNTAX.test(value) || (kind === "key" && standing !== "literal"))) return false;
  if (kind === "password") return isPassword(value, standing);
  if (/[^!-~]/.test(value)) return false;
  if (kind === "key") return value.length >= SHORTEST_KEY && looksRandom(value);
  if (standing === "loose") return value.length >= SHORTEST_LOOSE_TOKEN && looksRandom(value) && !isCode(value);
  if (value.length < SHORTEST_TOKEN) return false;
  const rest = value.replace(TECHNICAL, "");
  return (
    isUuid(value) || mayBeRandom(rest) || (/\d.*\d/.test(rest) && /^\w*[A-Za-z]\w*$/.test(rest) && !hasStockWord(rest))
  );
}
