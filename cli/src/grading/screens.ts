import { safeLine, safeText, writeWholeFile } from "@tuicast/base";
import { type Evidence, type RunResult, screenCaption } from "@tuicast/grade";
import type { Recording } from "@tuicast/replay";

/** Matches what `saveScreens` adds to a stem. */
export const SCREEN_SUFFIX = /^\.(check-\d+|error)\.at-[\d.]+s\.(png|txt)$/;

/** Leaves the screen of each failure as text and as a picture, named by its check and the time of its frame. */
export async function saveScreens(run: RunResult, recording: Recording, stem: string): Promise<void> {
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
