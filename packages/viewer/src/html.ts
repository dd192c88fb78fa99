import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { gzipSync } from "node:zlib";
import { safeText, VERSION } from "@tuicast/base";
import type { PageData } from "./page-data.ts";

const FONTS = {
  regular: "@expo-google-fonts/jetbrains-mono/400Regular/JetBrainsMono_400Regular.ttf",
  bold: "@expo-google-fonts/jetbrains-mono/700Bold/JetBrainsMono_700Bold.ttf",
};

/** The names of the page's blocks of data. */
export type BlockName = "page" | "frames" | keyof typeof FONTS;

function escapeHtml(text: string): string {
  return safeText(text).replace(/[&<>"']/g, (char) => `&#${char.charCodeAt(0)};`);
}

/** The build puts the page's parts beside the bundled code. */
function builtPart(name: string): Promise<string> {
  return readFile(new URL(`./page/${name}`, import.meta.url), "utf8");
}

/** As base64, recorded text has no way to end its element. */
function dataBlock(name: BlockName, content: string | Uint8Array): string {
  return `<script type="application/gzip" id="data-${name}">${gzipSync(content).toString("base64")}</script>`;
}

async function fontBlock(name: keyof typeof FONTS): Promise<string> {
  return dataBlock(name, await readFile(createRequire(import.meta.url).resolve(FONTS[name])));
}

/** `still` is the screen to show where scripts don't run, as in a mail program's preview. */
export async function pageHtml(data: PageData, frames: Uint8Array, still: string): Promise<string> {
  const [script, style, body] = await Promise.all([
    builtPart("main.js"),
    builtPart("page.css"),
    builtPart("body.html"),
  ]);
  const hash = (text: string): string => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
  // The browser itself then refuses every request, and every script but ours.
  const policy = `default-src 'none'; script-src ${hash(script)}; style-src ${hash(style)}; img-src data:; base-uri 'none'; form-action 'none'`;
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="generator" content="tuicast ${VERSION}">
<title>${escapeHtml(data.title)}</title>
<link rel="icon" href="data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 16 16'%3E%3Cpath d='M3 1v14l12-7z' fill='%236d5ae6'/%3E%3C/svg%3E">
<style>${style}</style>
</head>
<body>
<noscript><p>This is the last screen. To play the recording, open the file in a browser with JavaScript.</p>
<pre>
${escapeHtml(still)}</pre></noscript>
${body}${dataBlock("page", JSON.stringify(data))}
${dataBlock("frames", frames)}
<!-- JetBrains Mono: Copyright 2020 The JetBrains Mono Project Authors. SIL Open Font License 1.1, openfontlicense.org -->
${await fontBlock("regular")}
${await fontBlock("bold")}
<script>${script}</script>
</body>
</html>
`;
}
