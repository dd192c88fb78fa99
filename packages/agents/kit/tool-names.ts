import type { Reply } from "@tuicast/scenario";
import { type Fields, fields } from "./fields.ts";

/** Where an agent differs from `SHARED_TOOLS`: by shared name, its own name for a tool and for any of its inputs. */
export type NativeTools = Record<string, { name?: string; inputs?: Record<string, string> }>;

export interface SharedCall {
  name: string;
  input: Fields;
}

function renameKeys(input: Fields, pairs: [from: string, to: string][]): Fields {
  const names = new Map(pairs);
  return Object.fromEntries(Object.entries(input).map(([key, value]) => [names.get(key) ?? key, value]));
}

/** A call of the agent's, as a record has it. */
export function sharedCall(tools: NativeTools, nativeName: string, input: unknown): SharedCall {
  const [name = nativeName, native] =
    Object.entries(tools).find(([shared, own]) => (own.name ?? shared) === nativeName) ?? [];
  const pairs = Object.entries(native?.inputs ?? {}).map(([shared, own]): [string, string] => [own, shared]);
  return { name, input: renameKeys(fields(input), pairs) };
}

/** A script, with its calls as the agent knows them. */
export function nativeScript(tools: NativeTools, script: readonly Reply[]): Reply[] {
  const nativeCall = ({ name, input }: SharedCall): SharedCall => {
    const native = Object.hasOwn(tools, name) ? tools[name] : undefined;
    return { name: native?.name ?? name, input: renameKeys(input, Object.entries(native?.inputs ?? {})) };
  };
  return script.map((reply) => (reply.tools ? { ...reply, tools: reply.tools.map(nativeCall) } : reply));
}

/** For `AgentVocabulary.renamedTools`. */
export function renamedTools(tools: NativeTools): Record<string, string> {
  return Object.fromEntries(Object.entries(tools).flatMap(([shared, { name }]) => (name ? [[name, shared]] : [])));
}
