import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const leftovers = new Set<string>();
let cleansAtExit = false;

/** Marks a path for removal when the process exits. The returned function removes it now. */
export function removeAtExit(path: string): () => void {
  if (!cleansAtExit) {
    cleansAtExit = true;
    process.on("exit", () => {
      for (const leftover of leftovers) rmSync(leftover, { recursive: true, force: true });
    });
  }
  leftovers.add(path);
  return () => {
    rmSync(path, { recursive: true, force: true });
    leftovers.delete(path);
  };
}

export interface TemporaryFolder {
  path: string;
  remove(): void;
}

/** A private folder that is gone after `remove`, or at the latest when the process exits. */
export function temporaryFolder(purpose: string): TemporaryFolder {
  const path = realpathSync(mkdtempSync(join(tmpdir(), `tuicast-${purpose}-`)));
  return { path, remove: removeAtExit(path) };
}

/** Gives `use` a private folder that is gone once it has settled. */
export async function inTemporaryFolder<T>(purpose: string, use: (folder: string) => Promise<T>): Promise<T> {
  const { path, remove } = temporaryFolder(purpose);
  try {
    return await use(path);
  } finally {
    remove();
  }
}
