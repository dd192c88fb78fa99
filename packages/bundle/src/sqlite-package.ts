/**
 * The copy of better-sqlite3 that this Node.js can load. Version 13 comes with its binaries, but crashes the process
 * without Node-API 10, which Node.js 22.14 brought. Version 12 works everywhere, but only once its install script has run.
 */
export function sqlitePackage(nodeApi: number = Number(process.versions.napi)): { name: string; needsBuild: boolean } {
  return nodeApi >= 10
    ? { name: "better-sqlite3-13", needsBuild: false }
    : { name: "better-sqlite3", needsBuild: true };
}
