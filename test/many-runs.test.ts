import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { castFile, json, output, scratch, tuicast } from "./helpers/cli.ts";
import { goodAndBad, madeRun } from "./helpers/made-run.ts";
import { contentOf } from "./helpers/page.ts";
import { expectOnlyOwnSequences, KEY, mouse, NOISY, scrubbingInPty } from "./helpers/scrubber.ts";
import { githubKey } from "./helpers/secrets.ts";

const [good, bad] = await goodAndBad({ output: `FAIL: 2 + 2${NOISY}` });
const variant = { scenario: { name: "sum", variant: { verbosity: `low\x1b[31m` } }, ended: "timeout" };

/** A folder `runs` with its report, beside a rubric. */
async function suite() {
  const cwd = scratch();
  const files = { "good.tuicast": good, "run.10.tuicast": bad, "sub/good.tuicast": await madeRun([{}]) };
  for (const [name, path] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, "runs", name)), { recursive: true });
    copyFileSync(path, join(cwd, "runs", name));
  }
  writeFileSync(join(cwd, "rubric.yaml"), "expect: [answer: fixed]");
  const { stdout } = await tuicast(["check", "runs", "--rubric", "rubric.yaml", "--json"], { cwd });
  writeFileSync(join(cwd, "runs/report.json"), stdout);
  writeFileSync(join(cwd, "runs/broken.tuicast"), "junk");
  copyFileSync(await madeRun([{}], { manifest: variant }), join(cwd, "runs/run.9.tuicast"));
  return cwd;
}

describe("info", () => {
  test("of a folder is a table, with the report's verdicts, and an unreadable file hides no other", async () => {
    const { status, stdout, stderr } = await tuicast(["info", "runs"], { cwd: await suite() });
    expect(stdout.split("\n").map((row) => row.split(/ {2,}/).slice(0, 4).join("|"))).toEqual([
      "file|variant|ended|verdict",
      "runs/broken.tuicast|unreadable",
      "runs/good.tuicast|succeeded|passed|6.5s",
      expect.stringMatching(/^runs\/run\.9\.tuicast\|verbosity=low[^\x1b]+\|timeout\|2\.5s$/),
      "runs/run.10.tuicast|failed|failed|13.5s",
      "runs/sub/good.tuicast|succeeded|failed|2.5s",
      "",
    ]);
    expect([status, stderr]).toEqual([2, expect.stringMatching(/^error: runs\/broken.tuicast.*junk"\n$/)]);
  });

  test("--json lists what it prints for each, and a run that was recorded again has no verdict", async () => {
    const cwd = await suite();
    const { stdout } = await tuicast(["info", "runs/good.tuicast", "gone", "runs/sub", "--json"], { cwd });
    expect(JSON.parse(stdout)).toEqual([
      { file: "runs/good.tuicast", verdict: "passed", ...(await json(["info", good])) },
      { file: "gone", error: "gone: cannot read: no such file or folder" },
      expect.objectContaining({ file: "runs/sub/good.tuicast", turns: 1 }),
    ]);
    expect(await json(["info", "runs/sub"], { cwd })).toHaveLength(1);
    copyFileSync(bad, join(cwd, "runs/good.tuicast"));
    const verdicts = async () =>
      (await json(["info", "runs/good.tuicast", "runs/run.10.tuicast"], { cwd })).map(({ verdict }) => verdict);
    expect(await verdicts()).toEqual([undefined, "failed"]);
    writeFileSync(join(cwd, "runs/report.json"), '{"results": [null');
    expect(await verdicts()).toEqual([undefined, undefined]);
  });
});

test("grep takes folders, and names each file", async () => {
  const cwd = await suite();
  const empty = scratch();
  const { status, stdout, stderr } = await tuicast(["grep", "-l", "fix it", empty, "runs"], { cwd });
  expect([status, stdout]).toEqual([2, "runs/good.tuicast\nruns/run.10.tuicast\n"]);
  expect(stderr).toMatch(/the folder has no \*\.tuicast file\n.*broken\.tuicast/);
  expect(await output(["grep", "-c", "ready", "runs/sub"], { cwd })).toBe("runs/sub/good.tuicast  1\n");
  expect(await tuicast(["info", empty])).toMatchObject({ status: 2, stdout: "" });
});

describe("export of two runs", () => {
  const page = () => join(scratch(), "two.html");

  test("says that it holds the records, warns of a secret in either, and leaves out what it is told to", async () => {
    const { key } = githubKey();
    const [, leaky] = await goodAndBad({ output: key });
    const path = page();
    const { stderr } = await tuicast(["export", good, leaky, "-o", path]);
    expect(stderr).toContain("--no-record");
    expect(stderr.match(/seems to hold a secret.*redact (\S+)/g)).toEqual([expect.stringContaining(leaky)]);
    expect(contentOf(path)).toContain('"command":"wander"');
    await output(["export", good, bad, "-o", path, "--replace", "wander=stroll"]);
    expect(contentOf(path)).not.toContain("wander");
    const { stderr: quiet } = await tuicast(["export", good, bad, "-o", path, "--no-record"]);
    expect([quiet.includes("--no-record"), contentOf(path).includes('"command":')]).toEqual([false, false]);
  });

  test.for([
    [[good, bad, "-o", "two.mp4"], "two.mp4: two runs go into a web page only"],
    [[good, bad, "-o", "two.html", "--select", "1..2"], "--select is for one run"],
    [[good, bad, "-o", "two.html", "--story"], "--story is for one run"],
    [[good, bad, good, "-o", "two.html"], "too many arguments"],
    [[good, "gone.cast", "-o", "two.html"], "gone.cast: cannot read"],
    [["-", "-", "-o", "two.html"], "only one of the two runs can come from standard input"],
  ])("is refused: %#", async ([args, message]) => {
    const cwd = scratch();
    expect(await tuicast(["export", ...args], { cwd })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(message),
    });
    expect(() => readFileSync(join(cwd, "two.html"))).toThrow();
  });
});

describe("scrub", () => {
  test("plays two runs side by side, stacked or one at a time, as the window allows", async () => {
    const { press, waitFor, resize, screen, rows, send, exited, received } = await scrubbingInPty([good, bad], {
      cols: 120,
      rows: 26,
    });
    expect(rows()[0]).toMatch(/ A .*test.tuicast succeeded .*│ B .*test.tuicast failed/);
    await press("d", /shell wander: only in B/);
    expect(rows()[0]).toMatch(/waiting 0:04.5 │/);
    await press("d", /≠ 2 of 3/);
    expect(screen()).toMatch(
      /all pass +│.*\n.*FAIL: 2 \+ 2.*completed → exit 1, result differs.*\n A all pass\n B FAIL/s,
    );
    await press("\r", /B tool:3/);
    await press("q/gave up\r", /1\/2 on screen \(B\)/);
    resize(50, 24);
    await waitFor(/^ A .*\n(.*\n)* *fixed\n(.*\n)* B .*\n(.*\n)*gave up\n/);
    resize(30, 8);
    await waitFor(/^ A (?![\s\S]* B )/);
    await press("v", /^ B .*\n(.*\n)*gave up\n/);
    await press(":b:tool:9\r", /no position/);
    send("q");
    expect((await exited).status).toBe(0);
    expectOnlyOwnSequences(received());
  });

  test("says what keeps two casts in step", async () => {
    const casts = [castFile("20x3", ["a", "b"]), castFile("20x3", ["a"])];
    const { screen } = await scrubbingInPty([...casts, "--at", "difference:1"], { cols: 100 });
    expect(screen()).toMatch(/end screen differs.*\n A ab\n B a\n/);
    expect(screen()).toContain("by the clock");
  });

  test("of a folder starts with a list, and comes back to it from one run and from two", async () => {
    const folder = join(await suite(), "runs");
    const { press, rows, send, exited, received, screen } = await scrubbingInPty([folder, "--at", "tool:2"], {
      ready: /5 runs/,
    });
    expect(
      rows()
        .slice(1, 7)
        .map((row) => row.slice(3).split(/ +/).join(" ")),
    ).toEqual([
      "run variant ended verdict",
      "runs/broken.tuicast unreadable",
      "runs/good.tuicast succeeded passed",
      expect.stringMatching(/^runs\/run.9.tuicast verbosity=low.* timeout$/),
      "runs/run.10.tuicast failed failed",
      "sub/good.tuicast succeeded failed",
    ]);
    expect(screen()).toContain('starts with "junk"');
    // Keys that are typed while a run opens, or fails to, are kept for what shows next.
    await press("\rTIME low\r", /no position "tool:2".*q list/s);
    await press("mlook here\r", /Saved the note/);
    await press("q", /1 of 5 runs/);
    await press(KEY.escape, /type to filter/);
    await press(`${KEY.up}\t`, / A runs\/good/);
    await press(mouse.press(9, 5), /▌ +runs\/run.10/);
    await press("\r", /A {2}runs\/good.tuicast passed.*B {2}runs\/run.10.tuicast failed.*result differs/s);
    await press("q", /enter compare with A/);
    await press(KEY.escape, /esc quit/);
    send(KEY.escape);
    expect((await exited).status).toBe(0);
    expect(screen()).toMatch(/Saved 1 note in/);
    expect((await json(["info", join(folder, "run.9.tuicast")])).notes).toHaveLength(1);
    expectOnlyOwnSequences(received().replaceAll("\r", ""));
  });
});
