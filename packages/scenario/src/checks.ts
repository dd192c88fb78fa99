import * as z from "zod";

export type Check = Record<string, unknown>;

export const check: z.ZodType<Check> = z.record(z.string(), z.unknown());
