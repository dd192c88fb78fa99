import { setFlagsFromString } from "node:v8";

/** V8 prints an error for a flag that it doesn't know, so a newer Node than these is left alone. */
const LAST_MEASURED_NODE = 24;

/**
 * A command often lasts under a second, and V8 would spend a third of that compiling ever larger versions of the same
 * hot functions. Less inlining saves about an eighth of the CPU time. For the CLI only: a library must not do this.
 */
export function tuneCompiler(): void {
  if (Number.parseInt(process.versions.node, 10) > LAST_MEASURED_NODE) return;
  setFlagsFromString("--max-inlined-bytecode-size-cumulative=150");
}
