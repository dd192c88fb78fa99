// A converted tape as YAML that a person would have written.
import { relative, sep } from "node:path";
import { PICTURE_KEY_NAMES } from "@tuicast/scenario";
import { Document, isMap, isScalar, type YAMLMap, type YAMLSeq } from "yaml";
import type { Conversion } from "./convert.ts";
import type { Data } from "./steps.ts";

/** A step of one key stands bare, and one of several between braces. Each keeps the comments that were above it. */
function tidySteps({ items }: YAMLSeq<YAMLMap>, path: PropertyKey[], originOf: Conversion["originOf"]): void {
  for (const [index, step] of items.entries()) {
    const hidden = step.get("hide") as YAMLSeq<YAMLMap> | undefined;
    if (hidden) tidySteps(hidden, [...path, index, "hide"], originOf);
    else step.flow = step.items.length > 1;
    const { comments = [] } = originOf([...path, index]);
    if (comments.length) Object.assign(step, { commentBefore: comments.join("\n"), spaceBefore: index > 0 });
  }
}

/** The picture options that two outputs or more have, and on which all that have any agree. */
function sharedLook(outputs: Data[]): Data {
  const [first = {}, ...others] = outputs.filter((output) => "width" in output);
  const isShared = ([key, value]: [string, unknown]): boolean =>
    others.length > 0 && PICTURE_KEY_NAMES.includes(key) && others.every((other) => other[key] === value);
  return Object.fromEntries(Object.entries(first).filter(isShared));
}

/** The text of a scenario file that is to stand in `folder`. */
export function formatScenario({ data, originOf }: Conversion, folder: string): string {
  const { outputs, ...rest } = data;
  const document = new Document(rest, { merge: true });
  tidySteps(document.get("steps") as YAMLSeq<YAMLMap>, ["steps"], originOf);
  const look = sharedLook(outputs);
  const lookNode = document.createNode(look);
  if (lookNode.items.length) document.add(document.createPair("x-look", lookNode));
  const written = outputs.map(({ file, ...keys }) => ({
    // With slashes, the scenario works on every system.
    file: relative(folder, file as string).replaceAll(sep, "/"),
    ...(lookNode.items.length &&
      "width" in keys && { "<<": document.createAlias(lookNode, lookNode.anchor ?? "look") }),
    ...Object.fromEntries(Object.entries(keys).filter(([key]) => !(key in look))),
  }));
  document.add(document.createPair("outputs", written));
  for (const { key, value } of isMap(document.contents) ? document.contents.items : []) {
    if (isScalar(key) && !isScalar(value) && key.value !== "require") key.spaceBefore = true;
  }
  return document.toString({ lineWidth: 0 });
}
