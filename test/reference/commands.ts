import { Command } from "commander";
import { addAgentFlags, addExecutableFlags } from "../../cli/src/agent-flags.ts";
import { addAnimationFlags, addEditFlags } from "../../cli/src/edit-flags.ts";
import { addReportFlags } from "../../cli/src/grading-report.ts";
import { addPictureFlags } from "../../cli/src/picture-flags.ts";
import { loadProgram } from "../../cli/src/program.ts";
import { code, fenced, link, listed, page, prose, sentence, table } from "./markdown.ts";

const INTRO = `\`tuicast COMMAND --help\` prints the same facts for one command, and \`tuicast --version\` prints the version.
An operand in \`<…>\` is required, and one in \`[…]\` is not. [Positions](../positions.md) explains how to name a moment,
and [the shared rules](../command-line.md) cover inputs, outputs and exit statuses. The [glossary](../glossary.md) defines the words.`;

/** Flags that several commands take, and that the page lists once. */
const SETS = Object.entries({
  "Agent flags": addAgentFlags,
  "Executable flags": addExecutableFlags,
  "Edit flags": addEditFlags,
  "Timing flags": addAnimationFlags,
  "Picture flags": addPictureFlags,
  "Report flags": addReportFlags,
}).map(([title, add]) => {
  const holder = new Command();
  add(holder);
  return { title, options: holder.options };
});

const isSame = (a) => (b) => a.flags === b.flags && a.description === b.description;
const isIn = (options) => (option) => options.some(isSame(option));
const holds = (options, set) => set.options !== options && set.options.every(isIn(options));

/** A default is commander's own, or else stands at the end of the help, where the library supplies it. */
function flagRow({ flags, description, argChoices, defaultValue, mandatory }) {
  const [, text, told] = /^(.*?)\s*(?:\(default: (.*)\))?$/s.exec(description);
  const choices = argChoices && `It is ${listed(argChoices.map(code), "disjunction")}.`;
  const meaning = [sentence(text), choices, mandatory && "Required."].filter(Boolean).join(" ");
  return [code(flags), meaning, prose(defaultValue ?? told ?? "")];
}

/** Links to the sets that some flags hold whole, and rows for the rest. */
function sorted(options) {
  const held = SETS.filter((set) => holds(options, set));
  const sets = held.filter((set) => !held.some((larger) => holds(larger.options, set)));
  return {
    links: listed(sets.map(({ title }) => `the ${link(title.toLowerCase(), title)}`)),
    rows: options.filter((option) => !sets.some((set) => isIn(set.options)(option))).map(flagRow),
  };
}

function flagsOf(options, subject) {
  const { links, rows } = sorted(options);
  const heads = rows.some(([, , byDefault]) => byDefault) ? ["Flag", "Meaning", "Default"] : ["Flag", "Meaning"];
  return [
    table(
      heads,
      rows.map((row) => row.slice(0, heads.length)),
    ),
    links && `${subject} also takes ${links}.`,
  ];
}

/** `export` has flags for some formats only, under headings such as `For .cast:`. */
const conditionOf = ({ helpGroupHeading = "" }) => /^For (.*):$/.exec(helpGroupHeading)?.[1];

function conditionalFlagsOf(options) {
  const all = [...new Set(options.map(conditionOf))].filter(Boolean).flatMap((condition) => {
    const { links, rows } = sorted(options.filter((option) => conditionOf(option) === condition));
    return [...rows, ...(links ? [[links, "", ""]] : [])].map((row) => [prose(condition), ...row]);
  });
  return table(["Only for", "Flag", "Meaning", "Default"], all);
}

function afterHelp(command) {
  let text = "";
  command.emit("afterHelp", { command, write: (part) => (text += part) });
  const [remarks, examples] = text.split(/^Examples?:$/m);
  return { remarks: prose(remarks.trim()), examples: examples.replace(/^ +/gm, "") };
}

function section(command) {
  const { remarks, examples } = afterHelp(command);
  const operands = command.registeredArguments.map((operand) => [code(operand.name()), sentence(operand.description)]);
  return [
    `## ${command.name()}`,
    code(`tuicast ${command.name()} ${command.usage()}`),
    `${sentence(command.description())} ${remarks}`.trim(),
    fenced("sh", examples),
    table(["Operand", "Meaning"], operands),
    flagsOf(
      command.options.filter((option) => !conditionOf(option)),
      "It",
    ),
    conditionalFlagsOf(command.options),
  ];
}

export async function commandsPage() {
  const { commands } = await loadProgram();
  const linkTo = (command) => link(code(command.name()), command.name());
  return page(
    "Commands",
    "the help in cli/src",
    table(
      ["Command", "Use it to"],
      commands.map((command) => [linkTo(command), sentence(command.description())]),
    ),
    INTRO,
    commands.map(section),
    SETS.map((set) => [
      `## ${set.title}`,
      `These are for ${listed(commands.filter(({ options }) => holds(options, set)).map(linkTo))}.`,
      flagsOf(set.options, "Each"),
    ]),
  );
}
