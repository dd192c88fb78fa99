import { describe, expect, test } from "vitest";
import { DRACULA, draw } from "../../../../test/helpers/pictures.ts";

const { bg, fg, red, blue } = DRACULA;

/** How many separate patches the pixels that pass `isPart` form. */
function patches(picture, isPart) {
  const open = picture.pixels().map(isPart);
  let count = 0;
  for (let start = open.indexOf(true); start >= 0; start = open.indexOf(true), count++) {
    for (const stack = [start]; stack.length; ) {
      const at = stack.pop();
      if (!open[at]) continue;
      open[at] = false;
      stack.push(at - picture.width, at + picture.width);
      if (at % picture.width) stack.push(at - 1);
      if ((at + 1) % picture.width) stack.push(at + 1);
    }
  }
  return count;
}

describe.each([
  { fontSize: 16, lineHeight: 1.4, scale: 1 },
  { fontSize: 11, lineHeight: 1, scale: 1 },
  { fontSize: 15, lineHeight: 1.27, scale: 1.5 },
  { fontSize: 13.5, lineHeight: 2, scale: 2 },
  { fontSize: 37, lineHeight: 1.1, scale: 1 },
])("at %j", (options) => {
  test("full blocks and shades are one solid rectangle", async () => {
    expect((await draw("3x2", "███\r\n███", options)).colors()).toEqual(new Set([fg]));
    for (const shade of "░▒▓") expect((await draw("3x2", shade.repeat(6), options)).colors().size).toBe(1);
  });

  test("every partial block has exactly two colours", async () => {
    for (const block of "▀▁▂▃▄▅▆▇▉▊▋▌▍▎▏▐▔▕▖▗▘▙▚▛▜▝▞▟\u{1fb00}\u{1fb3b}") {
      expect((await draw("2x1", `\x1b[31;44m${block}${block}`, options)).colors(), block).toEqual(new Set([red, blue]));
    }
  });

  test("complementary blocks fit together", async () => {
    expect((await draw("3x1", "▀▌▚", options)).pixels()).toEqual((await draw("3x1", "\x1b[7m▄▐▞", options)).pixels());
  });

  // The background's patches are the outside and the four rooms, and for double lines the channels between the rails.
  test.each([
    ["┌─┬─┐│ │ │├─┼─┤└─┴─┘", 1, 5],
    ["┏━┳━┓┃ ┃ ┃┣━╋━┫┗━┻━┛", 1, 5],
    ["╭─┬─╮│ │ │├─┼─┤╰─┴─╯", 1, 5],
    ["┍━┯━┑│ │ │┝━┿━┥┕━┷━┙", 1, 5],
    ["╔═╦═╗║ ║ ║╠═╬═╣╚═╩═╝", 5, 6],
    ["╒═╤═╕│ │ │╞═╪═╡╘═╧═╛", 1, 9],
    ["╓─╥─╖║ ║ ║╟─╫─╢╙─╨─╜", 1, 9],
  ])("the table %s has no gap", async (table, lines, spaces) => {
    const picture = await draw("5x4", table, { ...options, padding: 2 });
    expect([patches(picture, (color) => color !== bg), patches(picture, (color) => color === bg)]).toEqual([
      lines,
      spaces,
    ]);
  });

  test("Powerline separators continue their segment for the whole height", async () => {
    for (const separator of "\ue0b0\ue0b4\ue0b8\ue0bc") {
      const picture = await draw("2x1", `\x1b[41m \x1b[0;31m${separator}`, options);
      expect(picture.colors(0, 0, picture.width / 2 + 1)).toEqual(new Set([red]));
    }
    const mirrored = await draw("2x1", "\x1b[31m\ue0b2\x1b[41m ", options);
    expect(mirrored.colors(mirrored.width / 2 - 1)).toEqual(new Set([red]));
  });

  test("braille has its dots, each apart", async () => {
    expect(patches(await draw("3x1", "⣿⠁⢄", options), (color) => color !== bg)).toBe(8 + 1 + 2);
  });
});

test("all box and block characters are distinct, and so are all sextants", async () => {
  for (const [first, count] of [
    [0x2500, 160],
    [0x1fb00, 60],
  ]) {
    const text = String.fromCodePoint(...Array.from({ length: count }, (_, index) => first + index));
    const picture = await draw(`${count}x1`, text, { scale: 2 });
    const cells = Array.from({ length: count }, (_, col) => picture.pixels(col * 20, 0, 20, 40).join());
    expect(new Set(cells).size).toBe(count);
  }
});

test("a half line ends where a half block does", async () => {
  for (const lineHeight of [1.25, 1.3]) {
    const picture = await draw("2x1", "╹▀", { lineHeight });
    expect(picture.pixels(4, 0, 1)).toEqual(picture.pixels(14, 0, 1));
  }
});
