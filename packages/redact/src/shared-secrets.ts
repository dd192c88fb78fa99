import { join } from "node:path";
import { inTemporaryFolder } from "@tuicast/base";
import { openNamed, type Recording } from "@tuicast/replay";
import type { Frame } from "@tuicast/terminal";
import { detect } from "./detect/detect.ts";
import { environmentSecrets } from "./detect/environment.ts";
import type { Environment } from "./detect/user-secrets.ts";
import { type KnownSecrets, maskFrame, maskText } from "./known-secrets.ts";
import { Matcher } from "./match/matcher.ts";
import { holdsSecrets, writeCopy } from "./redact.ts";
import { Masker } from "./rewrite/masker.ts";
import type { Secret } from "./secret.ts";

/** The secrets of recordings that go into one file. What one of them gives away is masked in all. */
export class SharedSecrets implements KnownSecrets {
  private readonly secrets: Secret[] = [];
  private readonly keys = new Set<string>();
  private readonly matcher = new Matcher();

  /** Each environment counts as `redact`'s does. */
  constructor(environments: readonly Environment[]) {
    for (const environment of environments) this.add(environmentSecrets(environment));
  }

  /** How many are known. What was masked when there were fewer may hold one of the others. */
  get count(): number {
    return this.secrets.length;
  }

  /** Searches all of a recording, as `redact` does. */
  async read(recording: Recording): Promise<void> {
    this.add(await detect(recording, { environment: {} }));
  }

  /** Whether a recording holds one of the secrets that became known after the first `since`. */
  async areIn(recording: Recording, since = 0): Promise<boolean> {
    if (since >= this.count) return false;
    return holdsSecrets(recording, since === 0 ? this.masker() : new Masker(this.secrets.slice(since)));
  }

  /** Gives `use` a masked copy that lasts until it resolves, or the recording itself if that holds no known secret. */
  async withMasked<T>(recording: Recording, use: (masked: Recording) => Promise<T>): Promise<T> {
    if (!(await this.areIn(recording))) return use(recording);
    const { name, manifest } = recording;
    return inTemporaryFolder("redact", async (folder) => {
      const draft = join(folder, "copy");
      await writeCopy(recording, this.masker(), { draft, output: "its masked copy", manifest });
      return use(await openNamed(draft, name));
    });
  }

  maskText(text: string): string {
    return maskText(text, this.masker());
  }

  maskFrame(frame: Frame): Frame {
    return maskFrame(frame, this.masker());
  }

  /** A new one each time, since it keeps a report of what it has seen. */
  private masker(): Masker {
    return new Masker(this.secrets, this.matcher);
  }

  private add(found: readonly Secret[]): void {
    for (const secret of found) {
      const key = JSON.stringify([secret.value, secret.prefix, secret.wholeWord, secret.sparesWords]);
      if (this.keys.has(key)) continue;
      this.keys.add(key);
      this.secrets.push(secret);
      this.matcher.add(secret);
    }
  }
}
