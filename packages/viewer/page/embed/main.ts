import { Player } from "@tuicast/player";
import type { EmbedSettings } from "../../src/embed/layout.ts";
import { bindBand } from "../band.ts";
import { mount } from "../dom.ts";
import { loadBlock, loadRun, playerOptions, startPage } from "../load.ts";
import { bindBar } from "./bar.ts";
import { FittedScreen } from "./fitted-screen.ts";
import { Playback } from "./playback.ts";
import MARKUP from "./player.html";

void startPage(async () => {
  const settings: EmbedSettings = await loadBlock("embed").json();
  const run = await loadRun("run");
  const root = document.getElementById("root") as HTMLElement;
  const part = mount(root, "embed", MARKUP);
  const player = new Player(
    run.source,
    playerOptions(() => {}),
  );
  bindBand(part("band"), player);
  const playback = new Playback(root, player, settings);
  bindBar(part, player, playback);
  new FittedScreen(part("viewport"), part("wrap"), player, run.data);
  player.show({ moment: playback.poster });
});
