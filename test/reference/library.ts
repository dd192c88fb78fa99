import { ERROR_CODES } from "@tuicast/base";
import { readLibrary } from "./declarations.ts";
import { code, fenced, link, listed, page, prose, sentence, table } from "./markdown.ts";

const INTRO = `These are all the exports of \`tuicast\`; [the guide to the library](../api.md) shows them at work. A field with \`?\` is optional.
Times are in seconds unless a field says otherwise.`;

/** They are not exported, but so many exported types have their fields that the page lists those once. */
const SHARED = ["AgentOptions", "PictureOptions"];

/** Their fields are explained on another page. */
const WITHOUT_FIELDS = { ScenarioData: "scenario.md", Manifest: "../format.md", AgentRecord: "../format.md" };

const byName = (a, b) => a.name.localeCompare(b.name, "en");
const linkTo = ({ name }) => link(code(name), name);
const isFrom = (type) => (field) => type.fields.some(({ name, owner }) => name === field.name && owner === field.owner);

/** The types whose fields `type` has too, less any that another of them has. */
function basesOf(type, types) {
  const has = (whole, part) =>
    whole.fields.length > part.fields.length &&
    part.fields.some((field) => field.owner === part.name && isFrom(whole)(field)) &&
    part.fields.every((field) => whole.fields.some(({ name }) => name === field.name));
  const bases = types.filter((other) => has(type, other));
  return bases.filter((base) => !bases.some((other) => has(other, base)));
}

function fieldsOf(type, types) {
  if (type.name in WITHOUT_FIELDS) return `Its fields have [a page of their own](${WITHOUT_FIELDS[type.name]}).`;
  if (type.name === "ErrorCode") {
    const rows = Object.entries(ERROR_CODES).map(([name, meaning]) => [code(name), sentence(meaning)]);
    return table(["Code", "Meaning"], rows);
  }
  const bases = basesOf(type, types);
  const rows = type.fields
    .filter((field) => !bases.some((base) => isFrom(base)(field)))
    .map((field) => [code(field.name + (field.isOptional ? "?" : "")), code(field.type), sentence(field.doc)]);
  return [
    table(["Field", "Type", "Meaning"], rows),
    bases.length > 0 && `It also has the fields of ${listed(bases.map(linkTo))}.`,
  ];
}

const typeSection = (type, types) => [`### ${type.name}`, sentence(type.doc), fieldsOf(type, types)];
const mentions = ({ parameters, result }, type) => new RegExp(`\\b${type.name}\\b`).test([...parameters, result]);

function signatureOf({ name, parameters, result }) {
  const oneLine = `function ${name}(${parameters.join(", ")}): ${result}`;
  return oneLine.length <= 110 ? oneLine : `function ${name}(\n  ${parameters.join(",\n  ")},\n): ${result}`;
}

export function libraryPage() {
  const { exported, shared, nested } = readLibrary(SHARED, Object.keys(WITHOUT_FIELDS));
  const functions = exported.filter(({ parameters }) => parameters).sort(byName);
  const types = [...exported.filter(({ fields }) => fields), ...shared].sort(byName);
  // A type that only one function names stands under that function.
  const homeOf = (type) => {
    const [first, second] = functions.filter((one) => mentions(one, type));
    return second ? undefined : first;
  };
  const sectionsAt = (home) => types.filter((type) => homeOf(type) === home).map((type) => typeSection(type, types));
  const functionSection = (one) => {
    const elsewhere = types.filter((type) => mentions(one, type) && homeOf(type) !== one);
    return [
      `## ${one.name}`,
      fenced("ts", signatureOf(one)),
      [
        sentence(one.doc),
        one.throws && prose(one.throws.replace(/^\{(\w+)\}/, "It throws an `$1`")),
        elsewhere.length > 0 && `See ${listed(elsewhere.map(linkTo))}.`,
      ]
        .filter(Boolean)
        .join(" "),
      sectionsAt(one),
    ];
  };
  return page(
    "Library exports",
    "the doc comments of what packages/tuicast/src/index.ts exports",
    INTRO,
    `The functions are ${listed(functions.map(linkTo))}. For faults, see ${linkTo({ name: "InputError" })} and ${linkTo({ name: "ErrorCode" })}.`,
    functions.map(functionSection),
    "## Shared types",
    `Of these, ${listed(SHARED.map(code))} are not exported.`,
    sectionsAt(undefined),
    "## Nested types",
    "These names stand in the types above, and are not exported. The package's `dist/index.d.ts` has the comments on their fields, and the class `Row`.",
    table(
      ["Name", "Stands for"],
      nested.sort(byName).map(({ name, type }) => [code(name), code(type)]),
    ),
  );
}
