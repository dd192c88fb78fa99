import { copyFileSync, writeFileSync } from "node:fs";
import { atMost, figure, LONG_CAST, measure, projectPath, scratchPath, tuicast } from "../measure.mjs";

const BUNDLES = 100;

function rubricOf(count) {
  const path = scratchPath(`never-${count}.json`);
  writeFileSync(path, JSON.stringify({ expect: Array.from({ length: count }, (_, n) => ({ never: `absent ${n}` })) }));
  return path;
}

export default async function ({ quick }) {
  const bundles = Array.from({ length: BUNDLES }, (_, index) => {
    const path = scratchPath(`sum-${index}.tuicast`);
    copyFileSync(projectPath(`recordings/sum-${index % 2 ? "medium" : "low"}.tuicast`), path);
    return path;
  });
  const check = (paths, rubric = projectPath("recordings/sum.yaml")) => tuicast("check", ...paths, "--rubric", rubric);
  const { one, all, single, fifty } = measure(
    {
      one: check(bundles.slice(0, 1)),
      all: check(bundles),
      single: check([LONG_CAST], rubricOf(1)),
      fifty: check([LONG_CAST], rubricOf(50)),
    },
    { runs: quick ? 3 : 7 },
  );
  const cost = ({ cpu, peakMb }) => `${figure(cpu)} s, ${figure(peakMb)} MB`;
  return [
    { measure: "check, one bundle of the demo", value: cost(one) },
    atMost(`check, ${BUNDLES} bundles`, all.cpu / one.cpu, 20, "× one", cost(all)),
    {
      measure: "50 checks of every frame of the long cast",
      value: `${figure(fifty.cpu / single.cpu)} × one check (${cost(fifty)})`,
    },
  ];
}
