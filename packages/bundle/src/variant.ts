export const VARIANT_KEYS = ["agent", "verbosity", "model", "size"] as const;
export type VariantKey = (typeof VARIANT_KEYS)[number];

/** The settings that tell the runs of one scenario apart. */
export type Variant = Partial<Record<VariantKey, string>>;

export function describeVariant(variant: Variant = {}): string {
  return VARIANT_KEYS.flatMap((key) => (variant[key] === undefined ? [] : [`${key}=${variant[key]}`])).join(" ");
}
