// Keys that their start gives away, whatever their length, where secretlint has no rule or a narrower one.

import { looksRandom, mayHoldKey } from "../randomness.ts";
import type { Span } from "./span.ts";

/** The start of a key that only names its provider, such as `ghp_`. */
const PUBLIC_PREFIX =
  /^(?:A[KS]IA|AIza|dapi|GOCSPX-|AGE-SECRET-KEY-|(?:[a-z]{2,6}|SG)[-_.](?:(?:ant|proj|svcacct|admin|live|test|pat|api|auth|client|or|v1|[a-z]{3,5}0\d)[-_])*)/;

const PREFIXES = [
  "(?:sk|xai|pplx|csk|nvapi|tvly|pypi|pul|key|pat|xkeysib|xsmtpsib|tskey|dckr|pa|fc|gl[a-z]{2,5}|xox[a-z]|xapp|sq0[a-z]{3}|PMAK|NR[AIR][A-Z])-",
  "(?:gh[pousr]|github_pat|gsk|hf|r8|npm|[sr]k|whsec|do[opr]_v1|shp[a-z]{2}|sntry[su]|sbp|nfp|f[om][12]|lin_api|ntn|secret|pcsk|lsv2|fw|re|phx|rubygems|rnd|gl[cs]a?|figd|dckr_pat|bkua|tfp|napi|cfut|vc[pik])_",
  "[a-z]{2,12}_(?:live|prod|secret|sk|pat|api|key|token|tkn|pw|oauth)_",
  String.raw`(?:SG|hv[sbr]|dp\.(?:pt|st|sa|ct)|sl|sk|AQ)\.`,
  "ATATT3|ATBB|ABSK|EAA(?=[A-Za-z\\d]{100})|AGE-SECRET-KEY-1|AKCp|dapi",
].join("|");

/** A picture's base64 has any short prefix in it by chance. */
const IN_BASE64 = /^(?=.*[A-Z].*[A-Z])[A-Za-z\d+/]{40}$/;

const key = (source: string): RegExp => new RegExp(String.raw`(?<![A-Za-z\d_])(?:${source})`, "g");
/** A full stop is part of a key only if a long run follows, since a sentence may end with one. */
const BODY = String.raw`[\w-]{2,}(?:(?:\.(?=[\w-]{12}|[\w-]{2,11}\.[\w-]{12})|[+/](?=[a-z_+/]{0,16}[A-Z\d]))[\w+-]*)*=*(?:(?<==)[\dA-F]{8})?`;

const SHAPES: [kind: string, pattern: RegExp][] = [
  ["Google key", key(String.raw`(?:AIza|GOCSPX-)[\w-]{20,}`)],
  ["Google token", key(String.raw`(?:ya29\.|1//0)${BODY}`)],
  ["JSON Web Token", key(String.raw`eyJ[\w-]{8,2000}=*(?:\.[\w-]*=*){1,3}\.[\w-]{8,}`)],
  ["Telegram token", key(String.raw`(?<=^|\D)(?:bot)?\d{8,10}:(?![\da-f]{32})[\w-]{34,36}(?![\w-])`)],
  ["Discord token", key(String.raw`[A-Za-z\d][\w-]{22,27}\.[\w-]{6}\.[\w-]{27,}`)],
  ["Azure key", key(String.raw`[\w~.-]{3}\dQ~[\w~.-]{30,40}`)],
  ["Terraform token", key(String.raw`\w{14}\.atlasv1\.[\w=-]{40,}`)],
  ["password hash", /\$(?:2[abxy]|argon2(?:id?|d)|apr1|[156y])\$[\w$./+=,]{20,}/g],
  ["API key", key(String.raw`SK[\da-f]{32}\b|[\da-f]{32}-us\d{1,2}\b|pat[A-Za-z\d]{14}\.[\da-f]{64}`)],
  ["API key", key(`(?<![a-z]-)(?!pk_)(?:${PREFIXES})${BODY}`)],
];

/** A generated key has a long run with no separator, or both letter cases. A branch named `sk-1234-fix-login` has neither. */
function isGenerated(body: string): boolean {
  const isDense = /[A-Za-z\d]{16}|^[\da-f-]{36}$/.test(body) || (/[a-z]/.test(body) && /[A-Z]/.test(body));
  return body.length >= 20 && isDense && looksRandom(body) && !/EXAMPLE|[xX]{8}/.test(body);
}

export function publicLengthOf(text: string): number {
  return PUBLIC_PREFIX.exec(text)?.[0].length ?? 0;
}

function publicLength(kind: string, text: string): number {
  if (kind !== "JSON Web Token") return /^(?:API|Google) key$/.test(kind) ? publicLengthOf(text) : 0;
  const header = text.slice(0, text.indexOf("."));
  return /^\{[ -~]*\}$/.test(String(Buffer.from(header, "base64url"))) ? header.length + 1 : 0;
}

function shapesIn(word: string, offset: number): Span[] {
  return SHAPES.filter(([, pattern]) => word.search(pattern) >= 0).flatMap(([kind, pattern]) =>
    [...word.matchAll(pattern)].flatMap(({ index, 0: found }) => {
      const span = {
        from: offset + index,
        to: offset + index + found.length,
        kind,
        publicLength: publicLength(kind, found),
      };
      const isKey =
        isGenerated(found.slice(span.publicLength)) && !IN_BASE64.test(word.slice(Math.max(0, index - 40), index));
      return isKey ? [span] : [];
    }),
  );
}

export function findShapes(text: string): Span[] {
  const words = [...text.matchAll(/(?<![!-~])[!-~]{22,}/g)];
  return words.flatMap(({ index, 0: word }) => (mayHoldKey(word) ? shapesIn(word, index) : []));
}
