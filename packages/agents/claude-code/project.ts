import { readFileSync } from "node:fs";
import { basename, join, relative } from "node:path";
import {
  existingIn,
  type Fields,
  fields,
  foldersAboveProject,
  markdownIn,
  nameInFrontMatter,
  nameOf,
  namesUnderTest,
  projectFolders,
  type RunSetup,
  readSettings,
  skillsIn,
} from "../kit/index.ts";

// Claude Code loads instructions, skills, commands, subagents and MCP servers from the folders above its own, which may
// include the user's home. It cannot be told where to stop, so a sealed run turns off, by name, what it would find there.

const INSTRUCTIONS = ["CLAUDE.md", "CLAUDE.local.md", "AGENTS.md", ".claude"];

function skillsOf(folder: string): string[] {
  const skills = skillsIn(join(folder, ".claude/skills")).flatMap((skill) => [nameOf(skill), basename(skill.folder)]);
  const commands = join(folder, ".claude/commands");
  return [...skills, ...markdownIn(commands).map((file) => relative(commands, file).slice(0, -3).replaceAll("/", ":"))];
}

function subagentsOf(folder: string): string[] {
  return markdownIn(join(folder, ".claude/agents")).flatMap((file) => {
    try {
      return nameInFrontMatter(readFileSync(file, "utf8")) ?? [];
    } catch {
      return [];
    }
  });
}

function serversOf(folder: string): string[] {
  return Object.keys(fields(readSettings(join(folder, ".mcp.json"))?.mcpServers));
}

/** Settings with which only the project's own files load. */
export function confineToProject(setup: RunSetup): Fields {
  const own = projectFolders(setup);
  const above = foldersAboveProject(setup);
  const underTest = namesUnderTest(setup);
  // Of two namesakes the nearer one loads.
  const onlyAbove = (namesOf: (folder: string) => string[], kept: string[] = []): string[] => {
    const wanted = new Set([...own.flatMap(namesOf), ...kept]);
    return above.flatMap(namesOf).filter((name) => !wanted.has(name));
  };
  // A pattern cannot escape a character.
  const patterns = existingIn(above, INSTRUCTIONS).map((path) => path.replace(/[^\p{L}\p{N}/ ._-]/gu, "?"));
  return {
    // A workspace may lie in a .claude folder, as a worktree does.
    claudeMdExcludes: patterns.flatMap((path) => (path.endsWith(".md") ? path : [`${path}/*.md`, `${path}/rules/**`])),
    skillOverrides: Object.fromEntries(onlyAbove(skillsOf, underTest).map((name) => [name, "off"])),
    permissions: { deny: onlyAbove(subagentsOf).map((name) => `Agent(${name})`) },
    disabledMcpjsonServers: onlyAbove(serversOf),
  };
}
