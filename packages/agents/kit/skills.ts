import { cpSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { fileError, inputError } from "@tuicast/base";
import { placeIn } from "@tuicast/scenario";
import type { RunSetup } from "./adapter.ts";

/** Copies the skills under test, so that the agent cannot change the originals. Returns the folder above each copy. */
export function copySkills({ scenario, resources }: RunSetup): string[] {
  return (scenario.skills ?? []).map((source, index) => {
    const place = `${placeIn(scenario, ["skills", index])}: ${source}`;
    const root = resources.temporaryFolder("skills");
    try {
      cpSync(source, join(root, basename(source)), { recursive: true, dereference: true });
    } catch (error) {
      throw fileError(place, "read", error);
    }
    const files = readdirSync(root, { recursive: true, encoding: "utf8" });
    if (files.some((file) => basename(file) === "SKILL.md")) return root;
    throw inputError("bad-scenario", `${place}: there is no SKILL.md in it`);
  });
}
