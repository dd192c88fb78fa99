import { inputError } from "@tuicast/base";

// The library is also called from JavaScript, where no compiler has checked its options.

export function requireOutput(job: string, options: { output?: unknown } | undefined, what = "bundle"): void {
  if (typeof options?.output !== "string")
    throw inputError("bad-option", `${job}: options.output must name the ${what} to write`);
}

/** An option that is left out is fine. */
export function checkOption(job: string, name: string, value: unknown, isValid: boolean, expected: string): void {
  if (value !== undefined && !isValid) throw inputError("bad-option", `${job}: ${name} must be ${expected}`);
}

export function checkPassRate(job: string, rate: number | undefined): void {
  checkOption(job, "minPassRate", rate, rate !== undefined && rate >= 0 && rate <= 1, "from 0 to 1");
}
