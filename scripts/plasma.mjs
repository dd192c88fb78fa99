// The worst case for a GIF: an animation that gives every cell two new true colours in every frame.

function color(x, y, time) {
  const wave = Math.sin(x / 11 + time) + Math.sin(y / 7 - time * 1.3) + Math.sin(Math.hypot(x - 40, y - 20) / 9 + time);
  const glow = 0.8 + 0.2 * Math.sin(x / 17 - y / 13 + time);
  return [0, 2, 4].map((phase) => Math.round(glow * (127.5 + 127.5 * Math.sin(wave * 1.2 + phase)))).join(";");
}

/** The text of a cast at 30 frames a second. The cells show `text` over and over. */
export function plasmaCast({ cols, rows, frames, text = "▀" }) {
  const lines = [{ version: 2, width: cols, height: rows }];
  for (let frame = 0; frame < frames; frame++) {
    const time = frame / 10;
    let data = "\x1b[?25l";
    for (let y = 0; y < rows; y++) {
      data += `\x1b[${y + 1}H`;
      for (let x = 0; x < cols; x++) {
        const fg = color(x, 2 * y, text === "▀" ? time : time + 2);
        data += `\x1b[38;2;${fg};48;2;${color(x, 2 * y + 1, time)}m${text[(y * cols + x) % text.length]}`;
      }
    }
    lines.push([(frame + 0.25) / 30, "o", data]);
  }
  return lines.map((line) => `${JSON.stringify(line)}\n`).join("");
}
