# yaml-language-server: $schema=../schemas/scenario.schema.json
# The suite in the picture of docs/results.md. The gallery runs it, breaks total.sh, and runs it again.
name: totals
size: 100x26
files:
  north.txt: "3\n4\n5\n"
  south.txt: "1\n2\n3\n"
  total.sh: |
    #!/bin/sh
    numbers=$(cat north.txt south.txt)
    status=$?
    echo "$numbers" | awk '{s += $1} END {print "sum", s}'
    exit $status
script:
  - think: There is a script for this.
    tools: [{ name: read, input: { path: total.sh } }]
  - tools: [{ name: shell, input: { command: ./total.sh } }]
  - text: I ran total.sh, which adds up both regions.
steps:
  - prompt: Add up the sales of both regions.
matrix: { verbosity: [low, medium] }
expect:
  - tools: [read, shell]
  - { name: no file is missing, never: No such file, when: { verbosity: medium } }
  - { name: the total is right, tool: shell, output: sum 18 }
  - outcome: succeeded
