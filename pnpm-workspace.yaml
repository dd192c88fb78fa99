packages:
  - packages/*
  - cli
  - test
  - test/opencode-v1
onlyBuiltDependencies:
  - "@anthropic-ai/claude-code"
  - "@opencode/cli"
  - better-sqlite3
  - esbuild
  - node-pty
  - opencode-ai
