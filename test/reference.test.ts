// Also the generator: `npm run reference` runs this file with --update.
import { join } from "node:path";
import { rubricOf } from "@tuicast/grade";
import { PICTURE_KEY_NAMES } from "@tuicast/scenario";
import { Command } from "commander";
import { describe, expect, test } from "vitest";
import { addPictureFlags } from "../cli/src/picture-flags.ts";
import { ROOT } from "./helpers/cli.ts";
import { parseScenario } from "./helpers/scenarios.ts";
import { CHECK_NAMES, checksPage } from "./reference/checks.ts";
import { commandsPage } from "./reference/commands.ts";
import { CHECK_EXAMPLES, SCENARIO_EXAMPLES } from "./reference/examples.ts";
import { libraryPage } from "./reference/library.ts";
import { UNDESCRIBED } from "./reference/markdown.ts";
import { scenarioPage } from "./reference/scenario.ts";

const PAGES = {
  commands: await commandsPage(),
  scenario: scenarioPage(),
  checks: checksPage(),
  library: libraryPage(),
};

describe.each(Object.entries(PAGES))("docs/reference/%s.md", (name, page) => {
  test("is current; `npm run reference` writes it", async () => {
    await expect(page).toMatchFileSnapshot(join(ROOT, `docs/reference/${name}.md`));
  });

  test("has a description from the code for all that it lists", () => {
    let heading: string;
    const undescribed = page.split("\n").flatMap((line) => {
      if (line.startsWith("#")) heading = line;
      return line.includes(UNDESCRIBED) ? `${heading}: ${line}` : [];
    });
    expect(undescribed).toEqual([]);
  });
});

test("each picture key of an output is one of the picture flags, to which the page sends its reader", () => {
  const command = new Command();
  addPictureFlags(command);
  expect(command.options.map((option) => option.attributeName()).sort()).toEqual(PICTURE_KEY_NAMES.toSorted());
});

test.each(CHECK_NAMES)("the check %s has a valid example in test/reference/examples.ts", (name) => {
  const rubric = parseScenario(`expect:\n${CHECK_EXAMPLES[name]}`, "example.yaml");
  for (const check of rubric.expect) expect(check).toHaveProperty(name);
  expect(rubricOf(rubric).criteria).not.toEqual([]);
});

test.each(Object.entries(SCENARIO_EXAMPLES))("the example of a scenario's %s is valid", (_, example) => {
  expect(() => parseScenario(example, "example.yaml")).not.toThrow();
});
