#!/usr/bin/env node
import { errorCode } from "@tuicast/library/text";
import { ExitStatus, raiseExitStatus } from "./exit-status.ts";
import { main } from "./main.ts";
import { reportError } from "./output.ts";
import { exitOnUnhandledSignals } from "./signals.ts";

exitOnUnhandledSignals();
// A reader that has gone, such as `head` or a closed terminal, is no reason to abandon work.
for (const stream of [process.stdout, process.stderr]) {
  stream.on("error", (error) => {
    if (errorCode(error) !== "EPIPE" && errorCode(error) !== "EIO") raiseExitStatus(ExitStatus.badInput);
  });
}
process.on("uncaughtException", (error) => {
  reportError(error);
  process.exit();
});
void main();
