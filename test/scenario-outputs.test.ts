import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { flagOf } from "@tuicast/base";
import { record } from "@tuicast/library";
import { PICTURE_KEY_NAMES } from "@tuicast/scenario";
import { describe, expect, test } from "vitest";
import { castFile, output, scratch, scratchFile, tuicast } from "./helpers/cli.ts";
import { contentOf } from "./helpers/page.ts";
import { decodeGif, decodePng, textsShown } from "./helpers/pictures.ts";

const COMMAND = ["sh", "-c", "printf '\\033[?25lalice'; read -r _; printf two; read -r _"];
const STEPS = "size: 8x3\nsteps: [{ wait: alice }, { marker: one }, { press: enter }, { wait: two }]\n";
const GRID = "lineHeight: 1.25, padding: 0";

async function recordWith(keys, ...flags) {
  const file = scratchFile("demo.yaml", STEPS + keys);
  const [folder, cwd] = [dirname(file), scratch()];
  const result = await tuicast(["record", file, ...flags, "--", ...COMMAND], { cwd });
  return { ...result, cwd, folder, at: (name) => join(folder, name) };
}

describe.concurrent("a scenario's outputs", () => {
  test("are made beside it, each with its own options on top of the edit list, and need no bundle", async () => {
    const { status, stderr, cwd, at } = await recordWith(`edit: { replace: alice=bob }
outputs:
  - { file: img/a.gif, ${GRID}, loop: false, lastFrameDuration: 1s }
  - { file: img/one.png, at: marker:one, ${GRID}, crop: 3x1 }
  - { file: img/wide.gif, width: 300, edit: false, caption: ..=Hello }
  - { file: img/two.png, at: [text:alice, end], caption: [One, Two], perRow: 1, ${GRID} }
  - { file: img/a.svg, at: end }
  - img/a.webp
  - a.html
`);
    expect([status, readdirSync(cwd)], stderr).toEqual([0, []]);
    expect(stderr.match(/^Wrote .*\/(\S+)/gm)).toHaveLength(7);
    const gif = decodeGif(at("img/a.gif"));
    expect([
      await textsShown(gif, "8x3", ["bob", "bob\r\ntwo"]).then((texts) => [texts[0], texts.at(-1)]),
      gif.loops,
    ]).toEqual([["bob", "bob\r\ntwo"], null]);
    expect(decodePng(at("img/one.png")).pixels()).toHaveLength(30 * 20);
    expect(decodePng(at("img/one.png")).cell(0)).toEqual(decodePng(at("img/one.png")).cell(2));
    expect(decodeGif(at("img/wide.gif")).width).toBe(300);
    expect(decodePng(at("img/two.png")).height).toBeGreaterThan(2 * 60);
    expect(readFileSync(at("img/a.svg"), "utf8")).toMatch(/>bob</);
    expect(readFileSync(at("img/a.webp"), "latin1")).toMatch(/^RIFF....WEBP/s);
    expect(contentOf(at("a.html"))).not.toContain("alice");
  });

  test("that are stills lay their own replacements over the scenario's, as animations do", async () => {
    const { status, stderr, at } = await recordWith(`edit: { replace: [alice=bob, two=six] }
outputs:
  - { file: a.svg, at: end, replace: alice=eve }
  - { file: own.png, replace: alice=eve }
  - { file: same.png, edit: false, replace: [alice=eve, two=six] }
  - shared.png
`);
    expect(status, stderr).toBe(0);
    expect(readFileSync(at("a.svg"), "utf8")).toMatch(/>eve<.*>six</s);
    const [own, same, shared] = ["own", "same", "shared"].map((name) => readFileSync(at(`${name}.png`)));
    expect([own.equals(same), own.equals(shared)]).toEqual([true, false]);
  });

  test("that fail leave the others, and the recording", async () => {
    const { status, stderr, cwd, at } = await recordWith("outputs: [{ file: a.png, at: marker:nine }, b.png]\n");
    expect([status, readdirSync(cwd), existsSync(at("a.png")), existsSync(at("b.png"))]).toEqual([
      2,
      ["demo.tuicast"],
      false,
      true,
    ]);
    expect(stderr).toMatch(
      /The run is kept in demo\.tuicast\nerror: .*demo\.yaml:3: .*a\.png was not written: .*"marker:nine"/,
    );
  });

  test("are left alone by --no-outputs, and by a run that is cut short", async () => {
    const skipped = await recordWith("outputs: a.png\n", "-o", "run.tuicast", "--no-outputs");
    const short = await recordWith("outputs: a.png\n", "--timeout", "100ms");
    expect([skipped, short].map(({ status, cwd, at }) => [status, readdirSync(cwd), existsSync(at("a.png"))])).toEqual([
      [0, ["run.tuicast"], false],
      [3, ["demo.tuicast"], false],
    ]);
  });

  test.each([
    ["outputs: [a.jpg]", /:3: an output's name must end in .*\.gif/],
    ["outputs: [demo.yaml]", /:3: an output's name must end in/],
    ["outputs: [a.gif, ./a.gif]", /a\.gif is also written by/],
    ["outputs:\n  - file: a.gif\n    at: end", /:5: at is not for \.gif/],
    ["outputs:\n  - file: a.png\n    cut: 1..2", /:5: cut is not for \.png/],
    ["outputs:\n  - file: a.gif\n    hold: 2s", /:5: expected POSITION=TIME/],
    ["outputs:\n  - file: a.png\n    at: nowhere", /:5: bad position/],
    ["outputs:\n  - file: a.gif\n    maxSize: big", /:5: expected a size/],
    ["outputs:\n  - { file: a.gif, theme: no-such-one }", /:4: .*theme/],
    ["outputs:\n  - { file: a.gif, fontsize: 20 }", /:4: .*fontSize/],
    ["edit: { cut: 1..2 }\noutputs: [a.txt]", /:4: the scenario's edit list is not for \.txt/],
    ["name: none", /required option '-o, --output <file>'/],
  ])("%j is refused before the run", async (keys, message) => {
    const { status, stderr, cwd } = await recordWith(`${keys}\n`);
    expect([status, readdirSync(cwd)]).toEqual([2, []]);
    expect(stderr).toMatch(message);
  });

  test("are made by the library too, and never replace a recording", async () => {
    const file = scratchFile("demo.yaml", `${STEPS}outputs: a.txt\n`);
    const [text, options] = [
      join(dirname(file), "a.txt"),
      { command: COMMAND, output: join(scratch(), "a.tuicast"), overwrite: true },
    ];
    await record(file, options);
    expect(readFileSync(text, "utf8")).toBe("alice\ntwo\n");
    writeFileSync(text, readFileSync(castFile("4x1", ["a"])));
    await expect(record(file, options)).rejects.toMatchObject({ code: "already-exists" });
  });
});

test("-q leaves only warnings and errors", async () => {
  const run = (text, ...flags) => tuicast(["gif", castFile("4x1", [text]), ...flags, "-o", join(scratch(), "a.gif")]);
  expect([(await run("a", "-q")).stderr, (await run("\u{10fffd}", "--quiet")).stderr, (await run("a")).stderr]).toEqual(
    ["", expect.stringMatching(/^warning: no font has[^\n]*\n$/), expect.stringMatching(/^Wrote /)],
  );
});

test("every picture flag is a key of an output", async () => {
  const [, group] = /^Picture:\n(.*?)\n\n/ms.exec(await output(["png", "--help"]));
  const flags = [...group.matchAll(/^ {2}--(?:no-)?([\w-]+)/gm)].map(([, name]) => `--${name}`);
  expect(PICTURE_KEY_NAMES.map(flagOf).sort()).toEqual(flags.sort());
});
