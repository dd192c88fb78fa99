import fc from "fast-check";
import { expect, test } from "vitest";
import { layOut, SMALLEST } from "./layout.ts";

const size = (least) =>
  fc.record({ cols: fc.integer({ min: least.cols, max: 300 }), rows: fc.integer({ min: least.rows, max: 90 }) });

test("the screen, the pane and the timeline never overlap or leave the window", () => {
  const mode = fc.constantFrom("hidden", "shown", "large");
  fc.assert(
    fc.property(size(SMALLEST), size({ cols: 1, rows: 1 }), mode, fc.nat(100), (window, recorded, shown, wants) => {
      const {
        screen,
        pane = { ...screen, y: screen.rows, rows: 0 },
        timeline,
      } = layOut(window, recorded, shown, wants);
      expect(pane.x > screen.cols || pane.y === screen.rows).toBe(true);
      expect([pane.x + pane.cols, pane.y + pane.rows]).toEqual([window.cols, timeline.y]);
      expect(Math.min(screen.cols, screen.rows, pane.rows)).toBeGreaterThanOrEqual(0);
    }),
  );
});

test("the pane takes none of the screen where there is room beside or below it", () => {
  const screen = { cols: 120, rows: 36 };
  expect(layOut({ cols: 170, rows: 40 }, screen, "shown").screen).toMatchObject(screen);
  expect(layOut({ cols: 120, rows: 50 }, screen, "shown").screen).toMatchObject(screen);
  expect(layOut({ cols: 80, rows: 24 }, screen, "shown").screen).toMatchObject({ cols: 80, rows: 15 });
});
