import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

// Every path in the build is relative to the root.
process.chdir(fileURLToPath(new URL("../..", import.meta.url)));

export const readPackage = (folder) => JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));

export const root = readPackage(".");

/** The source file behind each name of an inner package. With it, the build needs none of pnpm's links. */
export const sources = {};
for (const folder of readdirSync("packages").map((name) => `./packages/${name}`)) {
  if (folder.includes("/packages/.")) continue;
  const { name, exports } = readPackage(folder);
  for (const [subpath, file] of Object.entries(typeof exports === "string" ? { ".": exports } : exports)) {
    sources[name + subpath.slice(1)] = folder + file.slice(1);
  }
}

export const LIBRARY = sources["@tuicast/library"];
