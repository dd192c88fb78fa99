import { inputError } from "@tuicast/library/text";

/** Separates the file arguments from the program to record. commander drops the `--` between them. */
export function splitAtDashes(operands: string[]): { files: string[]; program?: string[] } {
  const start = process.argv.indexOf("--", process.argv.length - operands.length - 1);
  if (start < 0) return { files: operands };
  const program = process.argv.slice(start + 1);
  if (program.length === 0) throw inputError("bad-option", "there is no command after --");
  return { files: operands.slice(0, -program.length), program };
}
