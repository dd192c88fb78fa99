import { execFile } from "node:child_process";
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { type Adapter, AGENTS, adapterNamed } from "@tuicast/agents";
import { causeOf, errorCode, InputError, inputError, shellQuote, VERSION } from "@tuicast/base";
import { loadSqlite } from "@tuicast/bundle/sqlite";
import { probePty } from "@tuicast/recorder";
import { renderPng } from "@tuicast/render";
import { Emulator } from "@tuicast/terminal";
import { type AgentOptions, executableOf } from "./agent-options.ts";

/** Which agents `doctor` looks at. */
export interface DoctorOptions extends Omit<AgentOptions, `${string}Args`> {
  /** The one agent to look at, and to require. Without it, all are looked at and the default one is required. */
  agent?: string;
}

/** What `doctor` found, as `tuicast doctor --json` prints it. */
export interface Diagnosis {
  /** Whether all that is required is there. */
  ok: boolean;
  /** The version of tuicast. */
  tuicast: string;
  /** The version of Node.js. */
  node: string;
  /** The operating system and the processor, such as `linux-x64`. */
  platform: string;
  /** Each thing that was tried, with its `name`, whether it is `ok`, and if it is not, the `fix`. */
  checks: Requirement[];
}

/** One line of `doctor`. */
export interface Requirement {
  name: string;
  ok: boolean;
  /** Whether `doctor` fails without it. */
  required: boolean;
  neededFor: string;
  /** What was found, or what went wrong. */
  detail: string;
  version?: string;
  path?: string;
  /** Set for an agent. */
  isAgent?: boolean;
  /** Why it may not work, although it is ok. */
  warning?: string;
  /** What to do, if it is not ok. */
  fix?: string;
}

interface Check extends Pick<Requirement, "name" | "required" | "neededFor" | "isAgent" | "fix"> {
  /** Uses the thing for real, and throws if that fails. */
  probe(): Promise<Pick<Requirement, "detail" | "version" | "path" | "warning">>;
}

const FFMPEG_TIMEOUT_MS = 30_000;
const ENCODERS = { libx264: ".mp4", "libvpx-vp9": ".webm" };

async function probeSqlite(): ReturnType<Check["probe"]> {
  const database = new (await loadSqlite())(":memory:");
  const version = database.prepare("SELECT sqlite_version()").pluck().get() as string;
  database.close();
  return { detail: `${version}, through better-sqlite3`, version };
}

async function probeFfmpeg(): ReturnType<Check["probe"]> {
  const { stdout, stderr } = await promisify(execFile)("ffmpeg", ["-encoders"], { timeout: FFMPEG_TIMEOUT_MS }).catch(
    (error: unknown) =>
      Promise.reject(
        errorCode(error) === "ENOENT" ? inputError("missing-dependency", "there is no ffmpeg on PATH") : error,
      ),
  );
  const version = /version (\S+)/.exec(stderr)?.[1];
  const lacking = Object.entries(ENCODERS).find(([encoder]) => !stdout.includes(` ${encoder} `));
  if (lacking)
    throw inputError("missing-dependency", `this ffmpeg has no ${lacking[0]} encoder, which ${lacking[1]} needs`);
  return { detail: version ?? "found", version };
}

function warningOfVersion({ title, testedVersions }: Adapter, version: string): string | undefined {
  if (!testedVersions || testedVersions.includes(version)) return undefined;
  const tested = `tuicast was tested with ${title} ${testedVersions.join(" and ")}`;
  return `${tested}. If this version shows or stores a run differently, recording may fail or miss something`;
}

function agentCheck(adapter: Adapter, required: boolean, options: DoctorOptions): Check {
  const { bin } = executableOf(adapter.name, options);
  return {
    name: adapter.name,
    required,
    isAgent: true,
    neededFor: `recording ${adapter.title}${adapter.restore ? ", and reshoot" : ""}`,
    fix: adapter.installAdvice,
    async probe() {
      const { path, version, remark, sealedFault } = await adapter.find(bin, process.env);
      if (sealedFault) throw inputError("program-failed", sealedFault);
      const detail = `${version} at ${path}${remark ? ` (${remark})` : ""}`;
      return { detail, version, path, warning: warningOfVersion(adapter, version) };
    },
  };
}

function checksFor(options: DoctorOptions): Check[] {
  const home = shellQuote(dirname(dirname(fileURLToPath(import.meta.url))));
  const reinstall = "Install tuicast again on this machine, without --omit=optional";
  const [main, ...others] = options.agent === undefined ? AGENTS : [adapterNamed(options.agent, "--agent")];
  return [
    agentCheck(main, true, options),
    {
      name: "pty",
      required: true,
      neededFor: "all recording",
      fix: process.platform === "win32" ? "Install tuicast inside WSL" : reinstall,
      probe: () => probePty().then(() => ({ detail: "a program runs in a pseudo-terminal" })),
    },
    {
      name: "sqlite",
      required: true,
      neededFor:
        "an agent that keeps its record in SQLite: recording it, reshoot, and keeping session.db in a redacted bundle",
      fix: `After a change of Node.js, run \`npm rebuild better-sqlite3\` in ${home}. Otherwise install python3, make and a C++ compiler, then tuicast again`,
      probe: probeSqlite,
    },
    {
      name: "canvas",
      required: true,
      neededFor: "PNG, GIF and video",
      fix: reinstall,
      async probe() {
        const emulator = new Emulator({ cols: 2, rows: 1 });
        emulator.write("ok", 0);
        await renderPng(emulator.frame);
        return { detail: "text is drawn to a picture" };
      },
    },
    {
      name: "ffmpeg",
      required: false,
      neededFor: ".mp4 and .webm only",
      fix: "Install it with `brew install ffmpeg` or `apt install ffmpeg`",
      probe: probeFfmpeg,
    },
    // These come last, so that a program which reads the list by position finds the others where they always are.
    ...others.map((adapter) => agentCheck(adapter, false, { ...options, agentBin: undefined })),
  ];
}

function checkAll(options: DoctorOptions): Promise<Requirement[]> {
  return Promise.all(
    checksFor(options).map(({ probe, fix, ...check }) =>
      probe().then(
        (found) => ({ ...check, ok: true, ...found }),
        (error: unknown) => {
          // `fix` takes the place of an error's own advice.
          const detail = (error instanceof InputError ? error.reason : causeOf(error)).split("\n")[0] as string;
          return { ...check, ok: false, detail, fix };
        },
      ),
    ),
  );
}

/** Tries out each thing that tuicast needs, as `tuicast doctor` does. */
export async function doctor(options: DoctorOptions = {}): Promise<Diagnosis> {
  const checks = await checkAll(options);
  const ok = checks.every((check) => check.ok || !check.required);
  return { ok, tuicast: VERSION, node: process.versions.node, platform: `${process.platform}-${process.arch}`, checks };
}
