import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { Extractor, ExtractorConfig } from "@microsoft/api-extractor";
import { LIBRARY, root, sources } from "../build/workspace.mjs";

const WORK = resolve("dist/declarations");
const OUTPUT = "dist/index.d.ts";

/** One .d.ts for each source file that the library reaches. */
function emitDeclarations() {
  const paths = Object.fromEntries(Object.entries(sources).map(([name, file]) => [name, [resolve(file)]]));
  const emit = { noEmit: false, declaration: true, emitDeclarationOnly: true, noCheck: true };
  const compilerOptions = { ...emit, paths, rootDir: resolve("."), outDir: WORK };
  const config = { extends: resolve("tsconfig.json"), compilerOptions, include: [resolve(LIBRARY)] };
  mkdirSync(WORK, { recursive: true });
  writeFileSync(join(WORK, "tsconfig.json"), JSON.stringify(config));
  execFileSync(process.execPath, ["scripts/types/node_modules/typescript/bin/tsc", "-p", WORK], { stdio: [0, 2, 2] });
}

/** API Extractor takes in what is imported by a relative path, and leaves the rest as imports. */
function inlineInnerPackages() {
  for (const name of readdirSync(WORK, { recursive: true }).filter((file) => file.endsWith(".d.ts"))) {
    const file = join(WORK, name);
    const pathTo = (source) => `./${relative(dirname(file), join(WORK, source)).replaceAll("\\", "/")}`;
    const text = readFileSync(file, "utf8").replace(/(?<=")@tuicast\/[^"]+/g, (inner) => pathTo(sources[inner]));
    writeFileSync(file, text);
  }
}

function rollUp() {
  const entry = join(WORK, LIBRARY.replace(/ts$/, "d.ts"));
  const { compilerOptions } = JSON.parse(readFileSync("tsconfig.json", "utf8"));
  const config = ExtractorConfig.prepare({
    configObject: {
      projectFolder: process.cwd(),
      mainEntryPointFilePath: entry,
      compiler: { overrideTsconfig: { compilerOptions, files: [entry] }, skipLibCheck: true },
      dtsRollup: { enabled: true, untrimmedFilePath: resolve(OUTPUT) },
      newlineKind: "lf",
    },
    packageJsonFullPath: resolve("package.json"),
  });
  if (!Extractor.invoke(config, { messageCallback: showErrorsOnly }).succeeded) throw new Error("no types were built");
}

function showErrorsOnly(message) {
  message.handled = message.logLevel !== "error";
}

/** Writes the library's types as one file, which names no package that its user may lack. */
export function writeTypes() {
  emitDeclarations();
  inlineInnerPackages();
  rollUp();
  rmSync(WORK, { recursive: true });
  const text = readFileSync(OUTPUT, "utf8");
  for (const [, name] of text.matchAll(/^import .* from ['"](?!node:)((?:@[^/]+\/)?[^/'"]+)/gm)) {
    if (!root.dependencies[name]) throw new Error(`the library's types need ${name}, which is not in dependencies`);
  }
  writeFileSync(OUTPUT, `/// <reference types="node" />\n${text}`);
}
