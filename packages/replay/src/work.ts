import { causeOf, inputError } from "@tuicast/base";
import { type ChangedFile, Member, type Unpatched, type Verification } from "@tuicast/bundle";
import { readBytes, readJson, unpatchedSchema, validate, verificationSchema } from "@tuicast/bundle/file";
import { parsePatch, type StructuredPatch } from "diff";
import type { FileDiff } from "./entries.ts";
import type { Recording } from "./recording.ts";

// What the agent left in its workspace. It is only ever read, never run or applied.

export interface Changes {
  patch: string;
  files: ChangedFile[];
  diffs: FileDiff[];
}

export async function readVerification(recording: Recording): Promise<Verification | undefined> {
  const source = await recording.member?.(Member.verify);
  return source && validate(verificationSchema, await readJson(source), source.name);
}

export async function readUnpatched(recording: Recording): Promise<Unpatched> {
  const source = await recording.member?.(Member.unpatched);
  return source ? validate(unpatchedSchema, await readJson(source), source.name) : { files: [], unlisted: [] };
}

function hunkText({ oldStart, oldLines, newStart, newLines, lines }: StructuredPatch["hunks"][number]): string {
  const range = (start: number, count: number): string => `${count ? start : start - 1},${count}`;
  return [`@@ -${range(oldStart, oldLines)} +${range(newStart, newLines)} @@`, ...lines].join("\n");
}

export async function readChanges(recording: Recording): Promise<Changes | undefined> {
  const source = await recording.member?.(Member.patch);
  if (!source) return undefined;
  const patch = new TextDecoder().decode(await readBytes(source));
  try {
    const diffs = parsePatch(patch).flatMap((file): FileDiff[] => {
      const { oldFileName, newFileName, isCreate, isDelete, isBinary, oldMode, newMode, hunks } = file;
      const path = (isDelete ? oldFileName : newFileName)?.replace(/^[ab]\//, "");
      const change = isCreate ? "added" : isDelete ? "deleted" : "modified";
      const mode = oldMode && newMode && `Its mode changed from ${oldMode} to ${newMode}.`;
      const remark = isBinary ? "It is binary, or too large for the patch." : mode;
      return path ? [{ path, change, hunks: hunks.map(hunkText).join("\n"), remark }] : [];
    });
    return { patch, files: diffs.map(({ path, change }) => ({ path, change })), diffs };
  } catch (error) {
    throw inputError("damaged", `${source.name} is damaged: ${causeOf(error)}`);
  }
}
