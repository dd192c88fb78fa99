import { addTo } from "@tuicast/base";
import type { Part } from "./parts.ts";
import type { Slot } from "./timeline.ts";

export interface Placed {
  part: Part;
  y: number;
}

/**
 * Shows any set of parts in as few slots as that takes. A part goes back to a slot that has shown it before, since a
 * browser builds a copy of it for each slot.
 */
export class Pool {
  private readonly slots: Slot[] = [];
  private readonly holders = new Map<Part, Slot[]>();
  private shown = new Map<Slot, Placed>();

  constructor(private readonly newSlot: () => Slot) {}

  show(time: number, wanted: readonly Placed[]): void {
    const before = this.shown;
    const shown = new Map<Slot, Placed>();
    const isFree = (slot: Slot): boolean => !shown.has(slot);
    const holder = (part: Part, test: (slot: Slot) => boolean): Slot | undefined =>
      this.holders.get(part)?.find((slot) => isFree(slot) && test(slot));
    const choices: ((placed: Placed) => Slot | undefined)[] = [
      ({ part, y }) => holder(part, (slot) => before.get(slot)?.part === part && before.get(slot)?.y === y),
      ({ part }) => holder(part, (slot) => before.get(slot)?.part === part),
      ({ part }) => holder(part, () => true),
      // A slot that has just come free would have to move anyway.
      ({ y }) => this.slots.find((slot) => isFree(slot) && before.get(slot)?.y === y),
      () => this.slots.find((slot) => isFree(slot) && before.has(slot)) ?? this.slots.find(isFree) ?? this.grow(),
    ];
    let left = wanted;
    for (const choose of choices) {
      left = left.filter((placed) => {
        const slot = choose(placed);
        if (slot) shown.set(slot, placed);
        return !slot;
      });
    }
    for (const slot of before.keys()) if (isFree(slot)) slot.hide(time);
    for (const [slot, { part, y }] of shown) {
      if (!slot.holds(part)) addTo(this.holders, part, slot);
      slot.show(time, part, 0, y);
    }
    this.shown = shown;
  }

  write(): string {
    return this.slots.map((slot) => slot.write()).join("\n");
  }

  private grow(): Slot {
    const slot = this.newSlot();
    slot.hide(0);
    this.slots.push(slot);
    return slot;
  }
}
