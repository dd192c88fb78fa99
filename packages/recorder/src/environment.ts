/** Programs that see these draw less, or nothing until they exit. */
const CI_VARIABLES =
  /^(CI|CI_.*|CONTINUOUS_INTEGRATION|BUILD_NUMBER|GITHUB_ACTIONS|GITLAB_CI|BUILDKITE|CIRCLECI|TRAVIS|TF_BUILD|JENKINS_URL|TEAMCITY_VERSION|COLUMNS|LINES)$/;

/** These describe the terminal that tuicast was started in, which a driven program is not running in. */
const HOST_TERMINAL_VARIABLES =
  /^(TERM_.*|TERMCAP|TERMINFO|TMUX.*|STY|WINDOW(ID)?|(KITTY|WEZTERM|ITERM|GHOSTTY|ALACRITTY|KONSOLE|ZELLIJ|WT|VTE)(_.*)?|LC_TERMINAL.*|COLORFGBG|NO_COLOR|FORCE_COLOR|CLICOLOR.*)$/;

/** These lead to the editor whose terminal that is. Through them an agent adds the selected text to a prompt. */
const EDITOR_VARIABLES =
  /^(.*_SSE_PORT|ENABLE_IDE_INTEGRATION|VSCODE_.*|ZED_(TERM|SELECTED_TEXT)|TERMINAL_EMULATOR|NVIM(_LISTEN_ADDRESS)?|VIM_(TERMINAL|SERVERNAME)|INSIDE_EMACS)$/;

function describesHost(name: string, env: NodeJS.ProcessEnv): boolean {
  // VS Code's helper for passwords would fail without its variables.
  const isEditorsHelper = name === "GIT_ASKPASS" && env.VSCODE_GIT_ASKPASS_MAIN !== undefined;
  return HOST_TERMINAL_VARIABLES.test(name) || EDITOR_VARIABLES.test(name) || isEditorsHelper;
}

/** The environment for a recorded program, from the user's own. */
export function programEnvironment(from: NodeJS.ProcessEnv, onUsersTerminal: boolean): Record<string, string> {
  const kept = Object.entries(from).filter(
    ([name, value]) =>
      value !== undefined && !CI_VARIABLES.test(name) && (onUsersTerminal || !describesHost(name, from)),
  );
  const env = Object.fromEntries(kept) as Record<string, string>;
  if (onUsersTerminal) return { TERM: "xterm-256color", ...env };
  const locale =
    env.LC_ALL || env.LC_CTYPE || env.LANG ? {} : { LANG: process.platform === "darwin" ? "en_US.UTF-8" : "C.UTF-8" };
  return { ...env, ...(locale as Record<string, string>), TERM: "xterm-256color", COLORTERM: "truecolor" };
}
