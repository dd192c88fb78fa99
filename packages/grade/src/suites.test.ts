import { expect, test } from "vitest";
import { runsOfPlan } from "./suite-plan.ts";
import { completenessOf } from "./suites.ts";

/** The bundles that one command leaves. Later calls of it are newer. */
let clock = 0;
function ran(names, { repeats = 1, shards = 1, only, folder = "out", inputs = "x", version = "1", resumed } = {}) {
  const plan = { variants: names.map((id) => ({ id, scenario: id, digest: inputs })), repeats, shards };
  return runsOfPlan(plan)
    .filter(({ run, shard }) => !only || only.includes(shard) || only.includes(run))
    .map(({ run, variant, repeat }) => ({
      path: `${folder}/${run}.tuicast`,
      isPartial: false,
      manifest: {
        suite: { ...plan, run, resumed },
        scenario: { name: variant.id, repeat },
        agent: { version },
        startedAt: ++clock,
      },
    }));
}

const killed = ([bundle]) => [{ ...bundle, path: `${bundle.path}.partial`, isPartial: true }];
const planless = (bundles) => bundles.map((one) => ({ ...one, manifest: { ...one.manifest, suite: undefined } }));

test.each([
  [
    "all shards, in folders of their own",
    [1, 2].map((n) => ran(["a"], { repeats: 3, shards: 2, only: [n], folder: `${n}` })),
    [],
    [],
  ],
  ["a shard short", [ran(["a"], { repeats: 3, shards: 3, only: [1, 2] })], ["a.3"], []],
  ["a scenario that only the missing shard has", [ran(["a", "b"], { shards: 2, only: [1] })], ["b.1"], []],
  ["more repeats before", [ran(["a"], { repeats: 3, only: ["a.3"] }), ran(["a"], { repeats: 2 })], [], ["a.3"]],
  [
    "an earlier suite in place of a shard",
    [ran(["a"], { repeats: 2, only: ["a.2"] }), ran(["a"], { repeats: 2, shards: 2, only: [1] })],
    ["a.2"],
    ["a.2"],
  ],
  [
    "a shard from before an edit",
    [
      ran(["a"], { repeats: 2, shards: 2, only: [2], folder: "2" }),
      ran(["a"], { repeats: 2, shards: 2, only: [1], inputs: "y" }),
    ],
    ["a.2"],
    ["a.2"],
  ],
  [
    "a run of another version of the agent",
    [ran(["a"], { repeats: 2, only: ["a.2"] }), ran(["a"], { repeats: 2, only: ["a.1"], version: "2" })],
    ["a.2"],
    ["a.2"],
  ],
  ["another scenario from before", [ran(["old"]), ran(["a"])], [], ["old.1"]],
  ["another scenario from later", [ran(["a"]), ran(["new"])], [], ["new.1"]],
  ["two suites that the rubrics name", [ran(["b"]), ran(["a"])], [], []],
  ["one scenario of a suite recorded again", [ran(["a", "b"], { only: ["b.1"] }), ran(["a"])], [], []],
  ["whole suites in folders of their own", [ran(["a"], { folder: "monday" }), ran(["a"], { inputs: "y" })], [], []],
  [
    "runs that --resume kept",
    [ran(["a"], { repeats: 2 }), ran(["a", "c"], { repeats: 2, only: ["c.1", "c.2"], resumed: true })],
    [],
    [],
  ],
  [
    "runs without a plan that it kept",
    [planless(ran(["a"])), ran(["a"], { repeats: 2, only: ["a.2"], resumed: true })],
    [],
    [],
  ],
  ["runs without a plan, alone", [planless(ran(["c"], { repeats: 3, only: ["c.2"] })), planless(ran(["d"]))], [], []],
  ["runs without a plan, from before", [planless(ran(["a"], { repeats: 2, only: ["a.2"] })), ran(["a"])], [], ["a.2"]],
  ["a suite that was killed at once", [killed(ran(["a"], { repeats: 2 }))], ["a.1", "a.2"], []],
  ["a run that was killed as it was done again", [ran(["a"]), killed(ran(["a"]))], ["a.1"], []],
  ["a run that was killed and then done again", [killed(ran(["a"])), ran(["a"])], [], []],
  ["a killed recording of no suite", [ran(["a"]), [{ path: "out/x.tuicast.partial", isPartial: true }]], ["x"], []],
  [
    "a damaged bundle",
    [ran(["a"], { repeats: 2, only: ["a.1"] }), [{ path: "out/a.2.tuicast", isPartial: false }]],
    [],
    [],
  ],
])("%s", (_name, commands, missing, leftovers) => {
  const found = completenessOf(commands.flat(), ["a", "b"]);
  expect(found.missing.map(({ run }) => run)).toEqual(missing);
  expect(found.leftovers.map((path) => /\/(.*)\.tuicast/.exec(path)[1])).toEqual(leftovers);
});
