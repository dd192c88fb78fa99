import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { safeText, VERSION } from "@tuicast/base";
import type { Block } from "./blocks.ts";
import { fontsBlock, type UsedGlyphs } from "./used-glyphs.ts";

export interface Page {
  /** A folder of `page/`, with the `main.ts`, `page.css` and `body.html` of this kind of page. */
  kind: "run" | "pair" | "results" | "embed";
  title: string;
  blocks: readonly Block[];
  /** What its screens show, for its fonts. */
  glyphs: readonly UsedGlyphs[];
  /** The text to show where scripts don't run, as in a mail program's preview. */
  still: string;
  /** What to say above that text. By default, that it is the last screen. */
  stillHeading?: string;
}

const LAST_SCREEN = "This is the last screen. To play the recording, open the file in a browser with JavaScript.";

export function escapeHtml(text: string): string {
  return safeText(text).replace(/[&<>"']/g, (char) => `&#${char.charCodeAt(0)};`);
}

/** The build puts the page's parts beside the bundled code. */
function builtPart(name: string): Promise<string> {
  return readFile(new URL(`./page/${name}`, import.meta.url), "utf8");
}

function blockHtml({ name, packed }: Block): string {
  return `<script type="application/gzip" id="data-${name}">${packed}</script>`;
}

/** A page of any kind, as one file that makes no request. */
export async function pageHtml({
  kind,
  title,
  blocks,
  glyphs,
  still,
  stillHeading = LAST_SCREEN,
}: Page): Promise<string> {
  const [script, style, body] = await Promise.all([
    builtPart(`${kind}/main.js`),
    builtPart(`${kind}/page.css`),
    builtPart(`${kind}/body.html`),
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
<title>${escapeHtml(title)}</title>
<link rel="icon" href="data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 16 16'%3E%3Cpath d='M3 1v14l12-7z' fill='%236d5ae6'/%3E%3C/svg%3E">
<style>${style}</style>
</head>
<body>
<noscript><p>${escapeHtml(stillHeading)}</p>
<pre>
${escapeHtml(still)}</pre></noscript>
${body}${blocks.map(blockHtml).join("\n")}
<!-- These are subsets of free fonts, each with its own copyright and licence. JetBrains Mono and Noto: SIL Open Font License 1.1, openfontlicense.org -->
${blockHtml(await fontsBlock(glyphs))}
<script>${script}</script>
</body>
</html>
`;
}
