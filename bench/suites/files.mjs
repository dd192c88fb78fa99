import { statSync } from "node:fs";
import { atMost, figure, LONG_CAST, repeatedCast, runOnce, scratchPath, tuicast } from "../measure.mjs";

const HOUR = 36;
/** Eight hours, and 600 MB. */
const WORKING_DAY = 288;

function pageRow() {
  const page = scratchPath("page.html");
  runOnce(tuicast("export", LONG_CAST, "-o", page));
  return atMost("Web page of `v2-long.cast`", statSync(page).size / 1e6, 1, "MB");
}

function memoryRows() {
  const [hour, day] = [repeatedCast(HOUR), repeatedCast(WORKING_DAY)];
  const commands = {
    info: (cast) => ["info", cast],
    frame: (cast) => ["frame", cast],
    grep: (cast) => ["grep", "total", cast],
    "gif --select": (cast) => ["gif", cast, "--select", "100%-60s..100%-50s", "-o", scratchPath("part.gif")],
  };
  return Object.entries(commands).map(([name, args]) => {
    const [short, long] = [hour, day].map((cast) => runOnce(tuicast(...args(cast))));
    const detail = `${figure(long.peakMb)} MB, ${figure(long.cpu)} s`;
    return atMost(`\`${name}\` on 600 MB: peak memory`, long.peakMb / short.peakMb, 1.5, "× that on 75 MB", detail);
  });
}

export default async function files({ quick }) {
  return [pageRow(), ...(quick ? [] : memoryRows())];
}
