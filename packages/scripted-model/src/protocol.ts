import { once } from "node:events";
import type { ServerResponse } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import type { Reply } from "@tuicast/scenario";

/** One request and what is known about it. */
export interface Exchange {
  /** Counts requests, and so makes call ids unique. */
  number: number;
  model: string;
  promptLength: number;
  /** Aborted when the agent hangs up. */
  signal: AbortSignal;
}

export type ErrorReply = NonNullable<Reply["error"]> & { message: string };

/** How replies are written on the wire, for the agents that speak one API. */
export interface Protocol {
  /** The end of the path that requests are posted to. */
  path: string;
  /** The JSON body of an HTTP error. */
  errorBody(error: ErrorReply): object;
  /** Writes the events of a reply. The server writes the head, and ends the response. */
  stream(response: ServerResponse, reply: Reply, exchange: Exchange): Promise<void>;
  /** The JSON body of a reply, for a request that asks for no stream. */
  whole?(reply: Reply, exchange: Exchange): object;
  /** By the end of their path: the JSON bodies for requests that need no model, such as one to count tokens. */
  otherPaths?: Record<string, (promptLength: number) => object>;
}

/** The body of an error in both of OpenAI's protocols. */
export function openAiErrorBody({ message, code }: ErrorReply): object {
  return { error: { message, type: code ?? "scripted_error", code } };
}

/** Writes a server-sent event whose data repeats its type. */
export function sendEvent(response: ServerResponse, type: string, fields: object): void {
  response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}\n\n`);
}

const TOKEN_MS = 30;
/** A long reply streams in bigger pieces, so that no part takes more than a few seconds. */
const MAX_PIECES = 120;
const CHARACTERS_PER_TOKEN = 4;

/** Ends a text after which the stream stays open, as that of a reply which was interrupted did. */
export const UNFINISHED = "\uffff";

/** Gives text a token or a few at a time, at about the pace of a real model. */
export async function* pacedPieces(text: string, signal: AbortSignal): AsyncGenerator<string> {
  const tokens = text.replace(UNFINISHED, "").match(/\s*\S{1,8}|\s+/gu) ?? [];
  const size = Math.ceil(tokens.length / MAX_PIECES);
  for (let at = 0; at < tokens.length; at += size) {
    yield tokens.slice(at, at + size).join("");
    await sleep(TOKEN_MS, undefined, { signal });
  }
  if (text.endsWith(UNFINISHED)) await hangUp(signal);
}

/** An estimate, from a length in characters. */
export function tokenCount(length: number): number {
  return Math.ceil(length / CHARACTERS_PER_TOKEN);
}

/** Never returns: it throws once the agent has hung up. */
export async function hangUp(signal: AbortSignal): Promise<never> {
  if (!signal.aborted) await once(signal, "abort");
  throw signal.reason;
}

/** About how long `pacedPieces` takes over a text. */
export function streamingSeconds(text: string): number {
  return (Math.min(tokenCount(text.length), MAX_PIECES) * TOKEN_MS) / 1000;
}
