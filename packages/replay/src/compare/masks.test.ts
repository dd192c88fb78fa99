import { expect, test } from "vitest";
import { masksFor } from "./masks.ts";

const { namesAndClocks } = masksFor({ sessions: [{ id: "ses_1a2b3c", directory: "/home/me/app" }] });

test.for([
  ["Build · 4.3s · 61.1 tok/s", "Build · 1m 12s · 9 tok/s"],
  ["+ Thought · 943ms", "+ Thought · 1.2s"],
  ["at 9:05 AM on", "at 23:59:01 on"],
  ["2026-01-02T03:04:05.678Z ok", "2027-11-12 13:14:15 ok"],
  ["took 3 seconds, 1.5 MB/s", "took 0.25 sec, 900 kB/s"],
  ["/tmp/tuicast-work-abcdef     1.3K", "/private/var/folders/x1/ab_c/T/tuicast-work-Z9aaQ1  1.3K"],
  ["/tmp/tmp.Xk3PqLm9Zr/out", "/home/me/app/out"],
  ["⠙ working", "⠸ working"],
])("%s is as good as %s", ([a, b]) => {
  expect(namesAndClocks(a)).toBe(namesAndClocks(b));
});

test.for([
  ["total: 18", "total: 19"],
  ["sum.js:12:30", "sum.js:12:31"],
  ["/tmp/input.txt", "/tmp/output.txt"],
  ["/tmp/report2025.txt", "/tmp/report2026.txt"],
  ["/tmp/tuicast-work-abcdef/a.txt", "/tmp/tuicast-work-abcdef/b.txt"],
  ["/home/me/app", "/home/me/apple"],
  ["3 steps in 2s", "4 steps in 2s"],
  ["k8s", "k9s"],
  ["⣀⣤⣶", "⣶⣤⣀"],
  ["a  b", "a b"],
])("%s is not %s", ([a, b]) => {
  expect(namesAndClocks(a)).not.toBe(namesAndClocks(b));
});
