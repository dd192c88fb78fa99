import type { CastTheme } from "@tuicast/asciicast";

const PALETTE = Array.from({ length: 16 }, (_, index) => `4;${index}`);
const COLOR_REPLY = /\x1b\](1[01]|4;\d+);rgba?:([0-9a-f/]+)(?:\x07|\x1b\\)/gi;
/** Every terminal answers this one, and in order, so it marks the end of the answers. */
const ATTRIBUTES_REPLY = /\x1b\[\?[\d;]*c/;
const TIMEOUT_MS = 1000;

export interface HostAnswers {
  theme?: CastTheme;
  /** What the user typed meanwhile. */
  typed: Buffer;
}

function toHex(spec: string): string {
  const channels = spec.split("/").slice(0, 3);
  return `#${channels.map((digits) => digits.repeat(2).slice(0, 2).toLowerCase()).join("")}`;
}

function readAnswers(input: string): HostAnswers {
  const colors = new Map([...input.matchAll(COLOR_REPLY)].map(([, slot, spec = ""]) => [slot, toHex(spec)]));
  const [fg, bg] = [colors.get("10"), colors.get("11")];
  const palette = PALETTE.flatMap((slot) => colors.get(slot) ?? []);
  return {
    theme: fg && bg && palette.length === PALETTE.length ? { fg, bg, palette } : undefined,
    typed: Buffer.from(input.replace(COLOR_REPLY, "").replace(ATTRIBUTES_REPLY, ""), "latin1"),
  };
}

/** Asks the user's terminal, which must be in raw mode, for its colours. */
export function askForTheme(input: NodeJS.ReadStream, output: NodeJS.WriteStream): Promise<HostAnswers> {
  return new Promise((resolve) => {
    let received = "";
    const finish = (): void => {
      clearTimeout(timer);
      input.off("data", collect).pause();
      resolve(readAnswers(received));
    };
    const collect = (bytes: Buffer): void => {
      received += bytes.toString("latin1");
      if (ATTRIBUTES_REPLY.test(received)) finish();
    };
    const timer = setTimeout(finish, TIMEOUT_MS);
    input.on("data", collect).resume();
    output.write(`${["10", "11", ...PALETTE].map((slot) => `\x1b]${slot};?\x07`).join("")}\x1b[c`);
  });
}
