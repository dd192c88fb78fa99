import { reasonOf } from "@tuicast/base";
import type { Report, RunResult } from "@tuicast/grade";
import type { SharedSecrets } from "@tuicast/redact";
import { type Recording, themeOf } from "@tuicast/replay";
import type { Theme } from "@tuicast/terminal";
import { type Block, packRun, type UsedGlyphs } from "@tuicast/viewer";
import { type FaultGroup, partnersOf, wasRecorded } from "./faults.ts";

export interface EmbeddedRun {
  name: string;
  blocks: Block[];
  glyphs: UsedGlyphs;
  bytes: number;
  /** Whether it has masks that the graded run had not, so that its frames may have other numbers. */
  isMasked: boolean;
  /** How many secrets were known when it was masked. */
  secretCount: number;
}

/** Why a run is not in the page, apart from the size limit. */
export interface Refusal {
  failure: "cannot be read" | "cannot be masked" | "cannot be played";
  cause: string;
}

/** One run that is too large should not keep smaller ones out, but each try costs as much as a run that fits. */
const MOST_MISFITS = 3;

/** Masks runs and packs them for a page, for as long as there is room. */
export class EmbeddedRuns {
  /** In the order of their importance. */
  readonly kept = new Map<RunResult, EmbeddedRun>();
  readonly refused = new Map<RunResult, Refusal>();
  private readonly tried = new Set<RunResult>();
  private readonly themes = new Map<RunResult, Theme>();
  private misfits = 0;

  constructor(
    private room: number,
    private readonly secrets: SharedSecrets,
    private readonly open: (run: RunResult) => Promise<Recording>,
    private readonly onTried: (count: number) => void,
  ) {}

  /** First one run of each kind of fault with its partner, then the repeats of those faults, then all other runs. */
  async fill(report: Report, groups: readonly FaultGroup[]): Promise<void> {
    for (const group of groups) {
      const run = await this.addOneOf(group.map((fault) => fault.run).sort((a, b) => this.keptFirst(a, b)));
      if (run) await this.addOneOf(partnersOf(group[0], report).map((partner) => partner.run));
    }
    const repeats = groups.flatMap((group) => group.map((fault, turn) => ({ ...fault, turn })));
    for (const fault of repeats.sort((a, b) => a.turn - b.turn)) {
      if (await this.add(fault.run)) await this.addOneOf(partnersOf(fault, report).map((partner) => partner.run));
    }
    for (const run of report.results.toSorted((a, b) => (a.repeat ?? 0) - (b.repeat ?? 0))) await this.add(run);
    await this.maskLateSecrets();
  }

  /** Drops the least important runs, until so many bytes are free or none is left. */
  free(bytes: number): void {
    let left = bytes;
    for (const [run, embedded] of [...this.kept].reverse()) {
      if (left <= 0) return;
      this.kept.delete(run);
      left -= embedded.bytes;
    }
  }

  keptFirst(a: RunResult, b: RunResult): number {
    return Number(this.kept.has(b)) - Number(this.kept.has(a));
  }

  /** The colours that a run was recorded in, if it can be opened. */
  async themeOf(run: RunResult): Promise<Theme | undefined> {
    if (!this.themes.has(run)) await this.opened(run).catch(() => {});
    return this.themes.get(run);
  }

  private async opened(run: RunResult): Promise<Recording> {
    const recording = await this.open(run);
    this.themes.set(run, themeOf(recording));
    return recording;
  }

  private async addOneOf(runs: readonly RunResult[]): Promise<RunResult | undefined> {
    for (const run of runs) if (await this.add(run)) return run;
    return undefined;
  }

  private async add(run: RunResult): Promise<boolean> {
    if (this.tried.has(run) || !wasRecorded(run) || this.misfits >= MOST_MISFITS) return this.kept.has(run);
    this.tried.add(run);
    const embedded = await this.pack(run, `run-${this.tried.size}`);
    this.onTried(this.tried.size);
    if (!embedded) return false;
    const fits = embedded.bytes <= this.room;
    this.misfits = fits ? 0 : this.misfits + 1;
    if (!fits) return false;
    this.room -= embedded.bytes;
    this.kept.set(run, embedded);
    return true;
  }

  /** A later run may have given away a secret that an earlier one shows with nothing around it. */
  private async maskLateSecrets(): Promise<void> {
    for (const [run, embedded] of this.kept) {
      if (embedded.secretCount === this.secrets.count) continue;
      const masked = await this.pack(run, embedded.name, embedded);
      if (masked) this.kept.set(run, masked);
      else this.kept.delete(run);
    }
  }

  /** Whatever goes wrong costs the page this run alone. `earlier` is kept unless the run holds a newer secret. */
  private async pack(run: RunResult, name: string, earlier?: EmbeddedRun): Promise<EmbeddedRun | undefined> {
    const { secrets } = this;
    let failure: Refusal["failure"] = "cannot be read";
    try {
      const recording = await this.opened(run);
      failure = "cannot be masked";
      if (!earlier) await secrets.read(recording);
      else if (!(await secrets.areIn(recording, earlier.secretCount))) return earlier;
      return await secrets.withMasked(recording, async (masked) => {
        failure = "cannot be played";
        const { blocks, glyphs } = await packRun({ ...masked, name: secrets.maskText(masked.name) }, { name });
        const bytes = blocks.reduce((sum, { packed }) => sum + packed.length, 0);
        // `run --redact` masks a bundle after it is graded.
        const isMasked = masked !== recording || Boolean(recording.manifest?.redacted && !run.redacted);
        return { name, blocks, glyphs, bytes, isMasked, secretCount: secrets.count };
      });
    } catch (error) {
      this.refused.set(run, { failure, cause: reasonOf(error) });
      return undefined;
    }
  }
}
