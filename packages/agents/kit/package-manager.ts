/** The package manager that installed this copy of tuicast, and so the one whose commands advice should give. */
export function packageManager(location: string = import.meta.url): "npm" | "pnpm" {
  return /\/(\.pnpm|v\d+\/links)\//.test(location) ? "pnpm" : "npm";
}

/** Installs a program with its install script, which npm 12 and pnpm skip unless told. npm 10 ignores the flag. */
export function globalInstallCommand(name: string, manager: "npm" | "pnpm" = packageManager()): string {
  return manager === "npm"
    ? `npm install -g --allow-scripts=${name} ${name}`
    : `pnpm add -g --allow-build=${name} ${name}`;
}
