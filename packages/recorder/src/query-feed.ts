/** Any sequence that a terminal answers, and a few that it doesn't. */
const QUERY = /\x1b(?:\[[?>=]?[\d;]*(?:[cnqtu]|\$p)|\][\d;]*\?|P[+$]q)/;
/** Long enough for a query, or the end of one, that is split between reads. */
const OVERLAP = 64;
const MAX_BACKLOG = 2 ** 18;

/**
 * Where nobody looks at the screen, the emulator is needed only to answer queries. This keeps the latest output back
 * until one comes, which is enough to know where the cursor is, and spares parsing a flood of plain output.
 */
export class QueryFeed {
  private readonly backlog: string[] = [];
  private length = 0;
  private tail = "";

  constructor(private readonly feed: (data: string) => void) {}

  add(data: string): void {
    this.backlog.push(data);
    this.length += data.length;
    while (this.length > MAX_BACKLOG && this.backlog.length > 1) this.length -= (this.backlog.shift() as string).length;
    const window = this.tail + data;
    this.tail = window.slice(-OVERLAP);
    if (window.includes("\x1b") && QUERY.test(window)) this.flush();
  }

  flush(): void {
    this.feed(this.backlog.splice(0).join(""));
    this.length = 0;
  }
}
