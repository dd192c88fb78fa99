import { expect, test } from "vitest";
import { isModelAsked, layered, modeArgs, refuseConflicts } from "./settings.ts";

test.each([
  ["sonnet[1m]", "claude-sonnet-4-5", true],
  ["anthropic/claude-sonnet-4-5", "claude-sonnet-4-5-20250929", true],
  ["us.anthropic.claude-sonnet-4-5-20250929-v1:0", "claude-sonnet-4-5-20250929", true],
  ["sonnet", "claude-opus-4-5", false],
  ["claude-sonnet-4", "claude-sonnet-4-5", false],
  ["claude-sonnet-4-5", "claude-sonnet-4-20250514", false],
])("%s, answered by %s: %s", (asked, id, isMeant) => expect(isModelAsked(asked, `anthropic/${id}`)).toBe(isMeant));

test("the rules of two layers add up", () => {
  expect(
    layered({ permissions: { deny: ["A"] }, theme: "dark" }, { permissions: { deny: ["B"] }, theme: "light" }),
  ).toEqual({
    permissions: { deny: ["A", "B"] },
    theme: "light",
  });
});

test("the mode is the scenario's or else the one that asks, and cannot skip what is to be rejected", () => {
  const setup = (args, defaultMode) => ({
    args,
    isDriven: true,
    scenario: { permission: "reject" },
    settings: { settings: { permissions: { defaultMode } } },
  });
  expect([setup([]), setup([], "plan"), setup(["--permission-mode=auto"])].map((one) => modeArgs(one)[1])).toEqual([
    "default",
    "plan",
    undefined,
  ]);
  expect(() => refuseConflicts(setup([], "bypassPermissions"))).toThrow("there to refuse");
  expect(() => refuseConflicts(setup(["--settings=x"]))).toThrow("claude-code.settings");
});
