import { figure, LONG_CAST, measure, parseFloor, repeatedCast, scratchPath, tuicast } from "../measure.mjs";

/** The model's name, which the long cast shows in nearly every frame. */
const SECRET = "Demo Model";

export default async function ({ quick }) {
  const longer = repeatedCast(10);
  const copy = scratchPath("copy.cast");
  const redact = (cast) => tuicast("redact", cast, "--secret", SECRET, "-o", copy, "--overwrite");
  const { floor, ...costs } = measure(
    {
      floor: parseFloor(),
      "redact --check, the long cast": tuicast("redact", LONG_CAST, "--check"),
      "redact, the long cast": redact(LONG_CAST),
      "redact, ten times as long": redact(longer),
      "export to .cast with its warning, the long cast": tuicast("export", LONG_CAST, "-o", copy),
      "export to .cast with its warning, ten times as long": tuicast("export", longer, "-o", copy),
    },
    { runs: quick ? 1 : 3 },
  );
  return Object.entries(costs).map(([measure, { cpu, peakMb }]) => ({
    measure,
    value: `${figure(cpu / floor.cpu)} × the parse floor (${figure(cpu)} s, ${figure(peakMb)} MB)`,
  }));
}
