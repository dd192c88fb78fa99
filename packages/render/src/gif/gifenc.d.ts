declare module "gifenc" {
  interface FrameOptions {
    first?: boolean;
    palette?: number[][];
    /** In milliseconds. */
    delay?: number;
    transparent?: boolean;
    transparentIndex?: number;
    /** -1 plays once, and 0 for ever. */
    repeat?: number;
    dispose?: number;
  }

  export function GIFEncoder(options?: { auto?: boolean }): {
    reset(): void;
    writeHeader(): void;
    writeFrame(indexes: Uint8Array, width: number, height: number, options?: FrameOptions): void;
    finish(): void;
    bytes(): Uint8Array;
  };

  export function quantize(rgba: Uint8Array, colors: number, options?: { format: "rgb565" | "rgb444" }): number[][];
}
