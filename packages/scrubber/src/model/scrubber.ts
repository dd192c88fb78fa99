import { causeOf, plural } from "@tuicast/base";
import { type Clock, type JumpTarget, Player, type ViewActions } from "@tuicast/player";
import type { Entry } from "@tuicast/replay";
import { type Export, type Exporters, gifExport, pngExport, type StartedExport } from "./exports.ts";
import type { FrameIndex } from "./frame-index.ts";
import { NewNotes, type NoteSaver } from "./notes.ts";
import { type OpeningOptions, PlayerState, type Prompt } from "./player-state.ts";
import { Viewport } from "./viewport.ts";

export interface ScrubberOptions extends OpeningOptions {
  /** The path as typed, for the names of exports and their commands. */
  input: string;
  exporters: Exporters;
  noteSaver: NoteSaver;
  /** Told of each picture as it is begun. It may outlast the scrubber. */
  onExport?(job: StartedExport): void;
}

/** This much of an entry shows in even the narrowest list. */
const LISTED_LENGTH = 20;

/** The state of one run in the terminal, with the pictures and notes to save. */
export class Scrubber extends PlayerState {
  readonly player: Player;
  readonly viewport = new Viewport();
  readonly viewports = [this.viewport];
  readonly newNotes: NewNotes;
  readonly ownActions: Partial<ViewActions> = {
    askNote: () => {
      this.player.pause();
      this.prompt = { kind: "note", text: "" };
    },
    savePng: () => this.save(pngExport(this.options.input, this.player)),
    saveGif: () => this.save(gifExport(this.options.input, this.player)),
  };
  exporting: { output: string; share: number } | undefined;
  private followed: { target?: JumpTarget; entry?: Entry } = {};
  private hasToldOfNotes = false;

  /** This, or a later `catchUp`, throws if the position to open at does not exist. */
  constructor(
    readonly index: FrameIndex,
    clock: Clock,
    private readonly options: ScrubberOptions,
  ) {
    super(options);
    const { speed, idleTimeLimit } = options;
    this.player = new Player(index, { clock, speed, idleTimeLimit, onNotice: this.tell });
    this.newNotes = new NewNotes(options.noteSaver, (notice) => {
      this.tell(notice);
      this.onChange();
    });
    this.player.onChange(() => {
      this.updateReader();
      this.onChange();
    });
    this.open();
  }

  /** Call it when the index has more frames. */
  catchUp(): void {
    if (this.index.shortfall) this.notice = { tone: "bad", text: this.index.shortfall };
    this.tellOfNotes();
    this.player.catchUp();
  }

  override submit(prompt: Prompt): void {
    if (prompt.kind !== "note") {
      super.submit(prompt);
      return;
    }
    this.hasToldOfNotes = true;
    this.newNotes.add(this.player.addNote(prompt.text.trim()));
  }

  /** Goes to an entry, by default the current one, and opens it. */
  read(entry: Entry | undefined = this.player.entry ?? this.player.entries[0]): void {
    if (entry) this.player.jumpTo(entry);
    else this.notice = { tone: "plain", text: "This recording has no record of prompts and tool calls." };
    this.reader = entry && { top: 0 };
  }

  override resizePane(): void {
    if (this.player.entries.length === 0) this.read();
    else super.resizePane();
  }

  /** Once, as soon as they are known, since marks on a timeline are easy to overlook. */
  private tellOfNotes(): void {
    if (this.hasToldOfNotes || !this.index.outline) return;
    this.hasToldOfNotes = true;
    const { length } = this.player.frames.notes;
    const text = `This recording has ${plural(length, "note")}. Press M to read ${length > 1 ? "each in turn" : "it"}.`;
    if (length) this.notice ??= { tone: "good", text };
  }

  /** Another entry is read from its top. A jump to a match opens its entry, unless the list shows that match. */
  private updateReader(): void {
    const { entry, search, target } = this.player;
    if (entry !== this.followed.entry) this.reader &&= { top: 0 };
    if (search && target?.hit && target !== this.followed.target) {
      const isInList =
        this.pane !== "hidden" &&
        !target.hit.place?.index &&
        target.entry?.text.slice(0, LISTED_LENGTH).match(search.pattern);
      this.reader = target.entry && !isInList ? { top: 0, seeksMatch: true } : undefined;
    }
    this.followed = { target, entry };
  }

  private save(job: Export): void {
    if (this.exporting) {
      this.notice = { tone: "plain", text: `Still saving ${this.exporting.output}.` };
      return;
    }
    const exporting = { output: job.output, share: 0 };
    this.exporting = exporting;
    const onProgress = (share: number): void => {
      if (share - exporting.share < 0.02) return;
      exporting.share = share;
      this.onChange();
    };
    const started: StartedExport = { output: job.output, command: job.command, status: "saving" };
    this.options.onExport?.(started);
    void job
      .run(this.options.exporters, onProgress)
      .then(() => {
        started.status = "saved";
        this.notice = { tone: "good", text: `Saved ${job.output}`, command: job.command };
      })
      .catch((error: unknown) => {
        started.status = "failed";
        this.notice = { tone: "bad", text: causeOf(error) };
      })
      .finally(() => {
        this.exporting = undefined;
        this.onChange();
      });
  }
}
