packages:
  - packages/*
  - cli
  - scripts/types
  - test
# These belong to test/, so that the demo doesn't fetch them, but every package's tests use them.
publicHoistPattern:
  - "@biomejs/biome"
  - fast-check
  - omggif
  - pngjs
  - vitest
# The others come with their binaries.
allowBuilds:
  better-sqlite3@12.11.1: true
  better-sqlite3@13.2.0: false
  esbuild: false
  node-pty: false
