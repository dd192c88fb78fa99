import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { json, ROOT, recordingPath, scratch, scratchFile, tuicast } from "./helpers/cli.ts";
import { runInProcess } from "./helpers/in-process.ts";
import { hasProgram } from "./helpers/programs.ts";
import { bundlePath, frameAt, opened, processesWith, recorded } from "./helpers/recording.ts";

const sh = (script) => ({ command: ["sh", "-c", script] });
const node = (source) => ({ command: [process.execPath, "-e", source] });
/** A program that shows each read from its terminal as one line of JSON. */
const keyLogger = (setUp = "") =>
  node(`process.stdin.setRawMode(true).on("data", (keys) => console.log(JSON.stringify(String(keys))));
    console.log(${JSON.stringify(setUp)} + "ready")`);

describe.concurrent("any program", () => {
  test("a shell's turns end on a quiet screen or a wait, and its exit status is stored, not returned", async () => {
    const steps = [
      { wait: "ready>" },
      { prompt: "echo $((6 * 7))" },
      { prompt: "sleep 2; echo $((1 + 1))nd" },
      { wait: "2nd" },
      { marker: "before" },
      { resize: "50x10" },
      { prompt: "stty size" },
      { wait: "10 50" },
      { type: "exit 7\n" },
    ];
    const run = await recorded({ size: "60x12", env: { PS1: "ready> " }, steps }, { command: ["sh"] });
    expect(run).toMatchObject({ status: 0, record: undefined, header: { cols: 60, rows: 12 } });
    expect(await json(["info", run.path])).toMatchObject({ ended: "completed", exitStatus: 7, turns: 3 });
    expect(await frameAt(run.path, "turn:1")).toBe("ready> echo $((6 * 7))\n42\nready>\n");
    expect(await frameAt(run.path, "turn:2")).toContain("2nd");
    expect([run.dataOf("m"), run.dataOf("r"), run.dataOf("x")]).toEqual([["before"], ["50x10"], ["7"]]);
  });

  test.runIf(hasProgram("vim"))("an editor gets its arrow keys in the mode that it set", async () => {
    const file = scratchFile("notes.txt", "one\ntwo\n");
    const steps = [{ wait: "two" }, { press: "down A" }, { type: " more" }, { press: "escape" }, { type: ":wq\n" }];
    const run = await recorded({ steps }, { command: ["vim", "-u", "NONE", "-i", "NONE", "-N", "-n", file] });
    expect(readFileSync(file, "utf8")).toBe("one\ntwo more\n");
    expect(await frameAt(run.path, "text::wq")).toMatch(/^one\ntwo more\n~/);
    // Vim scrolls a line as it leaves, which is a frame whenever the pty delivers it in a read of its own.
    expect(await frameAt(run.path)).toMatch(/^(one\n)?two more\n~/);
  });

  test.runIf(hasProgram("less"))("a pager pages, and `end` is its last page", async () => {
    const steps = [{ wait: { equals: "9" } }, { press: "pagedown" }, { wait: { equals: "18" } }, { press: "q" }];
    const run = await recorded({ size: "20x10", env: { LESS: "" }, steps }, sh("seq 1 100 | less"));
    expect(run.manifest).toMatchObject({ ended: "completed", exit: { status: 0 } });
    expect(await frameAt(run.path)).toMatch(/^10\n11\n/);
  });

  test("an Ink program draws live although the parent has CI set, and gets Enter apart from the text", async () => {
    const steps = [{ wait: "Your name?" }, { prompt: "Sam" }, { wait: "Hello, Sam!" }, { press: "escape" }];
    const command = [process.execPath, join(ROOT, "test/fixtures/ink-prompt.mjs")];
    const run = await recorded({ steps }, { command, env: { CI: "true", GITHUB_ACTIONS: "true" } });
    expect(run.status).toBe(0);
    expect(await frameAt(run.path)).toContain("Hello, Sam!");
  });

  test("death by a signal is stored", async () => {
    const run = await recorded({}, sh("echo last words; kill -SEGV $$"));
    expect(run).toMatchObject({ status: 0, manifest: { exit: { status: 139, signal: "SIGSEGV" } } });
    expect(run.printed).toContain("last words");
  });

  test("the size is set before the program starts, and piped input reaches it", async () => {
    const run = await recorded({}, { ...sh("stty size; tr a-z A-Z"), args: ["--size", "77X21"], input: "piped\n" });
    expect(run.printed).toMatch(/21 77[\s\S]*PIPED/);
  });

  test("everything after -- is the program's, further dashes included", async () => {
    const run = await recorded({}, { command: ["printf", "%s|", "--", "-o", "--help"] });
    expect(run.printed).toBe("--|-o|--help|");
  });

  test("queries are answered in order", async () => {
    const run = await recorded({ steps: [{ wait: 'R"' }] }, keyLogger("\x1b]11;?\x07\x1b[6n"));
    expect(run.printed).toMatch(/u001b]11;rgb:[\s\S]*u001b\[1;1R/);
  });

  test("several lines are pasted in brackets only if the program asked for that", async () => {
    const scenario = { steps: [{ wait: "ready" }, { prompt: "a\nb" }] };
    const [plain, bracketed] = await Promise.all([
      recorded(scenario, keyLogger()),
      recorded(scenario, keyLogger("\x1b[?2004h")),
    ]);
    expect(plain.printed).not.toContain("200~");
    expect(bracketed.printed).toMatch(/"\\u001b\[200~a\\rb\\u001b\[201~"\s+"\\r"/);
  });

  test("input is stored only with --capture-input", async () => {
    const run = await recorded(
      { steps: [{ wait: "ready" }, { type: "hi" }] },
      { ...keyLogger(), args: ["--capture-input"] },
    );
    expect(run.dataOf("i")).toEqual(["h", "i"]);
  });
});

describe.concurrent("a run that cannot finish", () => {
  test("a wait that fails says what it wanted and where, and shows the screen as text", async () => {
    const scenario = scratchFile("wait.yaml", "steps:\n  - sleep: 0\n  - { wait: never, timeout: 2 }\n");
    const run = await recorded(scenario, sh("printf '\\033]52;c;eA==\\007on screen'; sleep 600"));
    expect(run).toMatchObject({ status: 3, manifest: { ended: "timeout" } });
    expect(run.stderr).toMatch(/on screen[\s\S]*wait\.yaml:3: waited 2s for "never"/);
    expect(run.stderr).not.toContain("\x1b");
  });

  test("a wait sees the screen, not the top of the scrollback", async () => {
    const run = await recorded(
      { size: "6x2", steps: [{ wait: { regex: "^3\\nDONE" } }] },
      sh("printf '1\\n2\\n3\\nDONE'; sleep 600"),
    );
    expect(run.status).toBe(0);
  });

  test("a spinner that never stops is a time-out", async () => {
    const spinner = node(`let n = 0; setInterval(() => process.stdout.write("\\r" + "|/-"[n++ % 3]), 20)`);
    const run = await recorded({ turnTimeout: 3, steps: [{ wait: "|" }, { prompt: "go" }] }, spinner);
    expect(run).toMatchObject({ status: 3, manifest: { ended: "timeout", reason: "turn 1 passed its limit of 3s" } });
  });

  test("a program that exits before the steps are done is a failure", async () => {
    const run = await recorded({ steps: [{ wait: "never" }] }, sh("exit 4"));
    expect(run).toMatchObject({
      status: 3,
      stderr: expect.stringContaining('exited with status 4 before "never" showed'),
    });
  });

  test("a wait is met by what the program printed before it exited, even during an earlier pause", async () => {
    const after = (text) =>
      recorded({ steps: [{ press: "enter" }, { sleep: 60 }, { wait: text }] }, sh("read x; echo built"));
    expect([(await after("built")).status, (await after("never")).status]).toEqual([0, 3]);
  });

  test("the run's limit ends every process, even one that ignores signals or left the session", async () => {
    const tag = scratch();
    // macOS would hide the tag in the environment of its own `sleep`.
    const daemon = `require("child_process").spawn(process.execPath, ["-e", "setTimeout(() => {}, 6e5)"], { detached: true, stdio: "ignore" }).unref()`;
    const script = `trap '' HUP TERM; "${process.execPath}" -e '${daemon}'; echo started; sleep 600 & wait`;
    const run = await recorded({ timeout: 600, env: { TAG: tag } }, { ...sh(script), args: ["--timeout", "8"] });
    expect(run).toMatchObject({ status: 3, manifest: { reason: "the run passed its limit of 8s" } });
    expect(run.printed).toContain("started");
    expect(processesWith(`TAG=${tag}`)).toEqual([]);
  });
});

describe.concurrent("mistakes are found before anything starts", () => {
  const sum = recordingPath("sum.yaml");

  test.each([
    [["--", "no-such-program"], "no-such-program: command not found"],
    [["--opencode", "./missing", "--prompt", "hi"], "./missing: not an executable file"],
    [["--size", "0x0", "--", "true"], "--size: expected COLSxROWS"],
    [["--timeout", "soon", "--", "true"], "--timeout: expected a time"],
    [["--verbosity", "loud", "--prompt", "hi"], "--verbosity: expected"],
    [["--cli", "theme", "--prompt", "hi"], "--cli: expected KEY=VALUE"],
    [["--model", "a/b", "--", "true"], "--model is for an agent"],
    [["--cwd", "nowhere", "--", "true"], "nowhere: cannot run there"],
    [[sum, "--cwd", "."], "sum.yaml:3"],
    [[sum, "--", "true"], '"script" is for OpenCode'],
    [[sum, "bash"], "Put a program to record after --"],
    [["-o", "-", "--", "true"], "needs the name of a file"],
    [["-o", "", "--", "true"], "needs the name of a file"],
    [[], "no terminal to type in"],
  ])("%j", async (args, message) => {
    const cwd = scratch();
    const result = await runInProcess(["record", "-o", "run.tuicast", ...args], cwd);
    expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
    expect(readdirSync(cwd)).toEqual([]);
  });

  test("an output that cannot be written", async () => {
    const ran = join(scratch(), "ran");
    const result = await tuicast(["record", "-o", join(scratchFile("file", ""), "run.tuicast"), "--", "touch", ran]);
    expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining("run.tuicast: cannot write") });
    expect(existsSync(ran)).toBe(false);
  });

  test("a bundle is replaced only with --overwrite", async () => {
    const path = bundlePath();
    writeFileSync(path, "precious");
    expect(await tuicast(["record", "-o", path, "--", "true"])).toMatchObject({ status: 2 });
    expect(readFileSync(path, "utf8")).toBe("precious");
    await tuicast(["record", "-o", path, "--overwrite", "--", "echo", "new"]);
    expect((await opened(path)).printed).toBe("new\r\n");
  });
});
