export * from "./chat-completions.ts";
export * from "./cursor.ts";
export * from "./messages.ts";
export * from "./protocol.ts";
export * from "./responses.ts";
export * from "./server.ts";
