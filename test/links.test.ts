import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "./helpers/cli.ts";
import { anchorsOf, linksOf, PAGES } from "./helpers/markdown.ts";

test.each(PAGES)("every link in %s leads somewhere", (page) => {
  const broken = linksOf(page)
    .filter((link) => !/^https?:/.test(link))
    .filter((link) => {
      const [file, anchor] = link.split("#");
      const target = file ? posix.join(posix.dirname(page), file) : page;
      return !existsSync(join(ROOT, target)) || (anchor && !anchorsOf(target).includes(anchor));
    });
  expect(broken).toEqual([]);
});
