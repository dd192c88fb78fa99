import { hasCode, type Warn } from "@tuicast/base";
import type { Work } from "@tuicast/player";
import type { Recording } from "@tuicast/replay";

const UNPATCHED = "The patch names it without its content, since git would ignore it.";

/** The result of `verify` and the changed files, field by field. Nothing if the bundle has neither, or they are damaged. */
export async function workOf(recording: Recording, warn?: Warn): Promise<Work | "damaged" | undefined> {
  if (!recording.member) return undefined;
  const { readChanges, readUnpatched, readVerification } = await import("@tuicast/replay/work");
  try {
    const verified = await readVerification(recording);
    const changes = await readChanges(recording);
    if (!verified && !changes) return undefined;
    const unpatched = (await readUnpatched(recording)).files;
    const diffs = [
      ...(changes?.diffs ?? []),
      ...unpatched.map(({ path, change }) => ({ path, change, hunks: "", remark: UNPATCHED })),
    ];
    if (!verified) return { diffs };
    const { command, passed, exitCode, error, seconds, output } = verified;
    return { verification: { command, passed, exitCode, error, seconds, output }, diffs };
  } catch (error) {
    if (!hasCode(error, "damaged")) throw error;
    warn?.(`${error.message}. The page goes without the patch and the result of verify`);
    return "damaged";
  }
}
