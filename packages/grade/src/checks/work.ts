import { posix } from "node:path";
import { matchesText, plural } from "@tuicast/base";
import picomatch from "picomatch";
import { type Changes, readChanges, readVerification } from "../work.ts";
import { excerpt, having, type Judge, listed } from "./finding.ts";
import type { Subject } from "./subject.ts";

const DETAIL_LINES = 25;

async function changesOf(subject: Subject): Promise<Changes> {
  const why = "the bundle has none. Only a run in a temporary workspace (files or workspace) stores them";
  return (await readChanges(subject.recording)) ?? subject.lacks("the agent's changes", why);
}

/** A path names itself and all below it, even if it has a glob's characters, as `[id].tsx` does. */
function matcher(glob: string): (path: string) => boolean {
  const plain = posix.normalize(glob).replace(/\/$/, "");
  const isMatch = picomatch(plain || ".", { dot: true });
  return (path) => path === plain || path.startsWith(`${plain}/`) || isMatch(path);
}

export const changed: Judge<"changed"> = async (claim, subject) => {
  const { files } = await changesOf(subject);
  const paths = files.map(({ path }) => path);
  const matchers = claim.changed.map(matcher);
  const isNamed = (path: string): boolean => matchers.some((matches) => matches(path));
  const { negated } = subject.scope;
  const untouched = negated ? [] : claim.changed.filter((glob) => !paths.some(matcher(glob)));
  const unwanted = paths.filter((path) => (negated ? isNamed(path) : claim.exact && !isNamed(path)));
  const faults = [
    ...(untouched.length ? [`no change to ${listed(untouched)}`] : []),
    ...(unwanted.length ? [`a change to ${listed(unwanted)}`] : []),
  ];
  const names = listed(claim.changed, "any file");
  const wantsNone = negated || claim.changed.length === 0;
  return {
    holds: faults.length === 0,
    expected: wantsNone ? `no change to ${names}` : `a change to ${names}${claim.exact ? " and nothing else" : ""}`,
    found: faults.join(", and ") || plural(files.length, "changed file"),
    details: excerpt(
      files.map(({ path, change }) => `${change.padEnd(9)}${path}`),
      DETAIL_LINES,
    ),
  };
};

export const patch: Judge<"patch"> = async (claim, subject) => {
  const changes = await changesOf(subject);
  const { negated } = subject.scope;
  const lines = changes.patch.trimEnd().split("\n");
  const telling = negated ? lines.filter((line) => matchesText(claim.patch, line)) : [];
  return {
    holds: matchesText(claim.patch, changes.patch) !== negated,
    expected: `a patch ${having(claim.patch, negated)}`,
    found: changes.patch ? `a patch of ${listed(changes.files.map(({ path }) => path))}` : "no change",
    details: changes.patch ? excerpt(telling.length ? telling : lines, DETAIL_LINES) : undefined,
  };
};

export const verify: Judge<"verify"> = async (claim, subject) => {
  const why = "the bundle has none. Record it from a scenario with a verify key";
  const result = (await readVerification(subject.recording)) ?? subject.lacks("the result of verify", why);
  const hasOutput = matchesText(claim.output ?? "", result.output);
  const output = result.output.trimEnd().split("\n");
  const ending = result.error ?? `it exited with ${result.exitCode}`;
  return {
    holds: result.passed === (claim.verify === "passed") && hasOutput,
    expected: `verify to have ${claim.verify}${claim.output ? `, and its output ${having(claim.output)}` : ""}`,
    found: hasOutput ? ending : `${ending}, with other output`,
    details: [`$ ${result.command}`, ...(result.output.trim() ? excerpt(output, DETAIL_LINES, "last") : [])],
  };
};
