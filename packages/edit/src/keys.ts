import type { KeyPress } from "@tuicast/bundle";
import { formatKeyCaps, type Recording } from "@tuicast/replay";
import { keysIn } from "@tuicast/terminal";
import type { EditedFrame } from "./edited-frame.ts";

/** How long keys stay after the last of them, on the output's clock. */
const KEY_SECONDS = 1;
const MOST_KEYS = 3;

/** The chords and special keys of a run: those that its steps pressed, or else those in its stored input. */
export async function keyPressesOf({ manifest, cast }: Recording): Promise<KeyPress[]> {
  if (manifest?.keys?.length) return manifest.keys;
  const presses: KeyPress[] = [];
  for await (const batch of cast.events()) {
    for (const { time, code, data } of batch) {
      if (code === "i") for (const key of keysIn(data)) presses.push({ time, key });
    }
  }
  return presses;
}

/** Adds the latest keys to the overlays of the frames that pass through it, and repeats a frame when only they change. */
export class KeyDisplay {
  private next = 0;
  private recent: { key: string; count: number }[] = [];
  private until = 0;
  private latest: EditedFrame | undefined;

  constructor(
    private readonly presses: readonly KeyPress[],
    private readonly emit: (edited: EditedFrame) => void,
  ) {}

  /** When the next key is pressed, on the recording's clock. */
  get nextTime(): number {
    return this.presses[this.next]?.time ?? Number.NaN;
  }

  skipUntil(time: number): void {
    while (this.nextTime < time) this.next++;
  }

  /** Shows the next key from `time` on. */
  press(time: number): void {
    const { key } = this.presses[this.next++] as KeyPress;
    this.finish(time);
    const last = this.recent.at(-1);
    if (last?.key === key) last.count++;
    else this.recent = [...this.recent, { key, count: 1 }].slice(-MOST_KEYS);
    this.until = time + KEY_SECONDS;
    this.repeat(time);
  }

  show(edited: EditedFrame): void {
    this.finish(edited.time);
    this.latest = edited;
    const keys = formatKeyCaps(this.recent);
    this.emit(keys ? { ...edited, overlay: { ...edited.overlay, keys } } : edited);
  }

  /** Takes the keys away, if their time is up before `time`. */
  finish(time: number): void {
    if (this.recent.length === 0 || this.until >= time) return;
    this.recent = [];
    this.repeat(this.until);
  }

  private repeat(time: number): void {
    if (this.latest) this.show({ ...this.latest, time, followsCut: false });
  }
}
