import { Member } from "@tuicast/bundle";
import type { Place, Secret } from "./secret.ts";

export interface FindingPlace extends Place {
  /** The last time it was there; `time` is the first. */
  until?: number;
}

/** One secret and where it is. It holds nothing of the secret itself. */
export interface Finding {
  /** What it is, such as `GitHub key`, `private key`, `--secret 1` or `$TOKEN`. */
  kind: string;
  /** Its length in characters. */
  length: number;
  /** Where it stands: the `member` and the `part` of that, and on screen also `time`, `until` and `row`. */
  places: FindingPlace[];
}

const MOST_PLACES_IN_MEMBER = 20;

export class Report {
  private readonly places = new Map<Secret, Map<string, Map<string, FindingPlace>>>();

  note(piece: Secret, place: Place): void {
    const secret = piece.partOf ?? piece;
    const known = this.places.get(secret)?.get(place.member)?.get(place.part);
    if (known && place.time !== known.time) known.until = place.time;
    if (known) return;
    const members = this.places.get(secret) ?? new Map<string, Map<string, FindingPlace>>();
    const parts = members.get(place.member) ?? new Map<string, FindingPlace>();
    this.places.set(secret, members.set(place.member, parts));
    if (parts.size < MOST_PLACES_IN_MEMBER) parts.set(place.part, { ...place });
  }

  has(secret: Secret, member?: string): boolean {
    const members = this.places.get(secret.partOf ?? secret);
    return members !== undefined && (member === undefined || members.has(member));
  }

  findings(): Finding[] {
    return [...this.places].map(([{ kind, prefix = "", value, wholeWord }, members]) => {
      const all = [...members.values()].flatMap((parts) => [...parts.values()]);
      const isShown = members.get(Member.cast)?.has("screen");
      return {
        kind,
        length: [...(wholeWord ? value : prefix + value)].length,
        // Whatever was on screen was in the output too.
        places: all.filter(({ part, time }) => !(isShown && part === "output" && time !== undefined)),
      };
    });
  }
}
