import { PICTURE_KEY_NAMES } from "@tuicast/scenario";
import { SCENARIO_EXAMPLES } from "./examples.ts";
import { formsOf, keyRow, keyRows, keysOf, keyTable, objectsIn, SCENARIO } from "./keys.ts";
import { code, fenced, link, listed, page, sentence, table } from "./markdown.ts";

const INTRO = `A scenario is a YAML or JSON file, and each of these keys is optional. Flags override the file, and folders are relative to it.
A top-level key that starts with \`x-\` is ignored, as a home for anchors, and any other unknown key is an error.
[Recording](../recording.md) explains how a scenario runs, and [Checks](checks.md) lists what \`expect\` takes.`;

const example = (name) => SCENARIO_EXAMPLES[name] && fenced("yaml", SCENARIO_EXAMPLES[name]);
const namesIn = (node) => objectsIn(node).flatMap((form) => keysOf(form).map(([key]) => key));

/** The first key of a step says what it does. */
function steps() {
  const forms = formsOf(SCENARIO.definitions.step).map(keysOf);
  const further = new Map(forms.flatMap(([, ...keys]) => keys).map((key) => [key[0], keyRow(key)]));
  return [
    "A step has one of these keys.",
    table(
      ["Step", "Value", "Meaning", "Also takes"],
      forms.map(([head, ...keys]) => [...keyRow(head), keys.map(([key]) => code(key)).join(", ")]),
    ),
    "These keys may stand beside it.",
    keyTable([...further.values()]),
  ];
}

function outputs(node) {
  const elsewhere = [...PICTURE_KEY_NAMES, ...namesIn(SCENARIO.properties.edit)];
  return [
    keyTable(keyRows(keysOf(objectsIn(node)[0]).filter(([key]) => !elsewhere.includes(key)))),
    `An output also takes the keys of [\`edit\`](#edit), and the [picture flags](commands.md#picture-flags) in camel case:
${listed(PICTURE_KEY_NAMES.map(code))}. \`cursor: false\` stands for \`--no-cursor\`.`,
  ];
}

const plain = (node) => keyTable(keyRows(objectsIn(node).flatMap(keysOf)));

const hasSection = ([key, node]) => key === "steps" || (key !== "expect" && namesIn(node).length > 0);

function topRow([key, node]) {
  const [name, value, meaning] = keyRow([key, node]);
  if (key === "expect") return [name, "list of [checks](checks.md)", meaning];
  return [name, hasSection([key, node]) ? link("see below", key) : value, meaning];
}

function kindOfValue(definition) {
  const keys = keysOf(definition);
  const more = definition.title === "position" ? " [Positions](../positions.md) lists every form." : "";
  return [`### ${definition.title}`, sentence(definition.description) + more, keyTable(keyRows(keys))];
}

export function scenarioPage() {
  const keys = keysOf(SCENARIO);
  const kinds = Object.values(SCENARIO.definitions).filter(({ title }) => title && title !== "steps");
  return page(
    "Scenario keys",
    "the schemas in packages/scenario and in each agent's settings.ts",
    example("whole"),
    INTRO,
    keyTable(keys.map(topRow)),
    keys.filter(hasSection).map(([key, node]) => [`## ${key}`, example(key), ({ steps, outputs }[key] ?? plain)(node)]),
    "## Kinds of value",
    kinds.toSorted((a, b) => a.title.localeCompare(b.title, "en")).map(kindOfValue),
  );
}
