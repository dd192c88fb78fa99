import { inputError, safeLine } from "@tuicast/base";
import * as z from "zod/mini";
import {
  CHANGE_KINDS,
  DIALOG_KINDS,
  ENDINGS,
  FORMATS,
  type Manifest,
  type Unpatched,
  type Verification,
} from "./manifest.ts";
import { type AgentRecord, OUTCOMES, TOOL_STATUSES } from "./record.ts";

// Objects are loose: readers ignore fields that they don't know, and keep them.

const text = z.string();
const number = z.number();
const maybeText = z.optional(text);
const maybeNumber = z.optional(number);
const maybeFlag = z.optional(z.boolean());
const span = { start: maybeNumber, end: maybeNumber };

const tokens = z.looseObject({
  input: number,
  output: number,
  reasoning: number,
  cacheRead: number,
  cacheWrite: number,
});

const part = z.discriminatedUnion("type", [
  z.looseObject({ type: z.enum(["text", "reasoning"]), text, ...span }),
  z.looseObject({
    type: z.literal("tool"),
    name: text,
    nativeName: text,
    input: z.unknown(),
    output: text,
    status: z.enum(TOOL_STATUSES),
    exitCode: maybeNumber,
    error: maybeText,
    childSessionId: maybeText,
    nestedCalls: maybeNumber,
    nested: maybeFlag,
    itemized: maybeFlag,
    unlistedTools: z.optional(z.array(text)),
    via: z.optional(z.looseObject({ name: text, input: z.record(z.string(), z.unknown()) })),
    ...span,
  }),
]);

const turn = z.looseObject({
  prompt: text,
  skills: z.array(text),
  messages: z.array(z.looseObject({ model: text, cost: maybeNumber, tokens, parts: z.array(part), ...span })),
  outcome: z.enum(OUTCOMES),
  earlier: maybeFlag,
  undone: maybeFlag,
  error: maybeText,
  ...span,
});

export const recordSchema: z.ZodMiniType<AgentRecord> = z.looseObject({
  sessions: z.array(
    z.looseObject({
      id: text,
      parentId: maybeText,
      title: text,
      directory: text,
      model: text,
      cost: maybeNumber,
      costWithSubagents: maybeNumber,
      tokens,
      toolErrors: number,
      turns: z.array(turn),
    }),
  ),
});

export const manifestSchema: z.ZodMiniType<Manifest> = z.looseObject({
  format: z.literal(FORMATS),
  tuicast: maybeText,
  command: z.array(text),
  agent: z.optional(
    z.looseObject({
      name: text,
      version: text,
      toolOutputGutter: maybeText,
      toolOutputMark: maybeText,
      undrawnTools: z.optional(z.array(text)),
    }),
  ),
  settings: z.looseObject({
    size: maybeText,
    model: maybeText,
    verbosity: maybeText,
    permission: maybeText,
    turnTimeout: maybeNumber,
    timeout: maybeNumber,
    scripted: maybeFlag,
    driven: maybeFlag,
  }),
  scenario: z.optional(z.looseObject({ name: text, variant: z.optional(z.record(text, text)), repeat: maybeNumber })),
  suite: z.optional(
    z.looseObject({
      variants: z.array(z.looseObject({ id: text, scenario: text, digest: text })),
      repeats: z.int().check(z.minimum(1)),
      shards: z.int().check(z.minimum(1)),
      run: text,
      resumed: maybeFlag,
    }),
  ),
  startedAt: number,
  ended: z.enum(ENDINGS),
  reason: maybeText,
  end: maybeNumber,
  exit: z.optional(z.looseObject({ status: number, signal: maybeText })),
  turns: z.array(z.looseObject({ prompt: number, start: number, end: number })),
  dialogs: z.array(
    z.looseObject({
      time: number,
      end: maybeNumber,
      kind: z.enum(DIALOG_KINDS),
      text,
      answer: z.optional(z.enum(["allow", "reject"])),
    }),
  ),
  retries: z.array(z.looseObject({ time: number, attempt: number, status: maybeNumber, message: text, wait: number })),
  warnings: z.array(text),
  source: z.optional(z.looseObject({ name: text, sha256: text })),
  imported: z.optional(z.looseObject({ session: text, version: text, screen: z.boolean() })),
  redacted: maybeFlag,
  edited: z.optional(
    z.looseObject({
      sources: z.array(z.looseObject({ name: text, sha256: text })),
      overlays: z.optional(
        z.array(
          z.looseObject({ time: number, caption: maybeText, highlights: z.optional(z.array(text)), keys: maybeText }),
        ),
      ),
    }),
  ),
  notes: z.optional(z.array(z.looseObject({ time: number, text }))),
  keys: z.optional(z.array(z.looseObject({ time: number, key: text }))),
  hidden: z.optional(z.array(z.looseObject({ time: number, seconds: number }))),
  nativeMembers: z.optional(z.record(text, z.looseObject({ kind: text, keywordFields: z.optional(z.array(text)) }))),
  members: z.record(text, text),
});

export const unpatchedSchema: z.ZodMiniType<Unpatched> = z.looseObject({
  files: z.array(z.looseObject({ path: text, change: z.enum(CHANGE_KINDS) })),
  unlisted: z.array(text),
});

export const verificationSchema: z.ZodMiniType<Verification> = z.looseObject({
  command: text,
  passed: z.boolean(),
  exitCode: maybeNumber,
  error: maybeText,
  seconds: number,
  output: text,
});

/** Checks a JSON member, and names the first field that is wrong. */
export function validate<T>(schema: z.ZodMiniType<T>, value: unknown, place: string): T {
  // Without it, zod keeps an issue for every wrong field, and a million empty sessions exhaust the heap.
  const firstIssueOnly: z.core.ParseContextInternal<z.core.$ZodIssue> = { abortEarly: true };
  const result = z.safeParse(schema, value, firstIssueOnly);
  if (result.success) return result.data;
  const issue = result.error.issues[0] as z.core.$ZodIssue;
  const cause = issue.code === "invalid_type" ? `must be of type ${issue.expected}` : "has a value that is not allowed";
  throw inputError(
    "damaged",
    `${place} is damaged: ${safeLine(z.core.toDotPath(issue.path), 200) || "its content"} ${cause}`,
  );
}
