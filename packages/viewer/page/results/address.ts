// All that the reader has chosen is in the address, so that Back, a reload and a link that is passed on keep it.

/** `view`, the filters, and for the player `play` (a run's path), `fault` (a failed check's id) and `alone`. */
export type Address = Readonly<Record<string, string | undefined>>;

export function currentAddress(): Address {
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}

export function hashOf(address: Address): string {
  const given = Object.entries(address).filter((entry): entry is [string, string] => Boolean(entry[1]));
  return `#${new URLSearchParams(given)}`;
}
