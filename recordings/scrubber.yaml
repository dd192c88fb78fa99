# The scrubber's own GIF: `npm run gif:scrubber` records `tuicast scrub bugfix.tuicast` with these steps.
name: scrubber
size: 138x30
steps:
  - wait: { regex: 'frame \d+/\d+ ' }
  - marker: open
  - sleep: 2
  # To the call that failed. The TUI folded its output away; the record has it.
  - press: e
  - wait: received
  - sleep: 2.5
  - press: "]"
  - sleep: 1
  - press: "]"
  - sleep: 0.6
  - press: + +
  - press: space
  - wait: "playing"
  - wait: "paused"
  - press: "- -"
  - sleep: 1
  - type: /permission
  - sleep: 0.4
  - press: enter
  - wait: on screen
  - sleep: 2
  - press: escape
  - sleep: 0.3
  - press: i
  - sleep: 0.6
  - press: "]"
  - sleep: 0.6
  - press: "]"
  - sleep: 0.6
  - press: "]"
  - sleep: 0.6
  - press: o
  - sleep: 1
  - press: g
  - wait: Saved
  - sleep: 1
  - marker: done
  - press: q
