name: sum
size: 120x36
files: { a.txt: "3\n4\n5\n", b.txt: "1\n2\n3\n" }
opencode: { verbosity: low }
script:
  - think: I should list the folder and look at one file.
    tools: [{ name: shell, input: { command: ls } }, { name: read, input: { path: a.txt } }]
  - think: One number a line, so awk can add them.
    tools: [{ name: shell, input: { command: "cat a.txt b.txt | awk '{s+=$1} END {print s}'" } }]
  - text: "total: 18"
steps:
  - prompt: Add up all the numbers in a.txt and b.txt. Reply with just the total.
matrix: { verbosity: [low, medium] }
expect:
  - answer: { equals: "total: 18" }
  - tools: [shell, read, shell]
  - { screen: "+ 2 commands", when: { verbosity: low } }
  - { max: { toolOutputLines: 0 }, when: { verbosity: low } }
  - { screen: "Explored: 1 read", when: { verbosity: medium } }
