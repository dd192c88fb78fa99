import { posix } from "node:path";
import { plural } from "@tuicast/base";
import { NEVER_PATCHED } from "@tuicast/bundle";
import { type Changes, readChanges, readUnpatched, readVerification } from "@tuicast/replay/work";
import picomatch from "picomatch";
import type { CheckContext } from "./context.ts";
import { type Evaluator, excerpt, having, listed } from "./finding.ts";

const DETAIL_LINES = 25;

async function changesOf(context: CheckContext): Promise<Changes> {
  context.refuseImport("the agent's changes");
  const why = "the bundle has none. Only a run in a temporary workspace (files or workspace) stores them";
  return (await readChanges(context.recording)) ?? context.lacks("the agent's changes", why);
}

/** A path names itself and all below it, even if it has a glob's characters, as `[id].tsx` does. */
function matcher(glob: string): (path: string) => boolean {
  const plain = posix.normalize(glob).replace(/\/$/, "");
  const isMatch = picomatch(plain || ".", { dot: true });
  return (path) => path === plain || path.startsWith(`${plain}/`) || isMatch(path);
}

/** Of the changes that the patch leaves out, those that a check names. `**` alone does not reach into `.git`. */
async function namedUnpatched(globs: readonly string[], context: CheckContext): Promise<Changes["files"]> {
  const { files, unlisted } = await readUnpatched(context.recording);
  const reaches = (glob: string, path: string): boolean =>
    NEVER_PATCHED.every((folder) => !path.split("/").includes(folder) || glob.includes(folder));
  const named = globs.map((glob) => {
    const matches = matcher(glob);
    const found = files.filter(({ path }) => matches(path) && reaches(glob, path));
    const { base } = picomatch.scan(posix.normalize(glob));
    const overlaps = (folder: string): boolean =>
      `${base}/`.startsWith(`${folder}/`) || `${folder}/`.startsWith(base && `${base}/`);
    const unknown = found.length ? undefined : unlisted.find((folder) => overlaps(folder) && reaches(glob, folder));
    return unknown ? context.lacks(`the changes in ${unknown}`, "there were too many to store") : found;
  });
  return [...new Set(named.flat())];
}

export const changed: Evaluator<"changed"> = async (assertion, context) => {
  const files = [...(await changesOf(context)).files, ...(await namedUnpatched(assertion.changed, context))];
  const paths = files.map(({ path }) => path);
  const matchers = assertion.changed.map(matcher);
  const isNamed = (path: string): boolean => matchers.some((matches) => matches(path));
  const { negated } = context.scope;
  const untouched = negated ? [] : assertion.changed.filter((glob) => !paths.some(matcher(glob)));
  const unwanted = paths.filter((path) => (negated ? isNamed(path) : assertion.exact && !isNamed(path)));
  const faults = [
    ...(untouched.length ? [`no change to ${listed(untouched)}`] : []),
    ...(unwanted.length ? [`a change to ${listed(unwanted)}`] : []),
  ];
  const names = listed(assertion.changed, "any file");
  const wantsNone = negated || assertion.changed.length === 0;
  return {
    holds: faults.length === 0,
    expected: wantsNone ? `no change to ${names}` : `a change to ${names}${assertion.exact ? " and nothing else" : ""}`,
    found: faults.join(", and ") || plural(files.length, "changed file"),
    details: excerpt(
      files.map(({ path, change }) => `${change.padEnd(9)}${path}`),
      DETAIL_LINES,
    ),
  };
};

export const patch: Evaluator<"patch"> = async (assertion, context) => {
  const changes = await changesOf(context);
  const { negated } = context.scope;
  const lines = changes.patch.trimEnd().split("\n");
  const telling = negated ? lines.filter((line) => context.matches(assertion.patch, line)) : [];
  return {
    holds: context.matches(assertion.patch, changes.patch) !== negated,
    expected: `a patch ${having(assertion.patch, negated)}`,
    found: changes.patch ? `a patch of ${listed(changes.files.map(({ path }) => path))}` : "no change",
    details: changes.patch ? excerpt(telling.length ? telling : lines, DETAIL_LINES) : undefined,
  };
};

export const verify: Evaluator<"verify"> = async (assertion, context) => {
  context.refuseImport("the result of verify");
  const why = "the bundle has none. Record it from a scenario with a verify key";
  const result = (await readVerification(context.recording)) ?? context.lacks("the result of verify", why);
  const hasOutput = context.matches(assertion.output ?? "", result.output);
  const output = result.output.trimEnd().split("\n");
  const ending = result.error ?? `it exited with ${result.exitCode}`;
  return {
    holds: result.passed === (assertion.verify === "passed") && hasOutput,
    expected: `verify to have ${assertion.verify}${assertion.output ? `, and its output ${having(assertion.output)}` : ""}`,
    found: hasOutput ? ending : `${ending}, with other output`,
    details: [`$ ${result.command}`, ...(result.output.trim() ? excerpt(output, DETAIL_LINES, "last") : [])],
  };
};
