import { createHash } from "node:crypto";
import { basename } from "node:path";
import { AGENTS } from "@tuicast/agents";
import { digest, walk } from "@tuicast/recorder";
import type { LoadedScenario } from "@tuicast/scenario";

async function folderDigest(root: string): Promise<string> {
  const hash = createHash("sha256");
  for await (const entry of walk(root, ({ path }) => [".git", "node_modules"].includes(basename(path)))) {
    hash.update(`${entry.path}\0${await digest(root, entry)}`);
  }
  return hash.digest("hex");
}

/**
 * Digests all that goes into a recording, so that `--resume` never passes an edited skill on the strength of an old run.
 * The rubric is not part of it, since old runs can be graded anew; nor are time limits, nor where the folders lie.
 */
export function fingerprinter(): (scenario: LoadedScenario, args: readonly string[]) => Promise<string> {
  const known = new Map<string, Promise<string>>();
  const contentOf = (folder: string | undefined): Promise<string> | undefined => {
    // A folder that cannot be read is the recorder's to report.
    if (folder && !known.has(folder)) known.set(folder, folderDigest(folder).catch(String));
    return folder ? known.get(folder) : undefined;
  };
  return async (scenario, args) => {
    const { agent, size, files, env, permission, script, steps, verify, workspace, skills = [] } = scenario;
    const block = scenario[agent as keyof LoadedScenario];
    const folders = await Promise.all([workspace, verify?.copy, ...skills].map(contentOf));
    const inputs = [args, size, files, env, block, permission, script, steps, verify?.run, folders];
    // Stored digests of the default agent's runs don't name it, and must stay valid.
    if (agent !== AGENTS[0].name) inputs.push(agent);
    return createHash("sha256").update(JSON.stringify(inputs)).digest("hex");
  };
}
