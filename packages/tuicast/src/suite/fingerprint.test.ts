import { expect, test } from "vitest";
import { Fingerprints } from "./fingerprint.ts";

test("the workspace's name is part of a fingerprint", async () => {
  const digests = [undefined, "a", "b"].map((workspaceName) =>
    new Fingerprints().of({ agent: "opencode", files: {}, workspaceName }, []),
  );
  expect(new Set(await Promise.all(digests)).size).toBe(3);
});

test("each key of a shell scenario is part of a fingerprint, and a scenario without them keeps its digest", async () => {
  const keys = [{}, { shell: "sh" }, { shellPrompt: "sh" }, { setup: "sh" }, { typing: 0 }];
  const digests = await Promise.all(keys.map((key) => new Fingerprints().of({ agent: "opencode", ...key }, [])));
  expect(new Set(digests).size).toBe(keys.length);
  expect(digests[0]).toBe("fc60d09da2f11885b61525614e78089288f799e05fff160f3fbf32ad15b065ef");
});

test("the theme is part of a fingerprint, since a program that asks for it draws otherwise", async () => {
  const digests = [undefined, "nord", "github-light"].map((theme) =>
    new Fingerprints().of({ agent: "opencode", theme }, []),
  );
  expect(new Set(await Promise.all(digests)).size).toBe(3);
});
