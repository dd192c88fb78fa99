import { isUtf8 } from "node:buffer";
import { inputError } from "@tuicast/base";
import type { Visit } from "../secret.ts";
import { visitDocument } from "./json.ts";
import type { Layout } from "./layouts.ts";
import { visitBytes } from "./text.ts";

/**
 * Visits each line as a JSON document, and a torn line as text. A line with no secret keeps its bytes. Lines are decoded
 * one by one, since a killed writer can stop in the middle of a character.
 */
export function visitJsonLines(bytes: Buffer, member: string, visit: Visit, layout: Layout): Buffer {
  let number = 0;
  const visitInLine: Visit = (text, { part }, label) =>
    visit(text, { member, part: `line ${number}${part && `: ${part}`}` }, label);
  const asDocument: Visit = (text, place) => visitDocument(text, place, visitInLine, { layout });
  const lines = bytes.toString("latin1").split(/(\r?\n)/);
  const results = lines.map((text, index) => {
    const line = Buffer.from(text, "latin1");
    // Odd items are the line ends.
    if (index % 2) return line;
    number++;
    if (!isUtf8(line) && !/^\s*[[{]/.test(text)) throw inputError("damaged", `line ${number} is not text`);
    return visitBytes(line, { member, part: "" }, asDocument);
  });
  return Buffer.concat(results);
}
