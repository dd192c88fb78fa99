import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { readPackage } from "./workspace.mjs";

const LIBRARY_FOLDER = /^.*node_modules\/(@[^/]+\/)?[^/]+/;

/** These are under the MIT licence, but their packages leave its text out. */
const HOLDERS = {
  "@xterm/headless": [
    "2017-2019, The xterm.js authors (https://github.com/xtermjs/xterm.js)",
    "2014-2016, SourceLair Private Company (https://www.sourcelair.com)",
    "2012-2013, Christopher Jeffrey (https://github.com/chjj/)",
  ],
  "yoga-layout": ["Meta Platforms, Inc. and affiliates."],
};

function noticeOf(folder) {
  const { name, version, license, author } = readPackage(folder);
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice|copying)/i.test(file));
  const texts = files.map((file) => readFileSync(`${folder}/${file}`, "utf8").trim());
  if (texts.length === 0) {
    const holders = HOLDERS[name] ?? [author?.name ?? author ?? `the authors of ${name}`];
    if (license !== "MIT") throw new Error(`${name} is bundled, but has no licence file to pass on`);
    const copyright = holders.map((holder) => `Copyright (c) ${holder}`).join("\n");
    texts.push(
      readFileSync("LICENSE", "utf8")
        .replace(/^Copyright .*/m, copyright)
        .trim(),
    );
  }
  return `${name} ${version} (${license})\n\n${texts.join("\n\n")}\n`;
}

/** Writes the licence of every library that has code in one of the bundles. */
export function writeNotices(metafiles) {
  const outputs = metafiles.flatMap((metafile) => Object.values(metafile.outputs));
  const files = outputs.flatMap(({ inputs }) => Object.keys(inputs).filter((file) => inputs[file].bytesInOutput > 0));
  const folders = new Set(files.flatMap((file) => LIBRARY_FOLDER.exec(file)?.[0] ?? []));
  const notices = [...new Set([...folders].map(noticeOf))].sort();
  const heading = "The files in this folder include the following libraries.\n";
  writeFileSync("dist/THIRD-PARTY-NOTICES.txt", [heading, ...notices].join(`\n${"-".repeat(80)}\n\n`));
}
