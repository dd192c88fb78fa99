// node scripts/check-screens.mjs FOLDER
//
// Compares `tuicast frame` with a corpus of casts. FOLDER/expected.json maps each file to a list of `{at, text}`.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const cli = fileURLToPath(new URL("../dist/tuicast.js", import.meta.url));
const folder = process.argv[2];
const screens = Object.entries(JSON.parse(readFileSync(join(folder, "expected.json"), "utf8"))).flatMap(
  ([file, list]) => list.map((screen) => ({ file, ...screen })),
);

const wrong = screens.filter(({ file, at, text }) => {
  const shown = execFileSync(process.execPath, [cli, "frame", join(folder, file), "--at", `${at}`], {
    encoding: "utf8",
  });
  const differs = shown.trimEnd() !== text.trimEnd();
  if (differs) console.error(`${file} at ${at} should show:\n${text}\nIt shows:\n${shown}`);
  return differs;
});
console.log(`screens: ${screens.length - wrong.length} passed, ${wrong.length} failed`);
process.exitCode = wrong.length || screens.length === 0 ? 1 : 0;
