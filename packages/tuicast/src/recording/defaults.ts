import type { Size } from "@tuicast/base";

export const DEFAULTS = { size: { cols: 120, rows: 36 } as Size, turnTimeout: 120, timeout: 600 } as const;
