import { causeOf, inputError } from "@tuicast/base";
import { type ChangedFile, Member, type Unpatched, type Verification } from "@tuicast/bundle";
import { readBytes, readJson, unpatchedSchema, validate, verificationSchema } from "@tuicast/bundle/file";
import type { Recording } from "@tuicast/replay";
import { parsePatch } from "diff";

// What the agent left in its workspace. It is only ever read, never run or applied.

export interface Changes {
  patch: string;
  files: ChangedFile[];
}

export async function readVerification(recording: Recording): Promise<Verification | undefined> {
  const source = await recording.member?.(Member.verify);
  return source && validate(verificationSchema, await readJson(source), source.name);
}

export async function readUnpatched(recording: Recording): Promise<Unpatched> {
  const source = await recording.member?.(Member.unpatched);
  return source ? validate(unpatchedSchema, await readJson(source), source.name) : { files: [], unlisted: [] };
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
    throw inputError("damaged", `${source.name} is damaged: ${causeOf(error)}`);
  }
}
