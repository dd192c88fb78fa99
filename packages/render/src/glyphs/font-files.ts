// Finds the file of a font. The canvas draws with a family, but does not say where it came from.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { assembleFont, tablesOf } from "./sfnt.ts";
import { shippedFileOf } from "./shipped-fonts.ts";

interface FaceStyle {
  weight: number;
  isItalic: boolean;
}

export interface FontFile extends FaceStyle {
  hasWeightAxis: boolean;
  /** One face, even of a collection. */
  read(): Buffer;
}

interface Face extends FontFile {
  /** In lower case. */
  families: string[];
  /** How far it is from the normal width. */
  stretch: number;
}

const FAMILY_NAME_IDS = [1, 16];

function familiesIn(names: Buffer): string[] {
  const families: string[] = [];
  for (let index = 0, at = 6; index < names.readUInt16BE(2); index++, at += 12) {
    if (!FAMILY_NAME_IDS.includes(names.readUInt16BE(at + 6))) continue;
    const start = names.readUInt16BE(4) + names.readUInt16BE(at + 10);
    const bytes = Buffer.from(names.subarray(start, start + names.readUInt16BE(at + 8)));
    const isMacRoman = names.readUInt16BE(at) === 1;
    families.push((isMacRoman ? bytes.toString("latin1") : bytes.swap16().toString("utf16le")).toLowerCase());
  }
  return families;
}

/** A damaged file has no faces. */
async function facesIn(path: string): Promise<Face[]> {
  try {
    const file = readFileSync(path);
    const isPacked = file.toString("latin1", 0, 3) === "wOF";
    // A subset with no characters is the way to unpack a web font's names.
    const options = { targetFormat: "sfnt", preserveNameIds: FAMILY_NAME_IDS } as const;
    const plain = isPacked ? await (await import("subset-font")).default(file, " ", options) : file;
    const faces = tablesOf(plain);
    return faces.map((tables, index) => {
      const [metrics, macStyle] = [tables.get("OS/2"), tables.get("head")?.readUInt16BE(44) ?? 0];
      const ownTables = (): Buffer => assembleFont([...(tablesOf(readFileSync(path))[index] ?? [])]);
      return {
        families: familiesIn(tables.get("name") as Buffer),
        weight: metrics?.readUInt16BE(4) ?? (macStyle & 1 ? 700 : 400),
        stretch: Math.abs((metrics?.readUInt16BE(6) ?? 5) - 5),
        isItalic: (macStyle & 2) !== 0,
        hasWeightAxis: tables.get("fvar")?.includes("wght") ?? false,
        read: isPacked ? () => readFileSync(path) : ownTables,
      };
    });
  } catch {
    return [];
  }
}

function filesIn(folder: string): string[] {
  try {
    const names = readdirSync(folder, { recursive: true, encoding: "utf8" });
    return names.flatMap((name) => (/\.(ttf|otf|ttc|otc|woff2?)$/i.test(name) ? join(folder, name) : [])).sort();
  } catch {
    return [];
  }
}

function installedFiles(family: string): string[] {
  try {
    // Fontconfig, where there is one, knows every folder and spares reading them.
    const pattern = `:family=${family.replace(/[\\:,=-]/g, "\\$&")}`;
    const listed = execFileSync("fc-list", ["-f", "%{file}\n", pattern], { encoding: "utf8", stdio: "pipe" });
    if (listed) return [...new Set(listed.trimEnd().split(/\r?\n/))].sort();
  } catch {}
  const own = ["Library/Fonts", ".fonts", ".local/share/fonts", "AppData/Local/Microsoft/Windows/Fonts"];
  const shared = ["/Library/Fonts", "/System/Library/Fonts", "/usr/share/fonts", "/usr/local/share/fonts"];
  const windows = process.env.WINDIR ? [join(process.env.WINDIR, "Fonts")] : [];
  return [...own.map((folder) => join(homedir(), folder)), ...shared, ...windows].flatMap(filesIn);
}

const facesByPath = new Map<string, Face[]>();

async function facesOf(family: string, paths: string[]): Promise<Face[]> {
  const faces: Face[] = [];
  for (const path of paths) {
    if (!facesByPath.has(path)) facesByPath.set(path, await facesIn(path));
    faces.push(...(facesByPath.get(path) as Face[]).filter(({ families }) => families.includes(family.toLowerCase())));
  }
  return faces;
}

/** The face of a family that is nearest to a style: ours, or else from one of `folders`, or else an installed one. */
export async function findFontFile(
  family: string,
  style: FaceStyle,
  folders: readonly string[],
): Promise<FontFile | undefined> {
  const shipped = shippedFileOf(family);
  if (shipped) return { ...style, hasWeightAxis: shipped.includes("-wght-"), read: () => readFileSync(shipped) };
  const inFolders = await facesOf(family, folders.flatMap(filesIn));
  const faces = inFolders.length ? inFolders : await facesOf(family, installedFiles(family));
  // In the order that CSS matches by.
  const distance = ({ stretch, isItalic, weight, hasWeightAxis }: Face): number =>
    stretch * 1e4 + (isItalic === style.isItalic ? 0 : 1e3) + (hasWeightAxis ? 0 : Math.abs(weight - style.weight));
  return faces.sort((one, other) => distance(one) - distance(other))[0];
}
