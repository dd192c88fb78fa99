/** The text for `addHelpText("after", …)`. */
export function examples(...commands: string[]): string {
  return `\n${commands.length > 1 ? "Examples" : "Example"}:\n${commands.map((command) => `  ${command}`).join("\n")}`;
}

/** Collects a flag that may be repeated. */
export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}
