import { createHash } from "node:crypto";
import { basename } from "node:path";
import { AGENTS } from "@tuicast/agents";
import { NEVER_PATCHED } from "@tuicast/bundle";
import { digest, walk } from "@tuicast/recorder";
import type { LoadedScenario } from "@tuicast/scenario";

/** What a file manager, an editor or Python leaves in a folder that was only looked at or run. */
const LITTER = /^(\.DS_Store|\._.*|Thumbs\.db|[Dd]esktop\.ini|\.directory|__pycache__|\..*\.sw[op]|.*~|\.#.*|#.*#)$/;

/** Each counts only where it is set, so that the stored digests of scenarios without it stay valid. */
const LATER_KEYS = ["workspaceName", "shell", "shellPrompt", "setup", "typing", "model", "replay", "theme"] as const;

async function folderDigest(root: string): Promise<string> {
  const hash = createHash("sha256");
  const isSkipped = (name: string): boolean => NEVER_PATCHED.includes(name) || LITTER.test(name);
  for await (const entry of walk(root, ({ path }) => isSkipped(basename(path)))) {
    hash.update(`${entry.path}\0${await digest(root, entry)}`);
  }
  return hash.digest("hex");
}

/**
 * Digests what goes into a recording, so that an edited skill never passes on the strength of an old run. The rubric is
 * not part of it, since old runs can be graded anew; nor are time limits, nor where the folders lie.
 */
export class Fingerprints {
  private readonly known = new Map<string, Promise<string>>();

  /** `args` are the command, or the agent's arguments. */
  async of(scenario: LoadedScenario, args: readonly string[]): Promise<string> {
    const { agent, size, files, env, permission, script, steps, verify, workspace, skills = [] } = scenario;
    const block = scenario[agent as keyof LoadedScenario];
    const folders = await Promise.all([workspace, verify?.copy, ...skills].map((folder) => this.contentOf(folder)));
    const inputs: unknown[] = [args, size, files, env, block, permission, script, steps, verify?.run, folders];
    // Stored digests of the default agent's runs don't name it, and must stay valid.
    if (agent !== AGENTS[0].name) inputs.push(agent);
    for (const key of LATER_KEYS) if (scenario[key] !== undefined) inputs.push([key, scenario[key]]);
    return createHash("sha256").update(JSON.stringify(inputs)).digest("hex");
  }

  private contentOf(folder: string | undefined): Promise<string> | undefined {
    // A folder that cannot be read is the recorder's to report.
    if (folder && !this.known.has(folder)) this.known.set(folder, folderDigest(folder).catch(String));
    return folder ? this.known.get(folder) : undefined;
  }
}
