// Bounds on the time and the memory that hostile output can cost.
import type { Terminal } from "@xterm/headless";
import { coreOf } from "./core.ts";

/** Far more than any title, colour request or status report needs. */
export const MAX_STRING_LENGTH = 2 ** 16;

/** xterm collects ten million characters of an OSC or DCS string, at some 35 bytes each. */
export function clampStrings(terminal: Terminal): void {
  const { _oscParser: osc, _dcsParser: dcs } = coreOf(terminal)._inputHandler._parser;
  const [start, hook] = [osc.start.bind(osc), dcs.hook.bind(dcs)];
  let room = 0;
  osc.start = () => {
    room = MAX_STRING_LENGTH;
    start();
  };
  dcs.hook = (id, params) => {
    room = MAX_STRING_LENGTH;
    hook(id, params);
  };
  for (const parser of [osc, dcs]) {
    const put = parser.put.bind(parser);
    parser.put = (data, from, to) => {
      room -= to - from;
      if (room >= 0) put(data, from, to);
      else parser.reset();
    };
  }
}

/** xterm loops over these counts however large. Past one screenful they change nothing more. */
export function clampCounts(terminal: Terminal): void {
  const clamp = (finals: string, limit: (count: number) => number): void => {
    for (const final of finals) {
      coreOf(terminal)._inputHandler._parser.registerCsiHandler({ final }, ({ params }) => {
        params[0] = Math.min(params[0] as number, limit(params[0] as number));
        return false;
      });
    }
  };
  clamp("LMST", () => terminal.rows);
  clamp("IZ", () => terminal.cols);
  clamp("b", (count) => terminal.cols * (terminal.rows + 1) + (count % terminal.cols));
}
