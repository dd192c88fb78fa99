/** Stands where the code has no description, so that a test can list all such places at once. */
export const UNDESCRIBED = "UNDESCRIBED";

export const code = (text) => `\`${text}\``;
export const fenced = (language, text) => `\`\`\`${language}\n${text.trim()}\n\`\`\``;
export const link = (text, heading) => `[${text}](#${heading.toLowerCase().replaceAll(" ", "-")})`;

export function listed(items, type = "conjunction") {
  return new Intl.ListFormat("en-GB", { type }).format(items);
}

/** Help is plain text, so its flags become code, and what Markdown would take for markup is escaped. */
export function prose(text) {
  return text
    .replace(/\s*\n\s*/g, " ")
    .replace(/`[^`]*`|(?<![\w-])(--(?:[a-z][\w-]*(?:=[\w-]+)?)?(?!\w))|([<*$])/g, (whole, flag, markup) =>
      flag ? code(flag) : markup ? `\\${markup}` : whole,
    );
}

/** A description from the code, with a capital letter and a full stop. */
export function sentence(text) {
  if (!text?.trim()) return UNDESCRIBED;
  return prose(text.trim())
    .replace(/^[a-z](?=[a-z']*[ ,;])/, (first) => first.toUpperCase())
    .replace(/(?<!\.)$/, ".");
}

export function table(heads, rows) {
  const line = (cells) => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
  return rows.length ? [heads, heads.map(() => "---"), ...rows].map(line).join("\n") : "";
}

/** Joins blocks, which may be nested in lists, and leaves out the empty ones. */
export function page(title, source, ...blocks) {
  const notice = `<!-- Generated from ${source}. Change that, and run \`npm run reference\`. -->`;
  return `${[notice, `# ${title}`, ...blocks.flat(Infinity)].filter(Boolean).join("\n\n")}\n`;
}
