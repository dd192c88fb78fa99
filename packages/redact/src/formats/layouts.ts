// Which parts of a JSON document are its format's own words. Masking `completed` for a password that holds it would
// break a file. They are told by their path, such as `turns[].outcome`, since a tool's input can have any key.

export interface Layout {
  /** Whether the object at a path has the format's keys, as opposed to a tool's or a user's. */
  hasOwnKeys(path: string): boolean;
  isKeywordField(path: string, field: string): boolean;
}

const PLAIN_NAME = /^[A-Z]?[a-z]+(?:[-_A-Z][a-z]+){0,2}(?:ID)?$/;
const LONGEST_NAME = 20;

/** Only a short, plain word counts as a format's own, so a key in such a place is still masked. */
export function isName(text: string): boolean {
  return text.length <= LONGEST_NAME && PLAIN_NAME.test(text);
}

function layout(foreign: RegExp, keywords: RegExp): Layout {
  return {
    hasOwnKeys: (path) => !foreign.test(path),
    isKeywordField: (path, field) => keywords.test(`${path}.${field}`),
  };
}

const NO_PATH = /(?!)/;

export const NO_LAYOUT: Layout = layout(/^/, NO_PATH);
export const VERIFY_LAYOUT: Layout = layout(/./, NO_PATH);
export const UNPATCHED_LAYOUT: Layout = layout(NO_PATH, /^\.files\[\]\.change$/);
export const MANIFEST_LAYOUT: Layout = layout(/^\.scenario\.variant/, /^\.(?:ended|dialogs\[\]\.(?:kind|answer))$/);
export const RECORD_LAYOUT: Layout = layout(
  /\.parts\[\]\.(?:input|output)/,
  /^\.sessions\[\]\.turns\[\]\.(?:outcome|messages\[\]\.parts\[\]\.(?:type|status))$/,
);

/** Agents' formats agree on the outline: an envelope, a message, its parts, and a call's state. */
const NATIVE_ENVELOPE = String.raw`(?:\.(?:message|payload|info|item))*`;
const NATIVE_PART = String.raw`(?:\.(?:content|parts)\[\])?`;
const NATIVE_MESSAGE = new RegExp(`^${NATIVE_ENVELOPE}$`);
const NATIVE_BODY = new RegExp(String.raw`^${NATIVE_ENVELOPE}${NATIVE_PART}(?:\.state)?$`);
const NATIVE_TYPED = new RegExp(String.raw`^${NATIVE_ENVELOPE}${NATIVE_PART}(?:\.state)?\.(?:content\[\]|error)$`);
const NATIVE_FACTS = /\.(?:time|tokens(?:\.cache)?|usage|model|path|summary|native)$/;

/** `keywordFields` are the member's further fields that hold its format's own words. */
export function nativeLayout(keywordFields: readonly string[] = []): Layout {
  return {
    hasOwnKeys: (path) => NATIVE_BODY.test(path.replace(NATIVE_FACTS, "")) || NATIVE_TYPED.test(path),
    isKeywordField: (path, field) =>
      (NATIVE_MESSAGE.test(path) && /^(?:outcome|ended|kind|role|finish)$/.test(field)) ||
      (NATIVE_BODY.test(path) && (field === "type" || field === "status" || keywordFields.includes(field))) ||
      (NATIVE_TYPED.test(path) && field === "type"),
  };
}
