// npm run bench [SUITE…] [-- --quick]
//
// A suite is a file in bench/suites whose default export is `async ({ quick }) => rows`. A row is
// `{ measure, value, target?, holds? }`: three texts, and whether the target was met. `quick` asks it to leave out
// what takes minutes. The exit status is 1 if a target was missed.
import { readdirSync } from "node:fs";
import { cpus } from "node:os";
import { parseArgs } from "node:util";

const { values, positionals } = parseArgs({ options: { quick: { type: "boolean" } }, allowPositionals: true });
const suites = readdirSync(new URL("suites", import.meta.url))
  .filter((file) => file.endsWith(".mjs"))
  .map((file) => file.replace(/\.mjs$/, ""));
const unknown = positionals.find((name) => !suites.includes(name));
if (unknown) {
  console.error(`There is no suite "${unknown}". The suites are ${suites.join(", ")}.`);
  process.exit(2);
}

function printTable(rows) {
  const cells = rows.map(({ measure, value, target = "", holds }) => [
    measure,
    String(value),
    holds === false ? `${target} MISSED` : target,
  ]);
  const table = [["Measure", "Result", "Target"], ["---", "---", "---"], ...cells];
  const widths = table[0].map((_, column) => Math.max(...table.map((row) => row[column].length)));
  for (const row of table) console.log(`| ${row.map((cell, column) => cell.padEnd(widths[column])).join(" | ")} |`);
}

console.log(
  `Node ${process.versions.node}, ${process.platform} ${process.arch}, ${cpus().length} × ${cpus()[0]?.model}`,
);
for (const name of positionals.length ? positionals : suites) {
  console.log(`\n## ${name}\n`);
  const rows = await (await import(`./suites/${name}.mjs`)).default({ quick: values.quick ?? false });
  printTable(rows);
  if (rows.some(({ holds }) => holds === false)) process.exitCode = 1;
}
