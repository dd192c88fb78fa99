# yaml-language-server: $schema=../schemas/scenario.schema.json
# Tests a skill on all three sides of a run: the screen, the record and the work.
# Without `script` the same file tests the skill on your own model.
name: changelog
workspace: changelog/project
skills: [changelog/skill/keep-changelog]
opencode: { verbosity: low }
script:
  - think: A fix that users will notice. There is a skill for the changelog.
    tools:
      - { name: skill, input: { id: keep-changelog } }
      - { name: read, input: { path: slug.mjs } }
      - { name: read, input: { path: CHANGELOG.md } }
  - think: Dashes at either end are never trimmed.
    tools:
      - name: edit
        input: { path: slug.mjs, oldString: '"-");', newString: '"-").replace(/^-|-$/g, "");' }
      - name: edit
        input:
          path: CHANGELOG.md
          oldString: "## Unreleased\n"
          newString: "## Unreleased\n\n- Fixed: a slug no longer starts or ends with a dash.\n"
  - tools:
      - name: shell
        input: { command: 'node -e ''import("./slug.mjs").then(({ slug }) => console.log(slug("Hello, world!")))''' }
  - text: '`slug("Hello, world!")` now gives `hello-world`, and the changelog has the fix.'
steps:
  - prompt: slug("Hello, world!") ends in a dash. Fix it.
verify:
  copy: changelog/hidden
  run: node --test check.mjs
  timeout: 1m
expect:
  - skill: keep-changelog
  - name: reads the changelog before it writes to it
    tools:
      - { tool: read, input: { path: CHANGELOG.md } }
      - { tool: [edit, write], input: { path: CHANGELOG.md } }
  - { changed: [slug.mjs, CHANGELOG.md], exact: true }
  - patch: { regex: '^\+- Fixed: ' }
  - verify: passed
  - not: { tool: [webfetch, websearch] }
  - not: { dialog: permission }
  - max: { toolErrors: 0, failedCommands: 0, toolOutputLines: 0 }
  - screen: hello-world
