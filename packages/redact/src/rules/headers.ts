// Headers that hold a list of pairs, in which a value is a credential whatever its own name.

import { isSecretValue } from "./judge.ts";
import type { Span } from "./span.ts";

const HEADER =
  /(?:(cookies?)|authorization|_headers)[\\"':=, “]{1,8}(?:Digest |AWS4\S+ |Signature )?(?=[\w.-]+=[^=\s])/gi;
const PAIR = /([\w.-]{1,80})=\\?"?([^\s;,"'\\]{12,})/g;
/** A cookie's attributes, analytics, and the public parts of a signed request. */
const HARMLESS = /^(?:_g[ai]|_fbp|(?:path|domain|c?nonce|opaque|credential|keyid|id|uri)$)/i;
const LONGEST_HEADER = 8192;

export function findInHeaders(text: string): Span[] {
  const spans: Span[] = [];
  let end = 0;
  for (const { index, 0: name, 1: cookie } of text.matchAll(HEADER)) {
    if (index < end) continue;
    const start = index + name.length;
    const header = text.slice(start, start + LONGEST_HEADER).split(/\n| {2}/, 1)[0] as string;
    end = start + header.length;
    for (const { index: at, 0: pair, 1: key = "", 2: value = "" } of header.matchAll(PAIR)) {
      if (HARMLESS.test(key) || !isSecretValue(value, "token", "loose")) continue;
      const to = start + at + pair.length;
      spans.push({
        from: to - value.length,
        to,
        kind: cookie ? "cookie" : "authorization header",
        contextFrom: start + at,
      });
    }
  }
  return spans;
}
