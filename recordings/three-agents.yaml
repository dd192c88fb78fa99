# One script and one rubric for three agents. Only the block of each differs: it makes `rm` need permission.
name: three-agents
size: 60x49
workspaceName: sum
matrix: { agent: [opencode, claude-code, codex] }
files:
  sum.mjs: |
    export const sum = (words) =>
      words.reduce((a, b) => a + b, 0);
  test.mjs: |
    import { sum } from "./sum.mjs";

    const total = sum(["3", "4"]);
    console.log(total === 7 ? "ok" : `FAIL: got ${total}`);
    process.exitCode = total === 7 ? 0 : 1;
  debug.log: ""

opencode:
  verbosity: medium
  config: { permission: { bash: { "*": allow, "rm *": ask } } }
claude-code:
  verbosity: high
  settings: { permissions: { allow: [Bash, Edit], ask: ["Bash(rm *)"] } }
codex:
  verbosity: medium
  ask: [rm]
permission: allow

script:
  - tools: [{ name: shell, input: { command: node test.mjs } }]
  - tools: [{ name: read, input: { path: sum.mjs } }]
  - text: "`sum` joins strings instead of adding numbers."
  - tools: [{ name: edit, input: { path: sum.mjs, oldString: a + b, newString: a + Number(b) } }]
  - tools: [{ name: shell, input: { command: rm debug.log } }]
  - text: Fixed, and the log is gone.
steps:
  - prompt: Why does the test fail?
  - prompt: Fix it, and tidy up.

verify: { run: node test.mjs }
expect:
  - { tools: [shell, read, edit, shell], exact: true }
  - { tool: shell, input: { command: node test.mjs }, exitCode: 1, output: "FAIL: got 034" }
  - { tool: edit, input: { path: sum.mjs, newString: Number(b) }, turn: 2 }
  - { answer: joins strings, turn: 1 }
  - { dialog: permission, text: rm debug.log, count: 1, turn: 2 }
  - { changed: [sum.mjs, debug.log], exact: true }
  - ever: "FAIL: got 034"
  - screen: the log is gone
  - max: { failedCommands: 1, toolErrors: 0, toolOutputLines: 12 }
  - { max: { cost: $1 }, when: { agent: [opencode, claude-code] } }
