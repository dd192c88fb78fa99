import { describe } from "vitest";
import { testAdapter } from "../kit/test/conformance.ts";

const ANSWER_EACH_LINE = 'printf "> "; for answer; do read -r line; printf "%s\\n> " "$answer"; done; read -r line';

describe.concurrent("a plain program", () =>
  testAdapter({
    prepare: ({ script, ...scenario }) => ({
      scenario,
      args: ["--", "sh", "-c", ANSWER_EACH_LINE, "sh", ...script.map(({ text }) => text)],
    }),
  }));
