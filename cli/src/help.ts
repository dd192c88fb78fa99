/** The text for `addHelpText("after", …)`. */
export function examples(...commands: string[]): string {
  return `\n${commands.length > 1 ? "Examples" : "Example"}:\n${commands.map((command) => `  ${command}`).join("\n")}`;
}
