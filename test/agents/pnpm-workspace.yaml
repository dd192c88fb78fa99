# A workspace apart, since pnpm installs all of the main one to build tuicast from a git URL, and these take 1.5 GB.
packages:
  - opencode-v1
allowBuilds:
  "@anthropic-ai/claude-code": true
  "@opencode/cli": true
  opencode-ai: true
