import { FRAGMENT_LENGTH } from "../secret.ts";

const MULTIPLIER = 0x01000193;
/** What the character that leaves the window has been multiplied by. */
const LEAVING = Array.from({ length: FRAGMENT_LENGTH }).reduce<number>((power) => Math.imul(power, MULTIPLIER), 1);
/** A fragment that many texts share, such as a common start, is listed for this many of them. */
const MOST_WITH_SAME_FRAGMENT = 16;
const FIRST_CAPACITY = 2 ** 10;
/** An entry is four numbers. */
const Field = { hash: 0, text: 1, offset: 2, next: 3, count: 4 } as const;

function roll(hash: number, text: string, end: number): number {
  const leaving = end < FRAGMENT_LENGTH ? 0 : Math.imul(text.charCodeAt(end - FRAGMENT_LENGTH), LEAVING);
  return (Math.imul(hash, MULTIPLIER) + text.charCodeAt(end) - leaving) | 0;
}

/**
 * Every run of `FRAGMENT_LENGTH` characters of many texts, by its hash. It is held in typed arrays, since ten thousand
 * keys and their encodings have more than a million runs.
 */
export class FragmentIndex {
  /** Entry 0 stands for none. */
  private size = 1;
  private entries = new Int32Array(FIRST_CAPACITY * Field.count);
  private buckets = new Int32Array(FIRST_CAPACITY);

  add(text: string, id: number): void {
    for (let end = 0, hash = 0; end < text.length; end++) {
      hash = roll(hash, text, end);
      if (end < FRAGMENT_LENGTH - 1 || this.isCrowded(hash)) continue;
      if (this.size === this.buckets.length) this.grow();
      const at = this.size * Field.count;
      this.entries[at + Field.hash] = hash;
      this.entries[at + Field.text] = id;
      this.entries[at + Field.offset] = end + 1 - FRAGMENT_LENGTH;
      this.link(this.size++);
    }
  }

  /** Reports each run of `text`, at `at`, that may be the run of text `id` at `offset`. */
  search(text: string, onRun: (at: number, id: number, offset: number) => void): void {
    const { entries } = this;
    for (let end = 0, hash = 0; this.size > 1 && end < text.length; end++) {
      hash = roll(hash, text, end);
      if (end < FRAGMENT_LENGTH - 1) continue;
      for (let at = this.first(hash); at; at = entries[at + Field.next] as number) {
        if (entries[at + Field.hash] !== hash) continue;
        onRun(end + 1 - FRAGMENT_LENGTH, entries[at + Field.text] as number, entries[at + Field.offset] as number);
      }
    }
  }

  private bucketOf(hash: number): number {
    return Math.imul(hash, 0x9e3779b1) >>> (Math.clz32(this.buckets.length) + 1);
  }

  private first(hash: number): number {
    return this.buckets[this.bucketOf(hash)] as number;
  }

  private isCrowded(hash: number): boolean {
    let same = 0;
    for (let at = this.first(hash); at; at = this.entries[at + Field.next] as number) {
      if (this.entries[at + Field.hash] === hash) same++;
    }
    return same >= MOST_WITH_SAME_FRAGMENT;
  }

  private link(entry: number): void {
    const at = entry * Field.count;
    const bucket = this.bucketOf(this.entries[at + Field.hash] as number);
    this.entries[at + Field.next] = this.buckets[bucket] as number;
    this.buckets[bucket] = at;
  }

  private grow(): void {
    const { entries } = this;
    this.entries = new Int32Array(entries.length * 2);
    this.entries.set(entries);
    this.buckets = new Int32Array(this.buckets.length * 2);
    for (let entry = 1; entry < this.size; entry++) this.link(entry);
  }
}
