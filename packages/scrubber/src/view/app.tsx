import type { Size } from "@tuicast/base";
import { Box, type Key, useInput } from "ink";
import type { ReactNode } from "react";
import type { Scrubber } from "../model/scrubber.ts";
import { Bar, HasColor, NoticeBox } from "./bar.tsx";
import { Help } from "./help.tsx";

/** The rows of `Bar`, which go under the timeline. Whatever Ink draws before them goes over the picture. */
export const STATUS_ROWS = 2;

export interface AppProps {
  scrubber: Scrubber;
  window: Size;
  /** The rows above the timeline. */
  stageRows: number;
  hiddenSides: string;
  hasColor: boolean;
  onInput(input: string, key: Key): void;
}

export function App({ scrubber, window, stageRows, hiddenSides, hasColor, onInput }: AppProps): ReactNode {
  const { help, notice } = scrubber;
  useInput(onInput);
  return (
    <HasColor value={hasColor}>
      <Box flexDirection="column" width={window.cols}>
        {help ? <Help cols={window.cols} rows={stageRows} state={help} /> : notice && <NoticeBox notice={notice} />}
        <Bar scrubber={scrubber} width={window.cols - 2} hiddenSides={hiddenSides} />
      </Box>
    </HasColor>
  );
}
