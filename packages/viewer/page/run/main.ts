import { loadRun, startPage } from "../load.ts";
import { mountRun } from "../mount-run.ts";

void startPage(async () => {
  mountRun(document.getElementById("root") as HTMLElement, await loadRun("run"), { hasLinks: true });
});
