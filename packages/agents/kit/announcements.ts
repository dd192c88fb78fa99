import type { AgentState, LiveTerminal } from "@tuicast/recorder";

const STATE_OSC = 7501;
/** Seconds by which the screen may trail the announcement of a dialog. */
const DIALOG_LAG = 5;

/** The state that an agent announces in its output, as `ESC ] 7501 ; state=working ESC \`. */
export class Announcements {
  state: "idle" | "working" | "blocked" | undefined;
  dialogKind: "permission" | "question" = "permission";
  /** How often work has begun. */
  starts = 0;
  /** When work was last announced, in seconds on the cast's clock. */
  workedAt = -1;
  /** What the TUI has reported work for under an `id=` of its own, such as a session or a job. */
  readonly busyIds = new Set<string>();

  /** `answersQuery` is for an agent that announces nothing until the terminal says that it listens. */
  constructor(terminal: LiveTerminal, { answersQuery = false } = {}) {
    terminal.emulator.onOsc(STATE_OSC, (payload) => {
      // This is written as the query is read, so it comes before any answer of the user's own terminal.
      if (payload === "?" && answersQuery) terminal.pty.write(`\x1b]${STATE_OSC};?\x1b\\`);
      const values = new Map(payload.split(":").map((pair) => pair.split("=", 2) as [string, string]));
      const [state, id] = [values.get("state"), values.get("id")];
      // A refused sign-in ends the turn, and opens no dialog.
      const isBusy = state === "working" || (state === "blocked" && values.get("kind") !== "auth");
      if (isBusy) this.workedAt = terminal.now();
      // An agent's own offer names no kind. Taken for a permission, it would get a Yes that changes settings.
      if (state === "blocked") this.dialogKind = values.get("kind") === "permission" ? "permission" : "question";
      if (id) {
        if (isBusy) this.busyIds.add(id);
      } else if (state && state !== "clear") {
        if (isBusy && this.state !== "working" && this.state !== "blocked") this.starts++;
        this.state = isBusy ? state : "idle";
      }
    });
  }
}

/** A dialog that was announced some seconds ago, and cannot be read off the screen, still blocks the run. */
export function unreadDialog(kind: Announcements["dialogKind"], seconds: number): AgentState["dialog"] {
  return seconds > DIALOG_LAG ? { kind, text: "(not recognised on screen)" } : undefined;
}
