import { eastAsianWidth } from "get-east-asian-width";

// xterm's add-ons split joined emoji or misread their own tables, so this is the one width rule for recording and
// replay: East Asian Width for single characters, and two cells for every emoji cluster.

const Kind = { narrow: 1, wide: 2, mark: 3, narrowPicture: 4, widePicture: 5, regional: 6, skinTone: 7 } as const;

/** Which code points may still join the cluster, such as the second half of a flag. */
const Open = { marks: 0, keycap: 1, picture: 2, joiner: 3, flag: 4 } as const;

const ZERO_WIDTH_JOINER = 0x200d;
const EMOJI_PRESENTATION = 0xfe0f;
const SOFT_HYPHEN = 0xad;
/** Keeps endless combining marks from piling up in one cell. */
export const MAX_CLUSTER_LENGTH = 32;

const kinds = new Uint8Array(0x110000);

function classify(code: number): number {
  if (code >= 0x1f1e6 && code <= 0x1f1ff) return Kind.regional;
  if (code >= 0x1f3fb && code <= 0x1f3ff) return Kind.skinTone;
  const char = String.fromCodePoint(code);
  if (code !== SOFT_HYPHEN && /[\p{Mn}\p{Me}\p{Cf}\u1160-\u11ff\ud7b0-\ud7ff]/u.test(char)) return Kind.mark;
  const isWide = eastAsianWidth(code) === 2;
  if (/\p{Extended_Pictographic}/u.test(char)) return isWide ? Kind.widePicture : Kind.narrowPicture;
  return isWide ? Kind.wide : Kind.narrow;
}

function kindOf(code: number): number {
  kinds[code] ||= classify(code);
  return kinds[code] as number;
}

/** xterm's packed answer: our own state, the cluster's width, and whether this code point joins the one before. */
function pack(open: number, length: number, width: number): number {
  return (((length << 3) | open) << 3) | (width << 1) | (length > 0 ? 1 : 0);
}

function startCluster(kind: number): number {
  if (kind === Kind.regional) return pack(Open.flag, 0, 1);
  if (kind === Kind.narrowPicture) return pack(Open.picture, 0, 1);
  if (kind === Kind.widePicture || kind === Kind.skinTone) return pack(Open.picture, 0, 2);
  return pack(Open.marks, 0, kind === Kind.wide ? 2 : 1);
}

function charProperties(code: number, preceding: number): number {
  if (code < 0x7f) {
    const takesKeycap = (code >= 0x30 && code <= 0x39) || code === 0x23 || code === 0x2a;
    return pack(takesKeycap ? Open.keycap : Open.marks, 0, 1);
  }
  const kind = kindOf(code);
  const width = (preceding >> 1) & 3;
  const open = (preceding >> 3) & 7;
  const length = (preceding >> 6) + 1;
  if (length >= MAX_CLUSTER_LENGTH) return startCluster(kind);
  if (kind === Kind.mark) {
    // After an escape sequence there is no cluster to continue; width 0 makes xterm add it to the cell before.
    if (code === EMOJI_PRESENTATION && (open === Open.picture || open === Open.keycap)) return pack(open, length, 2);
    const joins = code === ZERO_WIDTH_JOINER && open === Open.picture;
    return pack(joins ? Open.joiner : open === Open.picture ? open : Open.marks, length, width);
  }
  if (kind === Kind.regional && open === Open.flag) return pack(Open.marks, length, 2);
  const isPicture = kind === Kind.narrowPicture || kind === Kind.widePicture;
  if ((kind === Kind.skinTone && open === Open.picture) || (isPicture && open === Open.joiner)) {
    return pack(Open.picture, length, 2);
  }
  return startCluster(kind);
}

export const widthProvider = {
  version: "tuicast",
  charProperties,
  wcwidth: (code: number): 0 | 1 | 2 => ((charProperties(code, 0) >> 1) & 3) as 0 | 1 | 2,
};

/** Splits printable text into what each cell would hold. */
export function splitIntoCells(text: string): { chars: string; width: number }[] {
  const cells: { chars: string; width: number }[] = [];
  let state = 0;
  for (const char of text) {
    state = charProperties(char.codePointAt(0) as number, state);
    const before = state & 1 ? cells.pop() : undefined;
    cells.push({ chars: (before?.chars ?? "") + char, width: (state >> 1) & 3 });
  }
  return cells;
}

/** How many columns printable text takes. */
export function textWidth(text: string): number {
  return splitIntoCells(text).reduce((sum, cell) => sum + cell.width, 0);
}
