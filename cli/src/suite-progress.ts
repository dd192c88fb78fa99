import { type RunResult, variantName } from "@tuicast/library/check";
import type { Status } from "@tuicast/library/record";
import { formatCost, formatDuration, plural } from "@tuicast/library/text";
import { note } from "./output.ts";
import { showStatusLine } from "./status-line.ts";

const MARKS = { passed: "✓", failed: "✗", error: "!", skipped: "-" } as const;

function remark({ status, errorKind, checks }: RunResult): string {
  if (status === "failed")
    return `failed ${plural(checks.filter((check) => check.status === "failed").length, "check")}`;
  return status === "error" && errorKind !== "input" ? `error (${errorKind})` : status;
}

/** A line for each run that ends, which a CI log gets too, and on a terminal a live one for those under way. */
export class SuiteProgress {
  private readonly active = new Map<string, string>();
  total = 0;
  private done = 0;
  private cost = 0;

  show(id: string, { tool, phase, elapsed }: Status): void {
    const doing = tool && phase === "working" ? tool : phase;
    this.active.set(id, `${id} ${doing} ${formatDuration(Math.floor(elapsed))}`);
    this.draw();
  }

  finish(id: string, result: RunResult, isResumed: boolean): void {
    this.active.delete(id);
    if (result.status === "skipped") return;
    const { status, repeat, cost, seconds, scripted } = result;
    this.cost += isResumed || scripted ? 0 : (cost ?? 0);
    const count = `[${String(++this.done).padStart(String(this.total).length)}/${this.total}]`;
    const facts = isResumed
      ? ["recorded earlier"]
      : [seconds && formatDuration(seconds), scripted ? "scripted" : cost && formatCost(cost)];
    const outcome = [remark(result), ...facts].filter(Boolean).join(" · ");
    note(`${count} ${MARKS[status]} ${variantName(result)} #${repeat}  ${outcome}`);
    this.draw();
  }

  private draw(): void {
    if (this.active.size === 0) return;
    const parts = [`${this.done}/${this.total} done`, this.cost && formatCost(this.cost), ...this.active.values()];
    showStatusLine(`● ${parts.filter(Boolean).join(" · ")}`);
  }
}
