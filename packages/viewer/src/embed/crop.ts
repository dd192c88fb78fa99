import { type Area, cropArea, settingsOf, UsedArea } from "@tuicast/render";
import { FrameScan, outlineOf, type Recording } from "@tuicast/replay";
import { type Frame, Row } from "@tuicast/terminal";

/** The cells that `crop` keeps. With `auto`, they are those that any frame up to number `last` uses. */
export async function areaOf(recording: Recording, crop: string | undefined, last: number): Promise<Area> {
  const { largest } = await outlineOf(recording);
  if (crop !== "auto") return cropArea(crop, largest);
  const [used, settings, scan] = [new UsedArea(), settingsOf({}, recording), new FrameScan(recording)];
  scan.watch({
    see(frame) {
      if (frame.number <= last) used.add(frame, settings);
      return frame.number >= last;
    },
  });
  await scan.run();
  return cropArea(used.area, largest);
}

/** Returns a function that cuts frames down to an area. Rows that they share stay shared. */
export function cropper(area: Area): (frame: Frame) => Frame {
  const cut = new WeakMap<Row, Row>();
  const cutRow = (row: Row): Row => {
    const all = row.cells();
    const cells = Array.from({ length: area.cols }, (_, at) => {
      const cell = all[area.col + at];
      const isHalf = (at === 0 && cell?.width === 0) || (at === area.cols - 1 && cell?.width === 2);
      return cell && !isHalf ? cell : { chars: "", width: 1, like: cell?.like ?? { row, col: row.cols - 1 } };
    });
    return Row.of(cells, row.wrapped && area.cols === row.cols);
  };
  return (frame) => {
    const kept = frame.lines.slice(area.row, area.row + area.rows);
    const lines = kept.map((row) => cut.get(row) ?? (cut.set(row, cutRow(row)).get(row) as Row));
    const [col, row] = [frame.cursor.col - area.col, frame.cursor.row - area.row];
    const isInside = col >= 0 && col < area.cols && row >= 0 && row < lines.length;
    const cursor = isInside ? { ...frame.cursor, col, row } : { ...frame.cursor, col: 0, row: 0, visible: false };
    return { ...frame, cols: area.cols, rows: lines.length, lines, cursor };
  };
}
