import { copyFileSync, existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { frameText } from "@tuicast/terminal";
import { describe, expect, test } from "vitest";
import { check, exportResults, formatReport, openRecording } from "../dist/index.js";
import { PackedFrames } from "../packages/viewer/src/packed-frames.ts";
import { bundleFile, sessionOf, toolCall, turnOf } from "./helpers/bundle.ts";
import { castFile, recordingPath, scratch, scratchFile, tuicast } from "./helpers/cli.ts";
import { resultsIn } from "./helpers/page.ts";
import { githubKey, noise, tracesIn } from "./helpers/secrets.ts";

const RUBRIC = { name: "job", expect: [{ screen: "done" }, { never: "oops" }] };

/** Puts a run of `job` into a folder. Its name is its variant and repeat, such as `low.1`. */
async function addRun(folder, name, printed, { manifest, ...parts } = {}) {
  const [verbosity, repeat, model] = name.split(".");
  const scenario = { name: "job", variant: { verbosity, model }, repeat: Number(repeat) };
  const cast = castFile("80x6", [printed].flat());
  copyFileSync(
    await bundleFile(cast, { ...parts, manifest: { scenario, ...manifest } }),
    join(folder, `${name}.tuicast`),
  );
}

async function suiteOf(runs) {
  const folder = scratch();
  for (const [name, printed] of Object.entries(runs)) await addRun(folder, name, printed);
  return folder;
}

async function pageOf(report, options) {
  const path = join(scratch(), "results.html");
  return { path, written: await exportResults(report, path, options), ...resultsIn(path) };
}

const nameOf = ({ path }) => basename(path, ".tuicast");
const playable = ({ runs }) => runs.filter(({ block }) => block).map(nameOf);
const faultsOf = ({ variants }) => variants.flatMap(({ checks }) => checks.flatMap(({ faults }) => faults));

function screensIn(bytes) {
  const frames = new PackedFrames(new Uint8Array(bytes));
  return Array.from({ length: frames.length }, (_, number) => frameText(frames.frame(number)));
}

/** Frames are decoded, since their text is not stored as text. */
function everythingIn(path) {
  const { block } = resultsIn(path);
  const html = readFileSync(path, "utf8");
  const names = [...html.matchAll(/id="data-(results|stills|run-[\w-]+)"/g)].map(([, name]) => name);
  const texts = names.flatMap((name) => (/stills|frames/.test(name) ? screensIn(block(name)) : String(block(name))));
  return [html.replace(/<(script|style)\b.*?<\/\1>/gs, ""), ...texts].join("\n");
}

describe("the passing run beside a failure", () => {
  async function partnerIn(runs, earlier) {
    const baseline = earlier && (await suiteOf(earlier));
    const page = await pageOf(await check(await suiteOf({ "low.1.a": "busy", ...runs }), RUBRIC, { baseline }));
    const { partner } = faultsOf(page).find(({ run }) => nameOf(page.runs[run]) === "low.1.a");
    return partner && [nameOf(page.runs[partner.run]), partner.relation];
  }
  const OTHERS = { "high.1.b": "done", "medium.1.a": "done" };

  test("is of the same variant, else of the baseline, else of the nearest variant, else there is none", async () => {
    const earlier = { "low.7.a": "done" };
    expect(await partnerIn({ ...OTHERS, "low.2.a": "oops done", "low.3.a": "done" }, earlier)).toEqual([
      "low.3.a",
      "a passing run of the same variant",
    ]);
    expect(await partnerIn(OTHERS, earlier)).toEqual(["low.7.a", "a passing run of the baseline"]);
    expect(await partnerIn(OTHERS)).toEqual(["medium.1.a", "a passing run of job verbosity=medium model=a"]);
    expect(await partnerIn({ "low.2.a": "busy" })).toBeUndefined();
  });

  test("may have failed another check", async () => {
    expect(await partnerIn({ "low.2.a": "oops done" })).toEqual([
      "low.2.a",
      "a run of the same variant that passed this check",
    ]);
  });
});

test("the grid has what is new, removed and better, and how the figures moved, in the text report's words", async () => {
  const spent = (calls) => ({ sessions: [sessionOf([turnOf("go", Array(calls).fill(toolCall("read")))])] });
  const [old, now] = [await suiteOf({ "high.1": "done" }), await suiteOf({ "medium.1": "done" })];
  await addRun(old, "low.1", "busy", spent(2));
  await addRun(now, "low.1", ["", "done"], spent(3));
  const before = await check(old, { name: "job", expect: [{ screen: "done" }, { ever: "gone" }] });
  const report = await check(now, RUBRIC, { baseline: scratchFile("report.json", JSON.stringify(before)) });
  const { headline, variants, figures } = await pageOf(report);
  expect(headline).toBe("All 2 runs passed, 1 check better than the baseline");
  const changes = variants.map(({ keys, change, checks }) => [keys.verbosity, change, checks.map((one) => one.change)]);
  expect(changes).toEqual([
    ["low", "better", ["better", "new", "removed"]],
    ["medium", "new", ["new", "new"]],
    ["high", "removed", []],
  ]);
  expect(variants[0].checks.map(({ bothRates }) => bothRates)).toEqual(["0/1 → 1/1", "", "was 0/1"]);
  expect(figures).toEqual(variants[0].figures);
  expect(figures.at(-1)).toEqual({ name: "tool calls", before: "2", after: "3", share: "+50%" });
  expect(formatReport(report)).toContain("tool calls 2 → 3 (+50%)");
});

test("at the size limit, a failure of each kind and its partner stay, and the rest is named as left out", async () => {
  const bulky = (seed, last) => [
    ...Array.from({ length: 60 }, (_, line) => `${noise(`${seed} ${line}`, 395, "abcdefgh ijklmnop")}\r\n`),
    last,
  ];
  const endings = { "low.1": "done", "low.2": "busy", "low.3": "busy", "low.4": "done", "low.5": "oops done" };
  const folder = await suiteOf(
    Object.fromEntries(Object.entries(endings).map(([run, last]) => [run, bulky(run, last)])),
  );
  const whole = await pageOf(await check(folder, RUBRIC));
  expect([playable(whole), whole.leftOut]).toEqual([Object.keys(endings), []]);

  const [path, limit] = [join(scratch(), "small.html"), whole.written.bytes - 25_000];
  const flags = ["--rubric", scratchFile("job.json", JSON.stringify(RUBRIC)), "--html", path];
  const { status, stderr } = await tuicast(["check", folder, ...flags, "--html-max-size", `${limit}B`]);
  const page = resultsIn(path);
  expect([status, playable(page)]).toEqual([1, ["low.1", "low.2", "low.5"]]);
  expect(statSync(path).size).toBeLessThanOrEqual(limit);
  expect(page.leftOut).toEqual([
    expect.stringMatching(/^2 of 5 runs cannot be played.*kB: 1 that failed, 1 that passed/),
  ]);
  expect(stderr).toContain(page.leftOut[0]);
  expect(faultsOf(page).map(({ screen }) => screen.still.frame)).toHaveLength(3);

  const tiny = await tuicast(["check", folder, ...flags, "--html-max-size", "1kB"]);
  expect(tiny.stderr).toMatch(/5 of 5 runs cannot.*\n.*2 screens are not shown.*\n.*even with no run in it/);
});

describe("secrets", () => {
  const key = githubKey();
  const [own, revealed] = [noise("env", 24), noise("revealed", 24)];
  const rubric = () =>
    scratchFile("job.json", JSON.stringify({ ...RUBRIC, env: { SERVICE_TOKEN: own }, expect: [{ never: "oops" }] }));

  test("are masked in the words, the screens, the frames and the records, whichever run gave them away", async () => {
    const [folder, old] = [scratch(), scratch()];
    const sessions = [sessionOf([turnOf(`use ${own}`, [toolCall("shell", { output: `${key.key} ${revealed}` })])])];
    await addRun(folder, "low.1", [`${key.key}\r\n`, `${own} ${revealed}\r\n`, "oops\r\n", "\x1b[2J"], { sessions });
    // The last run to be packed is the only one that says what this value is.
    await addRun(folder, "medium.1", `DB_PASSWORD=${revealed}`);
    await addRun(old, "low.1", `${own} ${githubKey(7).key}`);
    const path = join(scratch(), "results.html");
    const { stdout } = await tuicast(["check", folder, "--rubric", rubric(), "--baseline", old, "--html", path]);
    const [page, all] = [resultsIn(path), everythingIn(path)];
    expect(playable(page)).toEqual(["low.1", "medium.1", "low.1"]);
    expect([key.body, githubKey(7).body, own, revealed].flatMap((secret) => tracesIn(all, secret))).toEqual([]);
    const masked = `ghp_${"*".repeat(36)}\n${"*".repeat(24)} ${"*".repeat(24)}\noops`;
    expect(screensIn(page.block("stills"))).toEqual([masked]);
    expect(screensIn(page.block(`${page.runs[0].block}-frames`))).toContain(masked);
    expect(all).toContain(`use ${"*".repeat(24)}`);
    // Masks can join two frames into one, so the moment is given by its time.
    expect(faultsOf(page)[0].at).toBe("3.000000");
    expect(tracesIn(stdout, own)).toEqual([]);
  });

  test("that cannot be masked keep their run out of the page", async () => {
    const folder = await suiteOf({ "low.1": `${key.key} oops`, "low.2": "fine" });
    const path = join(scratch(), "results.html");
    const env = { TMPDIR: join(folder, "absent") };
    const { status, stderr } = await tuicast(["check", folder, "--rubric", rubric(), "--html", path], { env });
    const page = resultsIn(path);
    expect([status, playable(page), page.runs[0].absence]).toEqual([1, ["low.2"], "it cannot be masked"]);
    expect(stderr).toMatch(/low\.1\.tuicast cannot be masked/);
    expect(tracesIn(everythingIn(path), key.body)).toEqual([]);
  });
});

test("a bundle that is damaged, empty, cut short or gone since it was graded costs the page nothing else", async () => {
  const folder = await suiteOf({ "low.1": "done", "low.2": [], "low.3": "busy" });
  await addRun(folder, "low.4", "waiting", { manifest: { ended: "timeout" } });
  writeFileSync(join(folder, "broken.tuicast"), "PK broken");
  const report = await check(folder, RUBRIC);
  writeFileSync(join(folder, "low.3.tuicast"), "");
  const page = await pageOf(report);
  expect([page.headline, playable(page)]).toEqual(["2 of 5 runs failed, 2 errors", ["low.1", "low.2", "low.4"]]);
  expect(page.leftOut).toEqual([expect.stringMatching(/low\.3\.tuicast cannot be read \(/)]);
  expect(faultsOf(page).map(({ screen }) => screen.text ?? "drawn")).toEqual(["(the screen is empty)", "drawn"]);
  expect(page.errors.map(({ cause, faults: [{ partner }] }) => [cause, partner?.relation])).toEqual([
    [expect.stringContaining("cut short (timeout)"), "a passing run of the same variant"],
    [expect.stringContaining("broken.tuicast"), undefined],
  ]);
});

test("standard input, an open recording and a report that was read from JSON all give a page", async () => {
  const cast = castFile("40x4", ["busy"]);
  const path = join(scratch(), "results.html");
  const flags = ["--rubric", scratchFile("job.json", JSON.stringify(RUBRIC)), "--html", path];
  await tuicast(["check", "-", ...flags], { input: readFileSync(cast) });
  expect(playable(resultsIn(path))).toEqual(["standard input"]);
  expect(playable(await pageOf(await check({ ...(await openRecording(cast)), name: "mine" }, RUBRIC)))).toEqual([
    "mine",
  ]);
  const stored = await pageOf(JSON.parse(JSON.stringify(await check(cast, RUBRIC))));
  expect([playable(stored), faultsOf(stored)[0].screen.text]).toEqual([["test.cast"], "busy"]);
});

test("a path that will not do is refused before anything runs, and no recording is replaced", async () => {
  const cwd = scratch();
  copyFileSync(recordingPath("sum-low.tuicast"), join(cwd, "run.html"));
  mkdirSync(join(cwd, "folder.html"));
  writeFileSync(join(cwd, "job.json"), JSON.stringify(RUBRIC));
  for (const [flags, cause] of [
    [["--html", "run.html"], "it holds a recording"],
    [["--html", "new.tuicast"], "the name of a recording"],
    [["--html", "folder.html"], "not a regular file"],
    [["--html", "out"], "ends in .html"],
    [["--html-max-size", "1MB"], "is for --html"],
  ]) {
    const { status, stderr } = await tuicast(["run", "job.json", "-o", "out", ...flags, "--", "true"], { cwd });
    expect([status, stderr]).toEqual([2, expect.stringContaining(cause)]);
  }
  expect(existsSync(join(cwd, "out"))).toBe(false);
  expect(readFileSync(join(cwd, "run.html"))).toEqual(readFileSync(recordingPath("sum-low.tuicast")));
});
