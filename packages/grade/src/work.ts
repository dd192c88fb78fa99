import { causeOf, InputError } from "@tuicast/base";
import { Member } from "@tuicast/bundle";
import { readBytes, readJson, validate } from "@tuicast/bundle/file";
import type { Recording } from "@tuicast/replay";
import { parsePatch } from "diff";
import * as z from "zod/mini";

// The bundle's third witness: what the agent left in its workspace. It is only ever read, never run or applied.

/** The content of `verify.json`. */
export interface Verification {
  command: string;
  passed: boolean;
  /** Absent if the command did not end by itself. */
  exitCode?: number;
  /** Why it did not: a time limit, a signal, or a failure to start. */
  error?: string;
  seconds: number;
  /** The end of its standard output and error, together. */
  output: string;
}

export const verificationSchema: z.ZodMiniType<Verification> = z.looseObject({
  command: z.string(),
  passed: z.boolean(),
  exitCode: z.optional(z.number()),
  error: z.optional(z.string()),
  seconds: z.number(),
  output: z.string(),
});

export interface Changes {
  patch: string;
  files: { path: string; change: "added" | "deleted" | "modified" }[];
}

export async function readVerification(recording: Recording): Promise<Verification | undefined> {
  const source = await recording.member?.(Member.verify);
  return source && validate(verificationSchema, await readJson(source), source.name);
}

export async function readChanges(recording: Recording): Promise<Changes | undefined> {
  const source = await recording.member?.(Member.patch);
  if (!source) return undefined;
  const patch = new TextDecoder().decode(await readBytes(source));
  try {
    const files = parsePatch(patch).flatMap(({ oldFileName, newFileName, isCreate, isDelete }): Changes["files"] => {
      const path = (isDelete ? oldFileName : newFileName)?.replace(/^[ab]\//, "");
      return path ? [{ path, change: isCreate ? "added" : isDelete ? "deleted" : "modified" }] : [];
    });
    return { patch, files };
  } catch (error) {
    throw new InputError(`${source.name} is damaged: ${causeOf(error)}`);
  }
}
