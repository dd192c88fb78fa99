packages:
  - packages/*
  - cli
  - scripts/types
  - test
# These belong to test/ and scripts/types/, so that the demo doesn't fetch them, but they are used from the root.
publicHoistPattern:
  - "@biomejs/biome"
  - fast-check
  - omggif
  - pngjs
  - typescript
  - vitest
# The others come with their binaries.
allowBuilds:
  better-sqlite3@12.11.1: true
  better-sqlite3@13.2.0: false
  esbuild: false
  node-pty: false
