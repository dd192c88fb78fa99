import type { Player } from "@tuicast/player";
import type { Moment } from "@tuicast/replay";
import type { EmbedSettings } from "../../src/embed/layout.ts";

/** The share of the player that must be in view for it to play. */
const IN_VIEW = 0.25;
/** The last screen stays this long before a loop starts over. */
const LAST_SCREEN_MS = 3000;

/** Plays when the reader wants it to and can see it. Otherwise no timer runs. */
export class Playback {
  readonly poster: Moment;
  /** It stays set while the player rests out of view, and between two rounds of a loop. */
  private isWanted: boolean;
  private isInView = false;
  private nextRound: number | undefined;
  private readonly reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

  constructor(
    private readonly root: HTMLElement,
    private readonly player: Player,
    private readonly settings: EmbedSettings,
  ) {
    this.poster = { time: settings.poster.time, frame: player.source.frame(settings.poster.frame) };
    this.isWanted = settings.autoplay && !this.reducedMotion.matches;
    const onView = (entries: IntersectionObserverEntry[]): void => {
      this.isInView = (entries.at(-1)?.intersectionRatio ?? 0) >= IN_VIEW;
      this.update();
    };
    new IntersectionObserver(onView, { threshold: IN_VIEW }).observe(root);
    document.addEventListener("visibilitychange", () => this.update());
    this.reducedMotion.addEventListener("change", ({ matches }) => matches && this.want(false));
    player.onChange(() => this.follow());
  }

  toggle(): void {
    // Whoever presses its button can see it.
    this.isInView = true;
    this.want(!this.isWanted);
  }

  private get canBeSeen(): boolean {
    return this.isInView && !document.hidden;
  }

  private want(isWanted: boolean): void {
    this.isWanted = isWanted;
    this.update();
  }

  private update(): void {
    const { player } = this;
    clearTimeout(this.nextRound);
    this.nextRound = undefined;
    if (!this.isWanted || !this.canBeSeen) player.pause();
    else if (!player.playhead.isPlaying) {
      if (player.moment === this.poster) player.playhead.moment = player.frames.start;
      player.togglePlay();
    }
  }

  private follow(): void {
    const { playhead, moment } = this.player;
    const hasStopped = this.isWanted && this.canBeSeen && !playhead.isPlaying && moment !== this.poster;
    if (hasStopped && playhead.isAtEnd && this.settings.loop && !this.reducedMotion.matches) {
      this.nextRound ??= window.setTimeout(() => this.update(), LAST_SCREEN_MS);
    } else if (hasStopped) {
      clearTimeout(this.nextRound);
      this.nextRound = undefined;
      this.isWanted = false;
    }
    this.root.dataset.state = this.isWanted ? "playing" : moment === this.poster ? "poster" : "paused";
    this.root.querySelector(".toggle")?.setAttribute("aria-label", this.isWanted ? "Pause" : "Play");
  }
}
