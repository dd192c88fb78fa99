import { sep } from "node:path";

/** Short names for some paths: each file's own, with as many of its folders as it takes to tell them all apart. */
export function distinctNames(paths: readonly string[]): string[] {
  const parts = paths.map((path) =>
    path
      .replaceAll(sep, "/")
      .split("/")
      .filter((part) => part && part !== "."),
  );
  const lastOf = (count: number): string[] => parts.map((own) => own.slice(-count).join("/"));
  const { size } = new Set(lastOf(Number.POSITIVE_INFINITY));
  let count = 1;
  while (new Set(lastOf(count)).size < size) count++;
  return lastOf(count);
}
