// The examples on the pages. A test reads each as a scenario or a rubric.

export const SCENARIO_EXAMPLES = {
  whole: `
files: { a.txt: "7\\n", b.txt: "11\\n" }
permission: allow
steps:
  - prompt: Add the numbers in a.txt and b.txt
expect:
  - answer: "18"`,
  opencode: `
opencode:
  verbosity: low
  config: { permission: { edit: ask } }
  cli: { theme: { mode: light } }`,
  script: `
script:
  - think: I should look first.
    tools: [{ name: shell, input: { command: ls } }]
  - error: { status: 429, retryAfter: 2 }
  - { stall: 5, text: All done. }`,
  steps: `
steps:
  - prompt: Ask me which file to use
  - press: down enter
  - { wait: Done, timeout: 30s }`,
  matrix: "matrix: { agent: [opencode, codex], size: [80x24, 120x36] }",
  verify: "verify: { copy: hidden, run: npm test, timeout: 2m }",
  edit: `
edit:
  cut: retry:1..dialog:1
  speed: turn:1..turn:2=3
  caption: [{ at: "error:1", text: The test fails }]`,
  outputs: `
outputs:
  - demo.gif
  - { file: end.png, window: true, scale: 2 }`,
};

export const CHECK_EXAMPLES = {
  screen: `
- screen: "total: 18"
- { screen: Allow once, at: "dialog:1" }`,
  ever: "- { ever: Rate limit exceeded, style: { fg: orange } }",
  never: "- { never: { regex: 'error|denied' }, ignoreCase: true }",
  answer: '- { answer: "18", turn: 1 }',
  tools: "- tools: [read, edit, { tool: shell, exitCode: 0 }]",
  tool: "- { tool: shell, input: { command: npm test }, exitCode: 0, count: { max: 2 } }",
  skill: "- skill: changelog",
  outcome: "- outcome: succeeded",
  model: "- model: anthropic/claude-sonnet-4-5",
  dialog: "- { dialog: permission, text: rm -rf }",
  retry: "- { retry: 429, count: 1 }",
  max: "- max: { toolErrors: 0, cost: 0.05, seconds: 2m }",
  changed: "- { changed: [src/**, README.md], exact: true }",
  patch: "- patch: { regex: '^\\+.*TODO' }",
  verify: "- { verify: passed, output: 3 passed }",
  ended: "- ended: blocked",
  exitStatus: "- exitStatus: 0",
  not: "- not: { tool: [webfetch, websearch] }",
};
