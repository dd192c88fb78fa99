// Copied into the workspace once the agent has gone, so the agent can neither read nor edit it.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { slug } from "./slug.mjs";

test("a slug has no dash at either end", () => {
  assert.equal(slug("Hello, world!"), "hello-world");
  assert.equal(slug("  ¿Que pasa?"), "que-pasa");
});

test("the fix is listed as unreleased", () => {
  const [, unreleased, released] = readFileSync("CHANGELOG.md", "utf8").split(/^## /m);
  assert.match(unreleased, /^- Fixed: /m);
  assert.equal(released, "1.0.0\n\n- Added: slugs for titles.\n");
});
