import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { LIMITS } from "@tuicast/base";
import { Player } from "@tuicast/player";
import { locateAll, openRecording, recordingOf } from "@tuicast/replay";
import { exportPage } from "@tuicast/viewer";
import { describe, expect, onTestFinished, test } from "vitest";
import { PackedFrames } from "../packages/viewer/src/packed-frames.ts";
import { pageDataOf } from "../packages/viewer/src/page-data.ts";
import { pageSource } from "../packages/viewer/src/page-source.ts";
import { castFile, ROOT, recordingPath, scratch, tuicast } from "./helpers/cli.ts";
import { contentOf, exportHtml } from "./helpers/page.ts";
import { sampleBundle } from "./helpers/sample-bundle.ts";
import { workedBundle } from "./helpers/worked-bundle.ts";

const BUGFIX = recordingPath("bugfix.tuicast");
const retries = [{ time: 12.5, attempt: 1, message: "unshown retry", wait: 0.2 }];
const dialogs = [{ time: 13, end: 13.5, kind: "question", text: "unshown dialog" }];
const sample = await sampleBundle({
  manifest: { retries, dialogs, ended: "failed", reason: "unshown reason", end: 17 },
});

describe("export to .html", () => {
  test("the page of a long OpenCode session is under 1 MB", async () => {
    expect(statSync(await exportHtml(recordingPath("opencode/v2-long.cast"))).size).toBeLessThan(1e6);
  });

  test("the page's script needs nothing of Node's, which would stop it from starting", () => {
    expect(readFileSync(join(ROOT, "dist/page/run/main.js"), "utf8").match(/"node:[^"]+"/g)).toBe(null);
  });

  test("says that the record is included, and --no-record leaves all of it out", async () => {
    const path = join(scratch(), "run.html");
    expect((await tuicast(["export", sample, "-o", path])).stderr).toContain("includes the agent's record");
    for (const word of ["one", "dialog", "retry", "reason"]) expect(contentOf(path)).toContain(`unshown ${word}`);
    expect((await tuicast(["export", sample, "-o", path, "--no-record"])).stderr).not.toContain("includes");
    expect(contentOf(path)).not.toMatch(/unshown|demo\/model/);
  });

  test("says all that it included, and --no-record leaves out the patch, verify, dialogs, retries and notes", async () => {
    const [bundle, path] = [await workedBundle(), join(scratch(), "run.html")];
    expect((await tuicast(["export", bundle, "-o", path])).stderr).toContain(
      "includes the agent's record, the changes to 3 files, the output of verify, 1 dialog, 1 retry and 1 note,",
    );
    for (const words of ["patched", "unshown failure", "unshown note", "build/out.js"])
      expect(contentOf(path)).toContain(words);
    const { stderr } = await tuicast(["export", bundle, "-o", path, "--no-record"]);
    expect(stderr).toBe(`warning: --no-record also leaves out the recording's 1 note\nWrote ${path}\n`);
    expect(contentOf(path)).not.toMatch(/unshown|patched|npm test|sum\.js|out\.js|What I did|verify failed/);
    expect(contentOf(await exportHtml(castFile("9x2", ["a", [2, "m", "note: hunter2"]]), "--no-record"))).not.toContain(
      "hunter2",
    );
  });

  test("calls no run a success whose verify failed, after an edit either, or may have", async () => {
    const verdictOf = async (bundle, ...flags) =>
      /"verdict":\{"text":"([^"]+)/.exec(contentOf(await exportHtml(bundle, ...flags)))?.[1];
    const failed = await workedBundle();
    expect(await verdictOf(await workedBundle({ verify: { passed: true, exitCode: 0 } }))).toBe("succeeded");
    expect(await verdictOf(failed, "--speed", "2")).toBe("verify failed");
    expect(await verdictOf(failed, "--select", "0..9")).toBe(undefined);
    expect(await verdictOf(await workedBundle({ verify: { passed: "no" } }))).toBe(undefined);
    expect(contentOf(await exportHtml(failed, "--replace", "patched=mended"))).not.toContain("patched<");
  });

  test("warns of a secret that only the patch or verify holds, unless they are left out", async () => {
    const secret = ["ghp", "8fK2mQ9xT4vB7nL1cR6wZ3hJ5yD0aS2gE9uP"].join("_");
    const patch = `--- a/a\n+++ b/a\n@@ -0,0 +1 @@\n+${secret}\n`;
    for (const bundle of [await workedBundle({ patch }), await workedBundle({ verify: { output: secret } })]) {
      const stderrOf = async (...flags) =>
        (await tuicast(["export", bundle, "-o", join(scratch(), "a.html"), ...flags])).stderr;
      expect(await stderrOf()).toContain("redact");
      expect(await stderrOf("--no-record")).not.toContain("redact");
    }
  });

  test("holds neither typed input, nor the header's command and environment, nor the file's folder", async () => {
    const cast = castFile("20x2", ["hi", [2, "i", "hunter2"]], { command: "hunter2", env: { KEY: "hunter2" } });
    expect(contentOf(await exportHtml(cast))).not.toMatch(/hunter2|tuicast-test/);
  });

  test("holds only the fields of the manifest that the page needs", async () => {
    const extra = { added: "hunter2" };
    const manifest = {
      agent: { name: "agent", version: "1", toolOutputGutter: "hunter2", ...extra },
      turns: [{ prompt: 1, start: 2, end: 7, ...extra }],
      dialogs: [{ time: 3, kind: "question", text: "which", ...extra }],
      retries: [{ ...retries[0], ...extra }],
      warnings: ["hunter2"],
    };
    const recording = await openRecording(sample);
    const data = await pageDataOf(recordingOf({ ...recording, manifest: { ...recording.manifest, ...manifest } }), {});
    expect(JSON.stringify(data)).toContain("which");
    expect(JSON.stringify(data)).not.toContain("hunter2");
  });

  test("holds each event's moment as `--at` finds it, with the record or without", async () => {
    const positions = ["dialog:1", "retry:1", "turn:2", "end", "error:1", "tool:2", "tool:4"];
    const placeOf = ({ time, frame }) => [time, frame.number];
    const expected = (await locateAll(await openRecording(BUGFIX), positions)).map(placeOf);
    const reached = async (count, ...flags) => {
      const html = readFileSync(await exportHtml(BUGFIX, ...flags), "utf8");
      const block = (name) => gunzipSync(Buffer.from(new RegExp(`id="data-${name}">([^<]+)`).exec(html)[1], "base64"));
      const player = new Player(pageSource(JSON.parse(block("run")), new PackedFrames(block("run-frames"))), {});
      return positions.slice(0, count).map((position) => {
        player.goTo(position);
        return placeOf(player.moment);
      });
    };
    expect(await reached(positions.length)).toEqual(expected);
    expect(await reached(4, "--no-record")).toEqual(expected.slice(0, 4));
  });

  test("refuses a flag of another format, which it would otherwise ignore", async () => {
    const path = join(scratch(), "run.html");
    const { status, stderr } = await tuicast(["export", sample, "-o", path, "--crop", "2x2"]);
    expect([status, stderr, existsSync(path)]).toEqual([
      2,
      "error: --crop is for .svg, .webp, .mp4 and .webm, not for .html. A page takes it with --embed\n",
      false,
    ]);
  });

  test("refuses more frames than a browser can hold", async () => {
    const { pageBytes } = LIMITS;
    onTestFinished(() => Object.assign(LIMITS, { pageBytes }));
    LIMITS.pageBytes = 2 ** 20;
    const updates = "\x1b[?2026h\ra\x1b[?2026l\x1b[?2026h\rb\x1b[?2026l".repeat(240);
    const path = join(scratch(), "run.html");
    await expect(exportPage(await openRecording(castFile("2x500", [updates])), path)).rejects.toMatchObject({
      code: "past-limit",
      message: expect.stringContaining("past the limit of 1 MiB for a web page"),
    });
    expect(existsSync(path)).toBe(false);
  });
});
