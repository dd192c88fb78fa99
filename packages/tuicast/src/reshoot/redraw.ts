import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Adapter } from "@tuicast/agents";
import { formatSize, inputError, type Size, type Warn } from "@tuicast/base";
import { type Manifest, rootSessionNamed, type Session } from "@tuicast/bundle";
import {
  type Captured,
  capture,
  prepareWorkspace,
  programEnvironment,
  type StepOptions,
  workspaceNameOf,
} from "@tuicast/recorder";
import type { Recording } from "@tuicast/replay";
import { agentSettings, isFolderName, VERBOSITIES, type Verbosity } from "@tuicast/scenario";
import type { Frame } from "@tuicast/terminal";
import { type AgentOptions, executableOf } from "../agent-options.ts";
import { withOverrides } from "../overrides.ts";
import { DEFAULTS, type RunOptions } from "../record.ts";
import { Resources } from "../recording/resources.ts";
import { fittedHeight, readSize, warningOfUnshown } from "./fit.ts";

// Has the real agent, sealed, show a transcript: a bundle's for `reshoot`, and a stored session's for `import`.

export interface Transcript extends Pick<Recording, "name" | "record" | "member"> {
  manifest: Manifest;
  /** The bundle that it is from, as the new manifest names it. */
  origin?: Manifest["source"];
}

export interface RedrawOptions extends Omit<AgentOptions, `${string}Args`>, Pick<RunOptions, "signal" | "onStatus"> {
  verbosity?: Verbosity;
  /** `COLSxROWS` or `COLSxauto`. */
  size: string;
  cli?: Record<string, unknown>;
  session?: string | number;
}

interface Drawn extends Captured {
  /** The finished transcript. A run that was cut short has none. */
  frame?: Frame;
}

/** The source's scenario, with the matrix values that the reshoot changes. */
function scenarioAfter({ scenario }: Manifest, changed: Record<string, string | undefined>): Manifest["scenario"] {
  const values = Object.entries(scenario?.variant ?? {}).map(([key, value]) => [key, changed[key] ?? value]);
  return scenario?.variant ? { ...scenario, variant: Object.fromEntries(values) } : scenario;
}

/** The name of the folder that the run worked in. Where that was a random one, the scenario's name stands in. */
function folderNameOf(session: Session | undefined, { scenario }: Manifest): string {
  return [workspaceNameOf(session?.directory ?? "") ?? "", scenario?.name ?? ""].find(isFolderName) ?? "project";
}

async function extract(source: Transcript, member: string, resources: Resources): Promise<string> {
  const bytes = await source.member?.(member);
  if (!bytes)
    throw inputError("missing-evidence", `${source.name}: it has no ${member}, so there is nothing to reshoot`);
  const path = join(resources.temporaryFolder("source"), "member");
  await writeFile(path, bytes.open());
  return path;
}

/** Checks the options, and returns the function that records the agent into a run's partial folder. */
export function prepareRedraw(
  adapter: Adapter,
  source: Transcript,
  options: RedrawOptions,
): (resources: Resources) => Promise<Captured> {
  const { name, manifest, origin } = source;
  const { signal, onStatus } = options;
  const restore = adapter.restore?.bind(adapter);
  if (!restore) throw inputError("unsupported", `${name}: ${adapter.title} cannot show a stored session again`);
  const session = options.session?.toString();
  const shown = source.record && rootSessionNamed(source.record, session);
  const asked = readSize(options.size);
  const scenario = withOverrides(
    { agent: adapter.name, workspaceName: folderNameOf(shown, manifest) },
    {
      verbosity: options.verbosity ?? VERBOSITIES.find((known) => known === manifest.settings.verbosity),
      cli: options.cli,
    },
  );
  const settings = agentSettings(scenario);
  const { verbosity } = settings;

  const draw = async (size: Size, resources: Resources): Promise<Drawn> => {
    const workspace = resources.removeLater(await prepareWorkspace(scenario));
    const agent = await restore(
      { name, manifest, session, extract: (member) => extract(source, member, resources) },
      {
        scenario,
        settings,
        bin: executableOf(adapter.name, options).bin,
        args: [],
        cwd: workspace.path,
        env: programEnvironment(process.env, false),
        isDriven: true,
        includeHistory: true,
        resources,
      },
    );
    const warnings: string[] = [];
    const warn: Warn = (warning) => warnings.push(warning);
    let frame: Frame | undefined;
    const finish: StepOptions["finish"] = async (running, terminal, waiter) => {
      const check = (): string | undefined =>
        warningOfUnshown(terminal.frame, shown, {
          marks: agent.info,
          verbosity,
          isAuto: asked.isAuto,
          hasCli: Boolean(options.cli),
        });
      await running.drawEarlier?.(waiter, () => !check());
      frame = terminal.frame;
      const warning = check();
      if (warning) warn(warning);
    };
    const captured = await capture({
      agent,
      size,
      signal,
      onStatus,
      control: {
        by: "steps",
        steps: { scenario, turnTimeout: DEFAULTS.turnTimeout, permission: "fail", knowsTurns: true, warn, finish },
      },
      folder: resources.folder,
      timeout: DEFAULTS.timeout,
      captureInput: false,
      facts: {
        settings: { model: manifest.settings.model, verbosity, scripted: manifest.settings.scripted, driven: true },
        scenario: scenarioAfter(manifest, { verbosity, size: formatSize(size) }),
        source: origin,
        imported: manifest.imported && { ...manifest.imported, screen: true },
        redacted: manifest.redacted,
        // Overlays belong to the source's frames.
        edited: manifest.edited && { sources: manifest.edited.sources },
        warnings,
      },
    });
    if (resources.model?.requests) {
      Object.assign(captured.journal, { ended: "failed", reason: `${adapter.title} tried to call a model` });
    }
    return { ...captured, frame };
  };

  /** In a run of its own that is thrown away, so that the bundle has one size from its start. */
  const measure = async (tallest: Size, resources: Resources): Promise<Size> => {
    const trial = { output: join(resources.temporaryFolder("trial"), "trial.tuicast"), signal };
    const { frame, journal } = await Resources.during(trial, (own) => draw(tallest, own));
    if (frame && journal.ended === "completed") return { cols: tallest.cols, rows: fittedHeight(frame) };
    throw inputError("unsupported", `${name}: cannot find the height of its transcript: ${journal.reason}`);
  };

  return async (resources) => {
    const size = asked.size as Size;
    const { frame, ...captured } = await draw(asked.isAuto ? await measure(size, resources) : size, resources);
    return captured;
  };
}
