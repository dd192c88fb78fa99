import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { bundleFile, sessionOf, toolCall, turnOf } from "./helpers/bundle.ts";
import { castFile, json, output, scratch, scratchFile, tuicast } from "./helpers/cli.ts";
import { githubKey, noise, tracesIn } from "./helpers/secrets.ts";

const { key, body } = githubKey();
const textsIn = (folder) =>
  readdirSync(folder)
    .filter((name) => /\.(txt|md|json|xml)$/.test(name))
    .map((name) => readFileSync(join(folder, name), "utf8"));

describe("run", () => {
  const scenario = (body) => scratchFile("leak.yaml", `size: 30x6\nexpect:\n  - never: {regex: 'ghp_\\w+'}\n${body}`);
  const program = (shown) => ["--", "sh", "-c", `echo token ${shown}`];

  test("prints no secret, on the console, in a report or on a failure's screen", async () => {
    const [leaky, masked] = [scratch(), scratch()];
    const run = (folder, shown) =>
      tuicast(["run", scenario(""), "-o", folder, "--junit", join(folder, "j.xml"), ...program(shown)]);
    const { status, stdout, stderr } = await run(leaky, key);
    expect([status, stdout]).toEqual([1, expect.stringContaining("ghp_****")]);
    expect(textsIn(leaky)).toHaveLength(4);
    for (const text of [stdout, stderr, ...textsIn(leaky)]) expect(tracesIn(text, body)).toEqual([]);

    // Two keys give the same picture only if neither is in it.
    const picture = async (shown) => {
      const rubric = scratchFile("r.yaml", "expect: [screen: absent]");
      const report = JSON.parse(
        (await tuicast(["check", castFile("60x2", [shown]), "--rubric", rubric, "--screens", masked, "--json"])).stdout,
      );
      return readFileSync(report.results[0].checks[0].screen.png);
    };
    expect((await picture(key)).equals(await picture(githubKey(2).key))).toBe(true);
  });

  test("takes a secret-looking variable of the scenario for a secret", async () => {
    const [value, folder] = [noise(9, 14), scratch()];
    const file = scratchFile("env.yaml", `env: {DEPLOY_TOKEN: ${value}}\nexpect: [screen: absent]`);
    const { stdout } = await tuicast(["run", file, "-o", folder, "--redact", "--", "printenv", "DEPLOY_TOKEN"]);
    expect([tracesIn(stdout, value), await output(["frame", join(folder, "env.1.tuicast")])]).toEqual([
      [],
      `${"*".repeat(14)}\n`,
    ]);
  });

  test("with --redact grades each bundle and then masks it, and on --resume masks those that it keeps", async () => {
    const [file, folder] = [scenario(""), scratch()];
    const run = (...flags) => tuicast(["run", file, "-o", folder, "--json", ...flags, ...program(key)]);
    await run();
    expect(JSON.parse((await run("--redact", "--resume", "--repeat", "2")).stdout)).toMatchObject({ failed: 2 });
    for (const name of ["leak.1.tuicast", "leak.2.tuicast"]) await output(["redact", join(folder, name), "--check"]);
    expect(readdirSync(folder).filter((name) => /partial|^\./.test(name))).toEqual([]);
    expect(await json(["check", folder, "--rubric", file])).toMatchObject({
      runs: 2,
      notes: [expect.stringContaining("masked before grading")],
    });
  });
});

test("record prints no secret on the last screen of a run that was cut short", async () => {
  const args = [
    "record",
    "--timeout",
    "1",
    "-o",
    join(scratch(), "x.tuicast"),
    "--",
    "sh",
    "-c",
    `echo ${key}; sleep 600`,
  ];
  const { status, stderr } = await tuicast(args);
  expect([status, stderr, tracesIn(stderr, body)]).toEqual([3, expect.stringContaining("ghp_****"), []]);
});

test("a report and a starter rubric leave out a password that only its context elsewhere tells", async () => {
  const password = noise(7, 20);
  const parts = [toolCall("read", { output: `DB_PASSWORD=${password}` }), { type: "text", text: `It is ${password}` }];
  const bundle = await bundleFile(castFile("20x3", ["hi"]), { sessions: [sessionOf([turnOf("go", parts)])] });
  const report = await output([
    "check",
    bundle,
    "--rubric",
    scratchFile("r.yaml", "expect: [answer: It is]"),
    "--json",
  ]);
  expect([report, await output(["check", "--init", bundle])].map((text) => tracesIn(text, password))).toEqual([[], []]);
});

test("a check that passes quotes no secret that its regex matched on screen", async () => {
  const password = noise(8, 20);
  const rubric = scratchFile("r.yaml", String.raw`expect: [screen: {regex: 'use \w+'}]`);
  const report = await output([
    "check",
    castFile("40x3", [`DB_PASSWORD=${password}\r\nuse ${password}`]),
    "--rubric",
    rubric,
    "--json",
  ]);
  expect([report, tracesIn(report, password)]).toEqual([expect.stringContaining("use ****"), []]);
});

describe("an output warns if what it shows holds a secret", async () => {
  const cast = castFile("60x2", ["clean", `\r${key}`, "\x1b[2Kclean again"]);
  const sessions = (text) => [sessionOf([turnOf(text, [])])];
  const [onScreen, inRecord] = [
    await bundleFile(cast, { sessions: sessions("go") }),
    await bundleFile(castFile("60x2", ["clean"]), { sessions: sessions(key) }),
  ];

  test.each([
    [onScreen, "png --at 2 -o x.png", true],
    [onScreen, "png -o x.png", false],
    [onScreen, "gif -o x.gif", true],
    [onScreen, "gif --select 3.. -o x.gif", false],
    [onScreen, "gif --select 1,2 -o x.gif", true],
    [onScreen, "export -o x.cast", true],
    [onScreen, "export -o x.mp4 --fps-cap 1", true],
    [onScreen, "session", false],
    [inRecord, "session", true],
    [inRecord, "session --json", true],
    [inRecord, "export -o x.html", true],
    [inRecord, "export -o x.txt", false],
    [inRecord, "gif -o x.gif", false],
    [castFile("60x2", [`${key}\r\n\r\n\r\nclean`]), "export -o x.txt", true],
  ])("(%#)", async (input, command, warns) => {
    const { status, stderr } = await tuicast([...command.split(" "), input], { cwd: scratch() });
    expect([status, stderr.includes("seems to hold a secret (GitHub key)"), tracesIn(stderr, body)]).toEqual([
      0,
      warns,
      [],
    ]);
  });
});
