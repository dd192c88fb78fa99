import { Text } from "ink";
import { createContext, type ReactNode, useContext } from "react";
import { type Line, paintLine } from "./text.ts";

/** Ink's own colours go by `CI` and its kin, not by the terminal, so tones are painted here. */
export const HasColor = createContext(true);

export function Toned({ line }: { line: Line }): ReactNode {
  return <Text>{paintLine(line, useContext(HasColor))}</Text>;
}
