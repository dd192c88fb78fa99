import { basename } from "node:path";
import { describeCost, formatBytes, formatDuration, plural, safeText, shortened } from "@tuicast/base";
import { type Evidence, type Report, type RunResult, variantName } from "@tuicast/grade";
import {
  CHANGE_WORDS,
  conclusion,
  describeMissing,
  EMPTY_SCREEN,
  listed,
  notesOf,
  screenCaption,
} from "@tuicast/grade/wording";
import type { SharedSecrets } from "@tuicast/redact";
import { DEFAULT_THEME } from "@tuicast/terminal";
import { type ErrorData, type Fault, type ResultsData, type RunData, type ScreenData, Stills } from "@tuicast/viewer";
import type { EmbeddedRuns } from "./embedded-runs.ts";
import { type FaultGroup, partnersOf, type RunFault, wasRecorded } from "./faults.ts";
import { headlineOf, suiteFigures, variantsOf } from "./standings.ts";

/** Positions that the record gives. Masks move none of them, while they can move `frame:` and hide what `text:` names. */
const POSITION_IN_RECORD = /^(?:end|(?:turn|prompt|tool|dialog|error):\d+)$/;
const LONGEST_TEXT = 4000;

/** Words a report for its page. All that may come from a recording passes through `say`. */
export class Description {
  readonly stills = new Stills();
  private readonly screens = new Map<Evidence, ScreenData["still"]>();
  private readonly said = new Map<string, string>();
  private screensLeftOut = 0;

  constructor(
    private readonly report: Report,
    private readonly groups: readonly FaultGroup[],
    private readonly embedded: EmbeddedRuns,
    private readonly secrets: SharedSecrets,
    private readonly maxBytes: number,
  ) {}

  readonly say = (text: string): string => {
    if (!this.said.has(text)) this.said.set(text, safeText(this.secrets.maskText(text)));
    return this.said.get(text) as string;
  };

  /** The screen that the page shows first for each kind of fault goes before those of repeats. */
  async addStills(): Promise<void> {
    const faults = this.groups.flatMap((group) => this.playableFirst(group).map((fault, turn) => ({ ...fault, turn })));
    for (const { run, check } of faults.sort((a, b) => a.turn - b.turn)) {
      const { screen } = check ?? run;
      // A report that was read from JSON has no frames.
      if (!screen?.text || !screen.image) continue;
      const fits = this.stills.bytes < this.maxBytes / 2;
      const theme = (fits && (await this.embedded.themeOf(run))) || DEFAULT_THEME;
      this.screens.set(screen, fits ? this.stills.add(this.secrets.maskFrame(screen.image), theme) : undefined);
      if (!fits) this.screensLeftOut++;
    }
  }

  /** For the runs that are embedded now. */
  data(): ResultsData {
    const { report, say } = this;
    const { results, missing, comparison } = report;
    const runs = [...new Set([...results, ...this.embedded.kept.keys()])];
    const indexes = new Map(runs.map((run, index) => [run, index]));
    const variants = variantsOf(report, say);
    const variantIndexes = new Map(report.variants.map((variant, index) => [variantName(variant), index]));
    const errors: ErrorData[] = [];
    for (const group of this.groups) {
      const [{ run, check }] = group;
      const faults = this.playableFirst(group).map((fault) => this.faultOf(fault, indexes));
      const row = variants[variantIndexes.get(variantName(run)) ?? -1]?.checks.find(({ id }) => id === check?.id);
      if (row) row.faults = faults;
      else errors.push({ status: run.status as ErrorData["status"], cause: this.quote(run.error ?? ""), faults });
    }
    const scenarios = [...new Set(report.variants.flatMap(({ scenario }) => scenario ?? []))];
    return {
      title: say(scenarios.length > 3 ? plural(scenarios.length, "scenario") : scenarios.join(", ") || "Results"),
      status: report.status,
      headline: headlineOf(report),
      conclusion: conclusion({ ...report, comparison: undefined }),
      baseline: comparison && say(comparison.baseline),
      changeWords: CHANGE_WORDS,
      figures: suiteFigures(report),
      notes: notesOf(report).map(say),
      missing: missing.length
        ? { heading: `Missing: ${plural(missing.length, "run")}`, lines: describeMissing(report).map(say) }
        : undefined,
      leftOut: this.leftOut(),
      variants,
      errors,
      runs: runs.map((run, index) =>
        this.runOf(run, index < results.length ? variantIndexes.get(variantName(run)) : undefined),
      ),
      themes: this.stills.themes,
    };
  }

  private playableFirst(group: FaultGroup): RunFault[] {
    return group.toSorted((a, b) => this.embedded.keptFirst(a.run, b.run));
  }

  /** Masked before it is cut, which could leave too little of a secret to know it by. */
  private quote(text: string): string {
    const said = this.say(text);
    return shortened(said, LONGEST_TEXT);
  }

  private faultOf(fault: RunFault, indexes: ReadonlyMap<RunResult, number>): Fault {
    const { run, check } = fault;
    const { kept } = this.embedded;
    const { screen } = check ?? run;
    const partner = kept.has(run) ? partnersOf(fault, this.report).find((one) => kept.has(one.run)) : undefined;
    const hasMoved = screen && kept.get(run)?.isMasked && !POSITION_IN_RECORD.test(screen.at);
    return {
      run: indexes.get(run) as number,
      expected: check?.expected && this.quote(check.expected),
      found: check?.found && this.quote(check.found),
      // As one text, since a secret may run over several lines.
      details: check?.details && this.quote(check.details.join("\n")).split("\n"),
      screen: screen && this.screenOf(screen),
      at: hasMoved ? screen.time.toFixed(6) : this.say(screen?.at ?? "end"),
      partner: partner && { run: indexes.get(partner.run) as number, relation: this.say(partner.relation) },
    };
  }

  private screenOf(screen: Evidence): ScreenData {
    const still = this.screens.get(screen);
    const text = (): string =>
      this.screens.has(screen) ? "(left out, to keep the page small)" : this.say(screen.text) || EMPTY_SCREEN;
    return {
      caption: screenCaption(screen),
      rows: screen.rows,
      command: this.say(screen.command),
      ...(still ? { still } : { text: text() }),
    };
  }

  private runOf(run: RunResult, variant: number | undefined): RunData {
    const { path, repeat, status, cost, scripted, seconds } = run;
    const block = this.embedded.kept.get(run)?.name;
    const refusal = this.embedded.refused.get(run);
    return {
      path: this.say(path),
      label: repeat ? `#${repeat}` : this.say(basename(path)),
      variant,
      variantName: this.say(variantName(run)),
      status,
      facts: [
        ...(cost === undefined ? [] : [describeCost(cost, scripted)]),
        ...(seconds === undefined ? [] : [formatDuration(seconds)]),
      ],
      block,
      absence: block || !wasRecorded(run) ? undefined : `it ${refusal?.failure ?? "is past the size limit"}`,
    };
  }

  private leftOut(): string[] {
    const { kept, refused } = this.embedded;
    const limit = `the size limit of ${formatBytes(this.maxBytes)}`;
    const recorded = this.report.results.filter(wasRecorded);
    const unfit = recorded.filter((run) => !kept.has(run) && !refused.has(run));
    const kinds = (["failed", "error", "passed"] as const).flatMap((wanted) => {
      const { length } = unfit.filter(({ status }) => status === wanted);
      return length ? `${length} ${wanted === "error" ? "with an error" : `that ${wanted}`}` : [];
    });
    const alone = this.groups.flat().filter((fault) => {
      const partners = kept.has(fault.run) ? partnersOf(fault, this.report) : [];
      return partners.length > 0 && !partners.some(({ run }) => kept.has(run));
    });
    const causes = new Map<string, string[]>();
    for (const [{ path }, { failure, cause }] of refused) {
      const why = `${failure} (${this.quote(cause)})`;
      causes.set(why, [...(causes.get(why) ?? []), this.say(path)]);
    }
    return [
      unfit.length > 0 &&
        `${unfit.length} of ${plural(recorded.length, "run")} cannot be played, for ${limit}: ${kinds.join(", ")}.`,
      alone.length > 0 && `${plural(alone.length, "failure plays", "failures play")} with no passing run beside.`,
      this.screensLeftOut > 0 && `${plural(this.screensLeftOut, "screen is", "screens are")} not shown, for ${limit}.`,
      ...[...causes].map(([why, paths]) => `${listed(paths)} ${why}.`),
    ].filter((sentence) => sentence !== false);
  }
}
