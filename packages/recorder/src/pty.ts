// The only file that touches node-pty's private fields. The version is pinned exactly, and tests cover each field.
import { accessSync, closeSync, constants, openSync, readSync, writeSync } from "node:fs";
import { createRequire } from "node:module";
import { constants as osConstants } from "node:os";
import { dirname, join } from "node:path";
import type { Readable } from "node:stream";
import { briefCauseOf, causeOf, errorCode, inputError, type Size, type Warn } from "@tuicast/base";
import type { Manifest } from "@tuicast/bundle";
import type { IPty } from "node-pty";
import { LineLimit } from "./line-limit.ts";

export type Exit = NonNullable<Manifest["exit"]>;

export interface Launch {
  command: string[];
  cwd: string;
  env: Record<string, string>;
  /** Whether the terminal starts with echo on. A shell needs it; a TUI would show early answers to its queries. */
  echo: boolean;
}

type RawPty = IPty & { fd: number; ptsName: string; _socket: Readable };

const WRITE_RETRY_MS = 2;
/** More than a pty can hold; a process that is still writing must not keep the drain going. */
const MAX_DRAIN_BYTES = 2 ** 20;

/** On macOS node-pty starts programs through a helper, which some installers unpack without its execute bit. */
function checkSpawnHelper(): void {
  const root = dirname(createRequire(import.meta.url).resolve("node-pty/package.json"));
  const helper = join(root, "prebuilds", `${process.platform}-${process.arch}`, "spawn-helper");
  try {
    accessSync(helper, constants.X_OK);
  } catch (error) {
    if (errorCode(error) === "EACCES")
      throw inputError("missing-dependency", `${helper} is not executable. Run chmod +x on it`);
  }
}

export async function loadPty(): Promise<typeof import("node-pty")> {
  if (process.platform === "win32")
    throw inputError("unsupported", "recording needs Linux or macOS. On Windows, use WSL");
  const library = await import("node-pty").catch((error: unknown) => {
    throw inputError("missing-dependency", `recording needs node-pty, which did not load: ${briefCauseOf(error)}`, {
      advice: "Install tuicast again",
    });
  });
  checkSpawnHelper();
  return library;
}

function exitOf({ exitCode, signal }: { exitCode: number; signal?: number }): Exit {
  if (!signal) return { status: exitCode };
  const name = Object.entries(osConstants.signals).find(([, number]) => number === signal)?.[0];
  return { status: 128 + signal, signal: name ?? `signal ${signal}` };
}

export function describeExit({ status, signal }: Exit): string {
  return signal ? `was killed by ${signal}` : `exited with status ${status}`;
}

/** A program in a pseudo-terminal, of which no byte of output is lost. */
export class Pty {
  readonly exited: Promise<Exit>;
  private readonly pty: RawPty;
  private readonly unsent: Buffer[] = [];
  private readonly lineLimit: LineLimit;
  /** The program's end of the terminal, until the program has exited. */
  private programEnd: number | undefined;
  private isReady = false;
  private isOpen = true;

  constructor(
    library: typeof import("node-pty"),
    { command, cwd, env, echo }: Launch,
    { cols, rows }: Size,
    private readonly onData: (bytes: Buffer) => void,
    warn: Warn = () => {},
  ) {
    this.lineLimit = new LineLimit(warn);
    // The NUL says that the terminal is set up; input waits for it.
    const setUp = `command -p stty ${echo ? "" : "-echo "}iutf8 2>/dev/null; printf '\\0'; exec "$@"`;
    try {
      const options = { cols, rows, cwd, env, name: env.TERM, encoding: null };
      this.pty = library.spawn("/bin/sh", ["-c", setUp, "sh", ...command], options) as RawPty;
    } catch (error) {
      throw inputError("program-failed", `cannot open a pseudo-terminal: ${causeOf(error)}`);
    }
    // Without an encoding it gives bytes, whatever its types say.
    this.pty.onData((bytes) => this.receive(bytes as unknown as Buffer));
    this.holdOpenUntilExit();
    this.drainBeforeClosing();
    this.exited = new Promise((resolve) => this.pty.onExit((exit) => resolve(exitOf(exit))));
  }

  get pid(): number {
    return this.pty.pid;
  }

  write(data: string | Buffer): void {
    if (this.isOpen && this.unsent.push(Buffer.from(data)) === 1) this.flush();
  }

  resize({ cols, rows }: Size): void {
    if (this.isOpen) this.pty.resize(cols, rows);
  }

  private receive(bytes: Buffer): void {
    const signal = this.isReady ? -1 : bytes.indexOf(0);
    const output = signal < 0 ? bytes : Buffer.concat([bytes.subarray(0, signal), bytes.subarray(signal + 1)]);
    if (signal >= 0) {
      this.isReady = true;
      this.flush();
    }
    if (output.length) this.onData(output);
  }

  /** node-pty's own writer goes through the thread pool, and spins while the program is not reading. */
  private flush(): void {
    for (let next = this.unsent[0]; next && this.isReady && this.isOpen; next = this.unsent[0]) {
      try {
        const written = writeSync(this.pty.fd, next);
        if (this.programEnd !== undefined) this.lineLimit.follow(next.subarray(0, written), this.programEnd);
        if (written === next.length) this.unsent.shift();
        else this.unsent[0] = next.subarray(written);
      } catch (error) {
        if (errorCode(error) === "EAGAIN") setTimeout(() => this.flush(), WRITE_RETRY_MS);
        else this.unsent.length = 0;
        return;
      }
    }
  }

  /** node-pty hangs up as soon as nobody has the terminal open, which kills a program that closed it to work on. */
  private holdOpenUntilExit(): void {
    try {
      this.programEnd = openSync(this.pty.ptsName, constants.O_RDONLY | constants.O_NOCTTY);
    } catch {
      return; // The program has gone already.
    }
    const release = (): void => {
      if (this.programEnd !== undefined) closeSync(this.programEnd);
      this.programEnd = undefined;
    };
    // node-pty sets this field at the exit, but tells of the exit only once the terminal has closed, or 200 ms later.
    Object.defineProperty(this.pty, "_boundClose", { set: release });
    this.pty.onExit(release);
  }

  /** When the program exits, node-pty closes the stream with up to a buffer's worth of output still unread. */
  private drainBeforeClosing(): void {
    const socket = this.pty._socket;
    const destroy = socket.destroy.bind(socket);
    socket.destroy = (error?: Error): Readable => {
      if (this.isOpen) {
        this.isOpen = false;
        // What the stream has buffered comes first, and reading it passes it to `onData`.
        while (socket.read() !== null);
        this.readRest();
      }
      return destroy(error);
    };
  }

  private readRest(): void {
    for (let total = 0, length = 1; length > 0 && total < MAX_DRAIN_BYTES; total += length) {
      const bytes = Buffer.alloc(65536);
      try {
        length = readSync(this.pty.fd, bytes);
      } catch {
        return; // EIO or EAGAIN: there is no more.
      }
      if (length) this.receive(bytes.subarray(0, length));
    }
  }
}

/** Proves that a program can be started in a pseudo-terminal. */
export async function probePty(): Promise<void> {
  const launch = { command: ["/bin/sh", "-c", "test -t 0"], cwd: "/", env: {}, echo: false };
  const { status } = await new Pty(await loadPty(), launch, { cols: 80, rows: 24 }, () => {}).exited;
  if (status !== 0)
    throw inputError("program-failed", `a test program in a pseudo-terminal exited with status ${status}`);
}
