import { CHECK_EXAMPLES } from "./examples.ts";
import { formsOf, keyRow, keyRows, keysOf, keyTable, objectsIn, SCENARIO, valueName } from "./keys.ts";
import { code, fenced, link, listed, page, sentence, table } from "./markdown.ts";

const INTRO = `A rubric is a list of checks under \`expect\`, in a scenario or in a file of its own. The first key of a check says what kind it is.
[Grading](../grading.md) explains how checks are judged, and when one is an error.`;

const HOME = "scenario.md";
const SHARED_HEADING = "Shared keys";
const ON_EVERY_CHECK = ["name", "when"];
const SHARED = [...ON_EVERY_CHECK, "turn", "subagents", "ignoreCase", "count", "style"];

/** The keys of each check, with the one that names it first. */
const CHECKS = formsOf(SCENARIO.properties.expect.items).map(keysOf);

export const CHECK_NAMES = CHECKS.map(([[name]]) => name);

const linkTo = (name) => link(code(name), name);

function valueIn(name, node) {
  if (name !== "not") return valueName(node, HOME);
  const negatable = objectsIn(node).map((form) => linkTo(keysOf(form)[0][0]));
  return `a check of ${listed(negatable, "disjunction")}`;
}

function section([[name, node], ...further]) {
  const shared = further.map(([key]) => key).filter((key) => SHARED.includes(key) && !ON_EVERY_CHECK.includes(key));
  const own = further.filter(([key]) => !SHARED.includes(key));
  // The keys inside these two are those of other checks.
  const inner = ["tools", "not"].includes(name) ? [] : keyRows([[name, node]], HOME).slice(1);
  const sharedKeys = shared.length ? ` ${link("Shared keys", SHARED_HEADING)}: ${shared.map(code).join(", ")}.` : "";
  return [
    `## ${name}`,
    sentence(node.description),
    fenced("yaml", CHECK_EXAMPLES[name] ?? ""),
    `Value: ${valueIn(name, node)}.${sharedKeys}`,
    keyTable([...inner, ...keyRows(own, HOME)]),
  ];
}

export function checksPage() {
  const shared = SHARED.map((name) => CHECKS.flat().find(([key]) => key === name));
  return page(
    "Checks",
    "the schemas in packages/scenario/src/checks",
    INTRO,
    table(
      ["Check", "Holds when"],
      CHECKS.map(([head]) => [linkTo(head[0]), keyRow(head)[2].split(/(?<=\.) /)[0]]),
    ),
    CHECKS.map(section),
    `## ${SHARED_HEADING}`,
    `Every check takes ${listed(ON_EVERY_CHECK.map(code))}, and each check above says which of the others it takes.`,
    keyTable(keyRows(shared, HOME)),
  );
}
