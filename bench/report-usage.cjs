// Preloaded into a measured Node process. Reports on descriptor 3 what all of its threads used.
process.on("exit", () => require("node:fs").writeSync(3, `${JSON.stringify(process.resourceUsage())}\n`));
