import { writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { formatSize, inputError, type Warn } from "@tuicast/base";
import { type AgentRecord, type Manifest, Member } from "@tuicast/bundle";
import {
  findOpenCode,
  merged,
  openCodeAgent,
  readTranscript,
  restoreTranscript,
  SCRIPTED_MODEL,
} from "@tuicast/opencode";
import { capture, programEnvironment } from "@tuicast/recorder";
import type { Recording } from "@tuicast/replay";
import type { Scenario } from "@tuicast/scenario";
import { DEFAULTS, type Recorded, type RecordOptions } from "./record.ts";
import { save } from "./recording/save.ts";
import { Stage } from "./recording/stage.ts";

type Shared = "output" | "overwrite" | "opencode" | "signal" | "onStatus" | "onWarning";

export interface ReshootOptions extends Pick<RecordOptions, Shared> {
  /** What should look different. The rest is as in the source. */
  look: Pick<Scenario, "size" | "opencode">;
  /** The id or number of the root session to show; by default, the last. */
  session?: string;
}

const VERBOSITIES = ["low", "medium", "high"] as const;

/** The source's scenario, with the matrix values that the reshoot changes. */
function scenarioAfter({ scenario }: Manifest, changed: Record<string, string | undefined>): Manifest["scenario"] {
  const values = Object.entries(scenario?.variant ?? {}).map(([key, value]) => [key, changed[key] ?? value]);
  return scenario?.variant ? { ...scenario, variant: Object.fromEntries(values) } : scenario;
}

/** A record's times are on its own cast's clock, and mean nothing on another. */
function withoutTimes(record: AgentRecord): AgentRecord {
  const copy = structuredClone(record);
  const turns = copy.sessions.flatMap((session) => session.turns);
  const messages = turns.flatMap((turn) => turn.messages);
  for (const span of [...turns, ...messages, ...messages.flatMap((message) => message.parts)]) {
    span.start = span.end = undefined;
  }
  return copy;
}

/** Records a sealed, real OpenCode showing the transcript that a bundle holds. */
export async function reshoot(source: Recording, options: ReshootOptions): Promise<Recorded> {
  const { name, manifest, cast } = source;
  const { output, look, signal, onStatus, onWarning } = options;
  const rows = await source.member?.(Member.database);
  if (!manifest || !rows)
    throw inputError("missing-evidence", `${name}: it has no record of OpenCode's, so there is nothing to reshoot`);
  const members = {
    [Member.patch]: await source.member?.(Member.patch),
    [Member.verify]: await source.member?.(Member.verify),
  };
  return Stage.run(options, async (stage) => {
    const scratch = stage.temporaryFolder("source");
    await writeFile(join(scratch, Member.database), rows.open());
    const transcript = await readTranscript(join(scratch, Member.database), name, options.session);
    const cwd = stage.temporaryFolder("work");
    const env = { ...stage.seal(programEnvironment(process.env, false)), PWD: cwd };
    const program = await findOpenCode(options.opencode, env);
    await restoreTranscript(transcript, name, program, env, cwd);
    // It has no replies: it is there so that the transcript's models exist, and to prove that none is called.
    const model = await stage.startModel([], "");
    const models = transcript.models.length ? transcript.models : [SCRIPTED_MODEL];
    const verbosity = look.opencode?.verbosity ?? VERBOSITIES.find((known) => known === manifest.settings.verbosity);
    // A live run has no tab strip.
    const cli = merged(manifest.settings.scripted ? {} : { tabs: { mode: "off" } }, look.opencode?.cli);
    const scenario = { opencode: { model: models[0], verbosity, cli } };
    const agent = await openCodeAgent({
      ...{ program, scenario, cwd, env, scratch },
      args: ["--session", transcript.sessionId],
      loopback: { url: model.url, models },
      includeHistory: true,
      replays: transcript,
    });
    const size = look.size ?? { cols: cast.header.cols, rows: cast.header.rows };
    const warnings: string[] = [];
    const warn: Warn = (warning) => warnings.push(warning);
    const { screen, ...run } = await capture({
      ...{ agent, size, signal, onStatus },
      control: { by: "steps", drive: { ...DEFAULTS, scenario, permission: "fail", knowsTurns: true, warn } },
      folder: stage.folder,
      timeout: DEFAULTS.timeout,
      captureInput: false,
      facts: {
        settings: { model: manifest.settings.model, verbosity, scripted: manifest.settings.scripted, driven: true },
        scenario: scenarioAfter(manifest, { verbosity, size: formatSize(size) }),
        source: { name: basename(name), sha256: manifest.members[Member.cast] as string },
        redacted: manifest.redacted,
        warnings,
      },
    });
    if (model.requests) Object.assign(run.journal, { ended: "failed", reason: "OpenCode tried to call a model" });
    const record = source.record && withoutTimes(source.record);
    return { ...(await save(stage.folder, run, { output, members, record, onWarning })), screen };
  });
}
