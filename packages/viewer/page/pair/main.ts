import { loadBlock, loadRun, startPage } from "../load.ts";
import { mountRuns } from "./mount-runs.ts";

void startPage(async () => {
  const names: string[] = await loadBlock("names").json();
  const runs = await Promise.all(
    names.map(async (name, side) => {
      const { data, source } = await loadRun(`run-${side}`);
      return { data: { ...data, name }, source };
    }),
  );
  mountRuns(document.getElementById("root") as HTMLElement, runs, { hasLinks: true });
});
