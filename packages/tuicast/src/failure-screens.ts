import { readdir, rm } from "node:fs/promises";
import { basename, extname, join } from "node:path";
import { safeLine, safeText, writeWholeFile } from "@tuicast/base";
import { type Evidence, type RunResult, screenCaption } from "@tuicast/grade";
import type { Recording } from "@tuicast/replay";

/** Matches what `saveScreens` adds to a stem. */
const SCREEN_SUFFIX = /^\.(check-\d+|error)\.at-[\d.]+s\.(png|txt)$/;

/** Leaves the screen of each failure as text and as a picture, named by its check and the time of its frame. */
async function saveScreens(run: RunResult, recording: Recording, stem: string): Promise<void> {
  const save = async (screen: Evidence | undefined, label: string, title: string): Promise<void> => {
    if (!screen) return;
    const { renderPng } = await import("@tuicast/render");
    const path = `${stem}.${label}.at-${Number(screen.time.toFixed(2))}s`;
    const caption = `${safeLine(title, 70)} · ${screenCaption(screen)}`;
    await writeWholeFile(`${path}.txt`, `${safeText(screen.text)}\n`);
    await writeWholeFile(`${path}.png`, await renderPng(screen.image, { recording, window: true, title: caption }));
    screen.png = `${path}.png`;
  };
  await save(run.screen, "error", `cut short (${run.errorKind})`);
  if (run.status !== "failed") return;
  for (const { screen, number, title } of run.checks) await save(screen, `check-${number}`, title);
}

/** Saves screens into `folder`, if there is one, under the names of their bundles. Two of those may be the same. */
export function screenSaver(folder: string | undefined): (run: RunResult, recording: Recording) => Promise<void> {
  const uses = new Map<string, number>();
  return async (run, recording) => {
    if (folder === undefined) return;
    const name = basename(run.path, extname(run.path));
    const use = (uses.get(name) ?? 0) + 1;
    uses.set(name, use);
    await saveScreens(run, recording, join(folder, use === 1 ? name : `${name}~${use}`));
  };
}

/** Saves a suite's screens beside their bundle. Pictures of an earlier attempt would pass for failures of this one. */
export async function replaceScreens(folder: string, run: RunResult, recording: Recording): Promise<void> {
  const stem = run.path.replace(/\.tuicast$/, "");
  for (const file of (await readdir(folder)).map((name) => join(folder, name))) {
    if (file.startsWith(stem) && SCREEN_SUFFIX.test(file.slice(stem.length))) await rm(file, { force: true });
  }
  await saveScreens(run, recording, stem);
}
