import { textWidth } from "@tuicast/library/info";
import { safeLine } from "@tuicast/library/text";
import { paint } from "./output.ts";

type Color = Parameters<typeof paint>[0];

export interface Column<Row> {
  title: string;
  value(row: Row): string | number | undefined;
  color?(row: Row): Color | undefined;
  isNumber?: boolean;
}

/** The lines of a table, safe to print. A column that no row has a value for is left out. */
export function tableLines<Row>(layout: readonly Column<Row>[], rows: readonly Row[]): string[] {
  const columns = layout.flatMap(({ title, value, color, isNumber }) => {
    const texts = rows.map((row) => safeLine(String(value(row) ?? "")));
    const width = texts.reduce((most, text) => Math.max(most, textWidth(text)), title.length);
    const cell = (text: string, tone: Color | undefined): string => {
      const [shown, gap] = [text && tone ? paint(tone, text) : text, " ".repeat(width - textWidth(text))];
      return isNumber ? gap + shown : shown + gap;
    };
    return texts.some(Boolean)
      ? [[cell(title, "dim"), ...rows.map((row, index) => cell(texts[index] as string, color?.(row)))]]
      : [];
  });
  return (columns[0] ?? []).map((_, line) =>
    columns
      .map((cells) => cells[line])
      .join("  ")
      .trimEnd(),
  );
}
