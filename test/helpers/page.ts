import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { output, scratch } from "./cli.ts";

export async function exportHtml(recording, ...flags) {
  const path = join(scratch(), "page.html");
  await output(["export", recording, "-o", path, ...flags]);
  return path;
}

export const unpacked = (data) => gunzipSync(Buffer.from(data, "base64"));

/** All that a page holds, unpacked. */
export const contentOf = (path) => readFileSync(path, "utf8").replace(/(?<=id="data-[\w-]+">)[^<]+/g, unpacked);

/** The data of a results page, with a function that unpacks any of its blocks. */
export function resultsIn(path) {
  const html = readFileSync(path, "utf8");
  const block = (name) => unpacked(new RegExp(`id="data-${name}">([^<]+)`).exec(html)[1]);
  return { ...JSON.parse(block("results")), block };
}
