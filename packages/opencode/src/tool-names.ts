import type { Reply } from "@tuicast/scenario";
import { type Fields, fields } from "./fields.ts";

// Records and scripts name tools and their inputs as 2.x does. This is where 1.x differs.

interface Renaming {
  v2: string;
  v1: string;
  /** Input keys, as pairs of 2.x's and 1.x's. */
  keys: [string, string][];
}

const RENAMINGS: Renaming[] = [
  { v2: "shell", v1: "bash", keys: [] },
  {
    v2: "subagent",
    v1: "task",
    keys: [
      ["agent", "subagent_type"],
      ["sessionID", "task_id"],
    ],
  },
  { v2: "skill", v1: "skill", keys: [["id", "name"]] },
  ...["read", "write", "edit"].map((name): Renaming => ({ v2: name, v1: name, keys: [["path", "filePath"]] })),
];

interface Call {
  name: string;
  input: Fields;
}

function renameKeys(input: Fields, pairs: [string, string][]): Fields {
  const names = new Map(pairs);
  return Object.fromEntries(Object.entries(input).map(([key, value]) => [names.get(key) ?? key, value]));
}

export function callFromV1(name: string, input: unknown): Call {
  const renaming = RENAMINGS.find(({ v1 }) => v1 === name);
  const pairs = renaming?.keys.map(([v2, v1]): [string, string] => [v1, v2]) ?? [];
  return { name: renaming?.v2 ?? name, input: renameKeys(fields(input), pairs) };
}

function callToV1({ name, input }: Call): Call {
  const renaming = RENAMINGS.find(({ v2 }) => v2 === name);
  return { name: renaming?.v1 ?? name, input: renameKeys(input, renaming?.keys ?? []) };
}

export function scriptForV1(script: readonly Reply[]): Reply[] {
  return script.map((reply) => (reply.tools ? { ...reply, tools: reply.tools.map(callToV1) } : reply));
}
