export * from "./chat-completions.ts";
export * from "./protocol.ts";
export * from "./responses.ts";
export * from "./server.ts";
