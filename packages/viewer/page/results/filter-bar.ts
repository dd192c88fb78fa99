import type { ResultsData } from "../../src/results/data.ts";
import { make } from "../dom.ts";
import type { Address } from "./address.ts";
import { variantChoices } from "./filters.ts";

/** Fills `root` with a control for each filter, and returns the function that sets them to an address. */
export function bindFilterBar(
  root: HTMLElement,
  data: ResultsData,
  onChange: (name: string, value: string) => void,
): (address: Address) => void {
  const select = (name: string, choices: [value: string, text: string][]): HTMLSelectElement =>
    Object.assign(
      make("select", "", new Option(`Any ${name}`, ""), ...choices.map(([value, text]) => new Option(text, value))),
      { name, ariaLabel: name },
    );
  const changes = new Set<unknown>(
    data.variants.flatMap((variant) => [variant, ...variant.checks].map(({ change }) => change)),
  );
  const changeChoices = Object.entries(data.changeWords).filter(([change]) => changes.has(change));
  const twice = (value: string): [string, string] => [value, value];
  const controls = [
    select("status", ["failed", "error", "passed"].map(twice)),
    ...(data.baseline === undefined ? [] : [select("change", changeChoices)]),
    ...[...variantChoices(data)].flatMap(([key, values]) => (values.length > 1 ? select(key, values.map(twice)) : [])),
    Object.assign(make("input"), { type: "search", name: "text", placeholder: "Filter by text", ariaLabel: "text" }),
  ];
  for (const control of controls) control.addEventListener("input", () => onChange(control.name, control.value));
  root.append(...controls);
  return (address) => {
    for (const control of controls) {
      const value = address[control.name] ?? "";
      // Setting it again would move the caret.
      if (control.value !== value) control.value = value;
      control.toggleAttribute("data-set", value !== "");
    }
  };
}
