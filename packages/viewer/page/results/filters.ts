import type { CheckData, ErrorData, Fault, ResultsData, RunData, VariantData } from "../../src/results/data.ts";
import type { Address } from "./address.ts";

/** The keys whose values tell variants apart, each with its values. */
export function variantChoices({ variants }: ResultsData): Map<string, string[]> {
  const choices = new Map<string, Set<string>>();
  for (const { scenario, keys } of variants) {
    for (const [key, value] of Object.entries({ scenario, ...keys }))
      if (value) choices.set(key, (choices.get(key) ?? new Set<string>()).add(value));
  }
  return new Map([...choices].map(([key, values]) => [key, [...values]]));
}

/** What the address lets through. A filter that is not set lets everything through. */
export class Filters {
  readonly isSet: boolean;
  private readonly words: string[];
  private readonly keys: string[];

  constructor(
    private readonly data: ResultsData,
    private readonly address: Address,
  ) {
    this.words = (address.text ?? "").toLowerCase().split(/\s+/).filter(Boolean);
    this.keys = [...variantChoices(data).keys()].filter((key) => address[key]);
    this.isSet = Boolean(this.words.length || this.keys.length || address.status || address.change || address.check);
  }

  private hasKeys(variant: VariantData | undefined): boolean {
    return this.keys.every(
      (key) => (key === "scenario" ? variant?.scenario : variant?.keys[key]) === this.address[key],
    );
  }

  check(variant: VariantData, check: CheckData): boolean {
    const { status, change, check: id } = this.address;
    const own = check.rate && (check.rate.failed ? "failed" : "passed");
    return (
      this.hasKeys(variant) &&
      (!status || status === own) &&
      (!change || change === check.change) &&
      (!id || id === check.id) &&
      this.hasWords(() => [variant.name, check.title, check.place, ...this.textsOf(check.faults)])
    );
  }

  /** Whether a variant as a whole is let through, whatever its checks are. */
  variant(variant: VariantData): boolean {
    const { status, change, check } = this.address;
    const hasStatus = status === "error" ? variant.setbacks.length > 0 : !status;
    return (
      this.hasKeys(variant) &&
      hasStatus &&
      !check &&
      (!change || change === variant.change) &&
      this.hasWords(() => [variant.name])
    );
  }

  /** Those of an error's runs that are let through. */
  faultsOf({ cause, faults }: ErrorData): Fault[] {
    const { status = "error", change, check } = this.address;
    if (status !== "error" || change || check) return [];
    return faults.filter((fault) => {
      const { variant = -1, variantName, path } = this.data.runs[fault.run] as RunData;
      return this.hasKeys(this.data.variants[variant]) && this.hasWords(() => [cause, variantName, path]);
    });
  }

  /** `faults` are the words of what went wrong in it. */
  run(run: RunData, faults: readonly string[]): boolean {
    const { status, change, check } = this.address;
    const variant = this.data.variants[run.variant ?? -1];
    return (
      variant !== undefined &&
      this.hasKeys(variant) &&
      (!status || status === (run.status === "skipped" ? "error" : run.status)) &&
      (!change || [variant, ...variant.checks].some((one) => one.change === change)) &&
      (!check || variant.checks.some(({ id }) => id === check)) &&
      this.hasWords(() => [run.path, variant.name, ...faults])
    );
  }

  private textsOf(faults: readonly Fault[]): (string | undefined)[] {
    return faults.flatMap(({ run, expected, found, details = [] }) => [
      this.data.runs[run]?.path,
      expected,
      found,
      ...details,
    ]);
  }

  private hasWords(texts: () => (string | undefined)[]): boolean {
    if (this.words.length === 0) return true;
    const all = texts().join("\n").toLowerCase();
    return this.words.every((word) => all.includes(word));
  }
}
