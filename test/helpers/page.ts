import { join } from "node:path";
import { output, scratch } from "./cli.ts";

export async function exportHtml(recording, ...flags) {
  const path = join(scratch(), "page.html");
  await output(["export", recording, "-o", path, ...flags]);
  return path;
}
