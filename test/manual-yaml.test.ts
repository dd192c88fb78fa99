import { rubricOf } from "@tuicast/grade";
import { expect, test } from "vitest";
import { blocksOf, PAGES } from "./helpers/markdown.ts";
import { parseScenario } from "./helpers/scenarios.ts";

const isWorkflow = (yaml) => /^(jobs|- uses):/m.test(yaml);
const isEditList = (yaml) => /^(select|cut|speed|hold|caption|highlight):/m.test(yaml);
const isOnlyComments = (yaml) => !/^[^#\n]/m.test(yaml);

/** A scenario around an example that shows only a part of one. A bare list is of checks. */
function asScenario(yaml) {
  if (yaml.startsWith("- ")) return `expect:\n${yaml}`;
  return isEditList(yaml) ? `edit:\n${yaml.replace(/^/gm, "  ")}` : yaml;
}

const examples = PAGES.flatMap((page) =>
  blocksOf(page)
    .filter(({ info, content }) => info === "yaml" && !isWorkflow(content) && !isOnlyComments(content))
    .map(({ map, content }) => [`${page}:${map[0] + 1}`, asScenario(content)]),
);

test("the manual's examples in YAML are found", () => {
  expect(examples.length).toBeGreaterThan(20);
});

test.each(examples)("the example at %s is a valid scenario", (_, yaml) => {
  const scenario = parseScenario(yaml, "example.yaml");
  expect(scenario.expect ? rubricOf(scenario).criteria.length : Object.keys(scenario).length).toBeGreaterThan(0);
});
