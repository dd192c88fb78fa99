import { inputError, LIMITS } from "@tuicast/base";

const [QUOTE, COMMA, BACKSLASH] = [0x22, 0x2c, 0x5c];
const [OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = [0x5b, 0x5d, 0x7b, 0x7d];

/**
 * Refuses JSON that would exhaust the stack or the heap, before it is parsed. A limit on bytes is not enough, since
 * three bytes of `{},` take twenty times that in memory. Returns about how many values it has.
 */
export function checkJsonShape(text: string, place: string): number {
  return jsonShapeChecker(place)(text);
}

/** The same for one document that comes in pieces, none of which ends inside a string. */
export function jsonShapeChecker(place: string): (text: string) => number {
  let depth = 0;
  let values = 0;
  return (text) => {
    let inString = false;
    for (let at = 0; at < text.length; at++) {
      const char = text.charCodeAt(at);
      if (inString) {
        if (char === BACKSLASH) at++;
        else inString = char !== QUOTE;
      } else if (char === QUOTE) inString = true;
      else if (char === CLOSE_LIST || char === CLOSE_OBJECT) depth--;
      else if (char === COMMA || char === OPEN_LIST || char === OPEN_OBJECT) {
        if (char !== COMMA && ++depth > LIMITS.jsonDepth) {
          throw inputError("past-limit", `${place}: the JSON is nested past the limit of ${LIMITS.jsonDepth} levels`);
        }
        if (++values > LIMITS.jsonValues) {
          throw inputError(
            "past-limit",
            `${place}: the JSON is past the limit of ${LIMITS.jsonValues / 1e6} million values`,
          );
        }
      }
    }
    return values;
  };
}
