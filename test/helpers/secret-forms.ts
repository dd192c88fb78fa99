import { readFileSync } from "node:fs";
import { noise } from "./secrets.ts";

const LOWER = "abcdefghijklmnopqrstuvwxyz";
const DIGITS = "0123456789";
const ALPHANUMERIC = `${LOWER.toUpperCase()}${LOWER}${DIGITS}`;
const HEX = `${DIGITS}abcdef`;
/** `{A32}` is 32 letters and digits, and so on. */
const ALPHABETS = {
  A: ALPHANUMERIC,
  B: `${ALPHANUMERIC}+/`,
  C: `${LOWER.toUpperCase()}234567`,
  H: HEX,
  L: LOWER,
  N: DIGITS,
  S: `${ALPHANUMERIC}!#$%&()*+,-./:;<=>?@[]^_{|}~`,
};
const WORDS = "marigold tangerine harpsichord lighthouse porcupine snowdrift waterfall blueberry".split(" ");

/** `{U}` is a UUID, `{P}` a plain word, and `{W}` a password as people choose them. */
function slotValue(type, length, seed) {
  const word = WORDS[noise(seed, 1, "01234567")];
  if (type === "P") return word;
  if (type === "W") return word[0].toUpperCase() + word.slice(1) + noise(seed, 2, DIGITS) + noise(seed, 1, "!#$");
  if (type === "U") return [8, 4, 4, 4, 12].map((count, part) => noise(`${seed} ${part}`, count, HEX)).join("-");
  return noise(seed, length, ALPHABETS[type]);
}

/** The forms in a file, each with its slots filled from the seed. */
export function formsIn(path, seed) {
  const forms = readFileSync(path, "utf8")
    .split("\n")
    .filter((line) => line && !line.startsWith("## "));
  return forms.map((form) => {
    const slots = [];
    const text = form.replace(/\{([ABCHLNS](?=\d)|[UPW])(\d*)\}/g, (_, type, length, at) => {
      slots.push(slotValue(type, Number(length), `${seed} ${form} ${at}`));
      return slots.at(-1);
    });
    return { form, slots, text: text.replaceAll("⏎", "\n").replaceAll("⇥", "\t") };
  });
}

/** Whether a text still has 8 characters of a slot, or the whole of a shorter one. */
export function survives({ slots }, text) {
  return slots.some((slot) => {
    const length = Math.min(8, slot.length);
    return Array.from(slot.slice(length - 1), (_, at) => slot.slice(at, at + length)).some((run) => text.includes(run));
  });
}
