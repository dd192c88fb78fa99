// What tuicast needs beside an agent. Each is used for real, since a native library can be present and still not load.
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { errorCode, inputError } from "@tuicast/base";
import { loadSqlite } from "@tuicast/bundle/sqlite";
import { probePty } from "@tuicast/recorder";
import { renderPng } from "@tuicast/render";
import { Emulator } from "@tuicast/terminal";
import { ffmpegRemedy, missingLibrary, sqliteRemedy } from "./remedies.ts";
import { failure, type Remedy, type Requirement } from "./requirement.ts";

type Found = Promise<Pick<Requirement, "detail" | "version">>;

interface Part extends Pick<Requirement, "name" | "required" | "neededFor"> {
  probe(): Found;
  remedy(): Remedy;
}

const FFMPEG_TIMEOUT_MS = 30_000;
const ENCODERS = { libx264: ".mp4", "libvpx-vp9": ".webm" };

async function probeSqlite(): Found {
  const database = new (await loadSqlite())(":memory:");
  const version = database.prepare("SELECT sqlite_version()").pluck().get() as string;
  database.close();
  return { detail: `${version}, through better-sqlite3`, version };
}

async function probeCanvas(): Found {
  const emulator = new Emulator({ cols: 2, rows: 1 });
  emulator.write("ok", 0);
  await renderPng(emulator.frame);
  return { detail: "text is drawn to a picture" };
}

async function probeFfmpeg(): Found {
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

const PARTS: Part[] = [
  {
    name: "pty",
    required: true,
    neededFor: "all recording",
    probe: () => probePty().then(() => ({ detail: "a program runs in a pseudo-terminal" })),
    remedy: () => (process.platform === "win32" ? { fix: "Install tuicast inside WSL" } : missingLibrary()),
  },
  {
    name: "sqlite",
    required: true,
    neededFor: "recording, importing and reshooting an agent that keeps a database, and for redacting that database",
    probe: probeSqlite,
    remedy: sqliteRemedy,
  },
  {
    name: "canvas",
    required: true,
    neededFor: "pictures, video and web pages",
    probe: probeCanvas,
    remedy: missingLibrary,
  },
  { name: "ffmpeg", required: false, neededFor: ".mp4 and .webm only", probe: probeFfmpeg, remedy: ffmpegRemedy },
];

export function checkParts(): Promise<Requirement[]> {
  return Promise.all(
    PARTS.map(async ({ probe, remedy, ...part }) => ({
      ...part,
      ...(await probe().then(
        (found) => ({ ok: true, ...found }),
        (error: unknown) => failure(error, remedy()),
      )),
    })),
  );
}
