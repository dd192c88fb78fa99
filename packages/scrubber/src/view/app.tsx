import { type Key, useInput } from "ink";
import { type ReactNode, useLayoutEffect } from "react";
import { HasColor } from "./toned.tsx";

export interface AppProps {
  children: ReactNode;
  hasColor: boolean;
  onInput(input: string, key: Key): void;
  /** Ink unmounts on any fatal signal, just before the process dies of it. */
  onUnmount(): void;
}

export function App({ children, hasColor, onInput, onUnmount }: AppProps): ReactNode {
  useInput(onInput);
  useLayoutEffect(() => onUnmount, [onUnmount]);
  return <HasColor value={hasColor}>{children}</HasColor>;
}
