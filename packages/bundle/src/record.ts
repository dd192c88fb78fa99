// The agent-neutral record of what ran. Times are seconds on the cast's clock, and absent where the record is older
// than the cast.

/** The agent's own account of a run: its sessions, with their turns, tool calls, tokens and cost. */
export interface AgentRecord {
  sessions: Session[];
}

/** No token is counted twice: `input` leaves out the cache, and `output` leaves out reasoning. */
export interface Tokens {
  input: number;
  output: number;
  reasoning: number;
  cacheRead: number;
  cacheWrite: number;
}

export interface Session {
  id: string;
  /** Set for a subagent's session. */
  parentId?: string;
  title: string;
  directory: string;
  /** `provider/id`, as it really answered. */
  model: string;
  /** US dollars, this session alone. Absent where the agent does not tell it. */
  cost?: number;
  /** Where the agent tells only one sum for a session and its subagents. None of them then has a `cost`. */
  costWithSubagents?: number;
  tokens: Tokens;
  toolErrors: number;
  turns: Turn[];
}

export const OUTCOMES = ["succeeded", "failed", "interrupted", "rejected", "unfinished"] as const;
export type Outcome = (typeof OUTCOMES)[number];

/** A prompt and all that the agent did about it. */
export interface Turn {
  prompt: string;
  /** Loaded by a tool call or by a mention. */
  skills: string[];
  messages: Message[];
  outcome: Outcome;
  /** In a record without times: whether a continued session held it before the recording began. */
  earlier?: boolean;
  /** Whether the user took it back, and the agent dropped it from its own record. It still ran. */
  undone?: boolean;
  error?: string;
  start?: number;
  end?: number;
}

/** One reply of the model. */
export interface Message {
  model: string;
  cost?: number;
  tokens: Tokens;
  parts: Part[];
  start?: number;
  end?: number;
}

export type Part = TextPart | ToolCall;

export interface TextPart {
  type: "text" | "reasoning";
  text: string;
  start?: number;
  end?: number;
}

export const TOOL_STATUSES = ["completed", "error", "unfinished"] as const;

export interface ToolCall {
  type: "tool";
  /** The same for every version of the agent. */
  name: string;
  nativeName: string;
  input: unknown;
  output: string;
  /** A shell command that exits with a failure is still `completed`; see `exitCode`. */
  status: (typeof TOOL_STATUSES)[number];
  exitCode?: number;
  error?: string;
  childSessionId?: string;
  /** How many calls were made inside this one. They follow it. Absent if the agent does not tell. */
  nestedCalls?: number;
  /** Whether it was made inside another call. Unless `itemized`, it has that call's times, and its output is not known. */
  nested?: boolean;
  /** On a call and those inside it: the agent keeps and shows the inner ones like any other, in place of the outer. */
  itemized?: boolean;
  /** The tools that its code names, and of which the record may lack calls. */
  unlistedTools?: string[];
  /** What carried it out, where the agent has no such tool: a `shell` command for a `read`, or a `patch` for an `edit`. */
  via?: { name: string; input: Record<string, unknown> };
  start?: number;
  end?: number;
}
