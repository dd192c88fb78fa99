import { readFileSync } from "node:fs";
import { join } from "node:path";
import { openRecording } from "@tuicast/replay";
import { frameText } from "@tuicast/terminal";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { castFile, scratch } from "../../../test/helpers/cli.ts";
import { escapeStrings } from "../../../test/helpers/escape-strings.ts";
import { cutInto, fewerRuns, outputs, sequences } from "../../../test/helpers/output.ts";
import * as made from "../../../test/helpers/secrets.ts";
import { findSecrets, redact } from "./index.ts";

const { allEvents, allFrames, asUser, everythingIn, hiddenTexts, noise, tracesIn } = made;
const { key, body } = made.githubKey();
const masked = `ghp_${"*".repeat(36)}`;

/** Redacts a cast, and checks all that is promised: no trace is left, and nothing but the secrets has changed. */
async function redacted(size, events, bodies, options) {
  const original = castFile(size, events);
  const copy = join(scratch(), "copy.cast");
  const findings = await redact(await openRecording(original), copy, options);
  const everything = await everythingIn(copy);
  expect(bodies.flatMap((secret) => tracesIn(everything, secret))).toEqual([]);
  const hidden = await hiddenTexts(original, copy);
  expect(hidden.filter((text) => !bodies.some((secret) => secret.includes(text)))).toEqual([]);
  expect(await findSecrets(await openRecording(copy), options)).toEqual([]);
  const screens = (await allFrames(copy)).map(frameText);
  return { findings, screens, last: screens.at(-1), copy, original };
}

/** Draws screens as a TUI does: only the cells that changed, each screen in a synchronized update. */
function tui(screens) {
  return screens.map((rows, index) => {
    const moves = rows.map((row, y) => {
      const old = screens[index - 1]?.[y] ?? "";
      const cells = [...row.padEnd(old.length)].map((char, x) => (char === (old[x] ?? " ") ? "\0" : char));
      return cells.join("").replace(/[^\0]+/g, (run, x) => `\x1b[${y + 1};${x + 1}H\x1b[3${y % 8}m${run}`);
    });
    return `\x1b[?2026h${moves.join("").replaceAll("\0", "")}\x1b[0m\x1b[H\x1b[?2026l`;
  });
}

const wrapped = (text, width) => text.match(new RegExp(`.{1,${width}}`, "g"));
const boxed = (rows, width) => rows.map((row) => `│ ${row.padEnd(width)} │`);
const scrolled = (rows, height) => rows.map((_, top) => [...rows, ...Array(height).fill("")].slice(top, top + height));

describe("a secret is masked when it is", () => {
  test("painted in pieces", async () => {
    const events = ["tok_AB", "\x1b[1mCD\x1b[1;9HEF"];
    const { screens, copy } = await redacted("20x2", events, ["tok_ABCDEF"], { secrets: ["tok_ABCDEF"] });
    expect(screens).toEqual(["", "******", "**********"]);
    expect(readFileSync(copy, "utf8")).not.toMatch(/tok|AB|CD|EF/);
  });

  test("painted backwards between scrolls, with no character of it left in the output", async () => {
    const cells = [...key].map((char, col) => `\x1b[${col + 1}G${char}`).reverse();
    const { last, copy } = await redacted("50x3", [`\n\n\n${cells.join("")}\r\n.`], [body]);
    expect(last).toBe(`\n${masked}\n.`);
    expect((await allEvents(copy))[0].data.replace(/\x1b\[\d+G|\s/g, "")).toBe(`${"*".repeat(36)}_phg.`);
  });

  test("streamed, from its first character", async () => {
    const { screens, findings } = await redacted("60x2", ["key: ", ...key, " ok"], [body]);
    expect(screens.filter((screen) => /ghp_[^*]/.test(screen))).toEqual([]);
    expect(screens.at(-1)).toBe(`key: ${masked} ok`);
    expect(findings).toMatchObject([{ kind: "GitHub key", length: 40, places: [{ part: "screen", time: 6, row: 1 }] }]);
  });

  test("typed and rubbed out again", async () => {
    const { screens } = await redacted("60x2", [`$ ${key}`, ...Array(40).fill("\b \b"), "ls"], [body]);
    expect(screens.filter((screen) => /ghp_[^*]/.test(screen))).toEqual([]);
    expect(screens.at(-1)).toBe("$ ls");
  });

  test.each([3, 7, 13, 38, 40])("wrapped by a terminal of %d columns", async (cols) => {
    const { last } = await redacted(`${cols}x20`, [`${key}\r\nok`], [body]);
    expect(last).toBe([...wrapped(masked, cols), "ok"].join("\n"));
  });

  test.each([5, 10, 18, 19, 38])("wrapped in a box %d wide beside another pane", async (width) => {
    const screen = (text) =>
      boxed(["key:", ...wrapped(text, width), "done"], width).map((row, y) => `${row}  pane ${y}`);
    const { last, findings } = await redacted("60x12", tui([screen(key)]), [body]);
    expect([last, findings.length]).toEqual([screen(masked).join("\n"), 1]);
  });

  test("of no fixed length and wrapped without a border, and the next line is spared", async () => {
    const gitlab = made.gitlabKey();
    const rows = [...wrapped(gitlab.key, 23), "Done"].map((row) => `   ${row}`);
    const { last } = await redacted("80x6", tui([rows]), [gitlab.body]);
    expect(last).toMatch(/^ {3}glpat-\*{17}\n {3}\*{23}\n {3}\*{4}\n {3}Done$/);
  });

  test("known by its name, and wrapped in a box after a diff mark and a gap", async () => {
    const token = noise("token", 60);
    const screen = (text) => boxed(wrapped(`+   token = "${text}";`, 30), 30);
    const { last } = await redacted("40x4", tui([screen(token)]), [token]);
    expect(last).toBe(screen("*".repeat(60)).join("\n"));
  });

  test("half scrolled away, however short the end that stays", async () => {
    const rows = boxed(["one", ...wrapped(key, 19), "two", "three"], 19);
    const { screens } = await redacted("30x4", tui(scrolled(rows, 4)), [body]);
    expect(screens[4].split("\n")[0]).toBe(boxed(["**"], 19)[0]);
  });

  test("partly hidden by a dialog, or cut by a resize", async () => {
    const { screens } = await redacted("50x2", [`\x1b[?1049h${key}`, "\x1b[10G[ dialog ]", [3, "r", "24x2"]], [body]);
    expect(screens.at(-1)).toBe("ghp_*****[ dialog ]*****");
  });

  test("mostly overwritten before any frame shows it", async () => {
    const { last } = await redacted("50x2", [`${key}\r${"-".repeat(34)}`, "!"], [body]);
    expect(last).toBe(`${"-".repeat(34)}!*****`);
  });

  test("scrolled past within one event, and back after a resize", async () => {
    const { last, findings } = await redacted("50x2", [`${key}\r\na\r\nb\r\nc`, [2, "r", "50x4"]], [body]);
    expect([last, findings.length]).toEqual([`${masked}\na\nb\nc`, 1]);
  });

  test("in wide characters, keeping its width", async () => {
    const { last } = await redacted("20x1", ["a 合言葉🚀é b"], ["合言葉🚀é"], { secrets: ["合言葉🚀é"] });
    expect(last).toBe("a ********* b");
  });

  test("a phrase that was wrapped at a space", async () => {
    const phrase = "lamp otter quilt fig";
    const { last } = await redacted("40x3", tui([boxed(["is lamp otter", "quilt fig, ok"], 13)]), [phrase], {
      secrets: [phrase],
    });
    expect(last).toBe(boxed(["is **********", "*********, ok"], 13).join("\n"));
  });

  test.each([64, 30])("a private key that scrolls through a box %d wide", async (width) => {
    const pem = made.privateKey();
    const rows = ["$ cat id_rsa", ...pem.lines.flatMap((line) => wrapped(line, width)), "Done"].map(
      (row) => `┃  ${row}`,
    );
    const { screens, findings } = await redacted("80x5", tui(scrolled(rows, 5)), [pem.body]);
    expect(screens[1]).toContain("-----BEGIN RSA");
    expect(findings.map(({ kind }) => kind)).toEqual(["private key"]);
  });
});

test("a user's name is masked while it is typed, when it is cut off, and with a capital", async () => {
  asUser("margarethe");
  const events = ["cd /home/marg", "arethe", "\r\n/home/margaret… Margarethe margarine margarethes"];
  const copy = join(scratch(), "copy.cast");
  const findings = await redact(await openRecording(castFile("60x2", events)), copy, { home: true });
  expect((await allFrames(copy)).map(frameText).slice(1)).toEqual([
    "cd /home/****",
    "cd /home/**********",
    "cd /home/**********\n/home/********… ********** margarine margarethes",
  ]);
  expect(findings.map(({ kind }) => kind).sort()).toEqual(["home folder", "user name"]);
});

test("a home folder on Windows keeps its drive and its Users", async () => {
  asUser("mika", "C:\\Users\\mika");
  const copy = join(scratch(), "copy.cast");
  await redact(await openRecording(castFile("60x2", ["cd C:\\Users\\mika\\src"])), copy, { home: true });
  expect(frameText((await allFrames(copy)).at(-1))).toBe("cd C:\\Users\\****\\src");
});

describe("a word that only holds the user's name", () => {
  async function withoutHome(size, events) {
    const copy = join(scratch(), "copy.cast");
    await redact(await openRecording(castFile(size, events)), copy, { home: true });
    return { last: frameText((await allFrames(copy)).at(-1)), bytes: readFileSync(copy, "utf8") };
  }

  test("stays when a TUI skips the cell after the name, or before it", async () => {
    asUser("ann");
    const { last } = await withoutHome("30x1", tui([["...ex jo..."], ["annex joann ann"]]));
    expect(last).toBe("annex joann ***");
  });

  test("stays when pieces of two words spell the name", async () => {
    asUser("ann");
    const { last } = await withoutHome("30x1", tui([["ann annex"], ["an an an"]]));
    expect(last).toBe("an an an");
  });

  test("stays when a stream pauses after the name", async () => {
    asUser("ann");
    const { last } = await withoutHome("30x2", ["an ann", "ex\r\nfor ann"]);
    expect(last).toBe("an annex\nfor ***");
  });

  test("stays when it is a folder beside the home, painted in pieces", async () => {
    asUser("builder", "/srv/workspaces/builder");
    const { last } = await withoutHome("30x1", tui([["............c"], ["/srv/workspaces/other"]]));
    expect(last).toBe("/srv/workspaces/other");
  });

  test("does not excuse the name where it scrolled past unseen", async () => {
    asUser("ann");
    const { bytes } = await withoutHome("30x2", ["$ whoami\r\nann\r\n\r\n\r\nannex"]);
    expect(bytes.match(/ann\w*|\*+/g)).toEqual(["***", "annex"]);
  });

  test("never stops the copy from being written, however it is painted", async () => {
    asUser("ann");
    const word = fc.constantFrom("ann", "annex", "joann", "an", "nn", "banner", "/home/ann", "/home/anna", "e");
    const row = fc.array(word, { maxLength: 4 }).map((words) => words.join(" "));
    const screens = fc.array(fc.tuple(row, row), { minLength: 1, maxLength: 5 });
    const streamed = fc.tuple(row, fc.array(fc.nat())).map(([text, cuts]) => cutInto(`$ ${text}`, cuts));
    await fc.assert(
      fc.asyncProperty(fc.oneof(screens.map(tui), streamed), async (events) => {
        expect((await withoutHome("50x2", events)).last).not.toMatch(/\bann\b/);
      }),
      fewerRuns(6),
    );
  });
});

test("a key is found from the screen alone, wherever a box breaks it", async () => {
  const keys = fc.tuple(fc.constantFrom(made.githubKey, made.anthropicKey, made.gitlabKey), fc.nat());
  const lead = fc.constantFrom("", "It is ", "KEY=", '"');
  const frame = fc.constantFrom(boxed, (rows) => rows.map((row) => `┃  ${row}`));
  await fc.assert(
    fc.asyncProperty(keys, lead, fc.integer({ min: 12, max: 70 }), frame, async ([make, seed], lead, width, frame) => {
      const { key, body } = make(seed);
      const rows = frame(["Here it is", ...wrapped(`${lead}${key}, keep it`, width), "Done"], width);
      await redacted(`${width + 5}x14`, tui([rows]), [body]);
    }),
    fewerRuns(10),
  );
});

describe("a TUI that skips unchanged cells", () => {
  const lookalike = [...key].map((char, col) => (col % 5 === 0 ? char : ".")).join("");

  test("keeps no mask in other text, and loses no character of it", async () => {
    const { screens } = await redacted("50x1", tui([[lookalike], [key], [lookalike]]), [body]);
    expect(screens).toEqual(["", lookalike, masked, lookalike]);
  });

  test("gives nothing away by the cells it skipped", async () => {
    const other = made.githubKey(9);
    const written = async ({ key, body }) =>
      readFileSync((await redacted("50x1", tui([[lookalike], [key], [lookalike]]), [body])).copy, "utf8");
    expect(await written({ key, body })).toBe(await written(other));
  });
});

test("titles, links, clipboard text, status reports, markers, input and the header are masked", async () => {
  const encoded = (text) => Buffer.from(`see ${text}`).toString("base64");
  const strings = (text) =>
    `\x1b]0;${text}\x07\x1b]8;;https://example.com/?t=${text}\x1b\\\x1b]52;c;${encoded(text)}\x07` +
    `\x1b]7501;state=working:title=${encoded(text)}:app=agent\x1b\\\x1bP${text}\x1b\\`;
  const typed = [...key.slice(0, 9), "x", "\x7f", "\x1b[<35;1;1M", ...key.slice(9), "\r"];
  const events = [
    ...wrapped(strings(key), 11).map((piece) => [1, "o", piece]),
    ...typed.map((data) => [2, "i", data]),
    [3, "m", `got ${key}`],
  ];
  const original = castFile("20x2", events, { command: `run ${key}`, title: key, env: { TOKEN: key } });
  const copy = join(scratch(), "copy.cast");
  const [{ places }] = await redact(await openRecording(original), copy);
  const written = await allEvents(copy);
  const stream = (code) => written.flatMap((event) => (event.code === code ? event.data : [])).join("");
  expect(stream("o")).toBe(strings(masked));
  expect(stream("i")).toBe(`ghp_*****x\x7f\x1b[<35;1;1M${"*".repeat(31)}\r`);
  expect(stream("m")).toBe(`got ${masked}`);
  expect((await openRecording(copy)).cast.header).toMatchObject({
    command: `run ${masked}`,
    title: masked,
    env: { TOKEN: masked },
  });
  expect(places.map(({ part }) => part).sort()).toEqual(["escape sequence", "header", "input", "marker", "title"]);
});

test("events keep their number, order and times, to the microsecond", async () => {
  const events = [
    [0.000123, "o", "a"],
    [0.5, "i", "b"],
    [1.234567, "o", `\x1b[?2026h ${key}`],
    [1.3, "m", "here"],
    [3, "o", " c\x1b[?2026l"],
    [4, "r", "60x3"],
    [5, "x", "0"],
  ];
  const { copy } = await redacted("50x2", events, [body]);
  expect((await allEvents(copy)).map(({ time, code }) => [time, code])).toEqual(
    events.map((event) => event.slice(0, 2)),
  );
});

describe("for any output", () => {
  const secret = noise("property", 20, "QWXZKJ0123456789");
  const options = { secrets: [secret], rules: false };
  const sizes = fc.tuple(fc.integer({ min: 6, max: 30 }), fc.integer({ min: 1, max: 6 })).map((size) => size.join("x"));
  const cuts = fc.array(fc.nat());

  test("with no secret in it, the copy has the same bytes", async () => {
    await fc.assert(
      fc.asyncProperty(sizes, outputs, cuts, async (size, output, cuts) => {
        const { copy } = await redacted(size, cutInto(output, cuts), [], options);
        expect((await allEvents(copy)).map(({ data }) => data).join("")).toBe(output);
      }),
      fewerRuns(10),
    );
  });

  test("in a log that scrolls, only the secrets' cells change", async () => {
    const part = fc.constantFrom(
      secret,
      secret.slice(4, 15),
      "QW70",
      "\r\n",
      "\r\n",
      "\n",
      " ",
      "text",
      "中",
      "\x1b[31m",
    );
    await fc.assert(
      fc.asyncProperty(sizes, fc.array(part, { maxLength: 30, size: "max" }), cuts, async (size, parts, cuts) => {
        const original = castFile(size, cuts.length > 4 ? parts : cutInto(parts.join(""), cuts));
        const copy = join(scratch(), "copy.cast");
        await redact(await openRecording(original), copy, { secrets: [secret, "QW70"], rules: false });
        const everything = await everythingIn(copy);
        expect([...tracesIn(everything, secret), ...tracesIn(everything, "QW70", 4)]).toEqual([]);
        expect((await hiddenTexts(original, copy)).join("")).not.toMatch(/[text中]/);
      }),
      fewerRuns(10),
    );
  });

  test("around a secret, only the secret's cells change", async () => {
    const part = fc.oneof(sequences, sequences, fc.constantFrom(secret, secret.slice(4, 15), " ", "text", "中"));
    await fc.assert(
      fc.asyncProperty(sizes, fc.array(part, { maxLength: 20, size: "max" }), cuts, async (size, parts, cuts) => {
        const original = castFile(size, cutInto(parts.join(""), cuts));
        const copy = join(scratch(), "copy.cast");
        await redact(await openRecording(original), copy, options);
        expect(tracesIn((await allFrames(copy)).map(frameText).join("\n"), secret)).toEqual([]);
        expect(tracesIn((await allEvents(copy)).map(({ data }) => data).join(""), secret)).toEqual([]);
        expect((await hiddenTexts(original, copy)).join("")).not.toMatch(/[text中]/);
      }),
      fewerRuns(10),
    );
  });
});

describe("escape strings are read as a replay reads them", () => {
  test.each(Object.entries(escapeStrings(`é ${key}`)))("%s, and a key that it divides", async (_name, string) => {
    const output = `${key.slice(0, 20)}${string}${key.slice(20)}`;
    for (const events of [[output], cutInto(output, [21, 22, 25])]) {
      expect((await redacted("50x3", events, [body])).last).toBe(masked);
    }
  });

  test.each([[[]], [["\r\nand", " more"]]])("one with no terminator, before a key and %j", async (more) => {
    const { last } = await redacted("50x4", [`$ \x1bk${key}`, `\r\nkey ${key}`, ...more], [body]);
    expect(last).toBe(`$\nkey ${masked}${more.join("").replace("\r", "")}`);
  });
});
