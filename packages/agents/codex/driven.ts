import { type Fields, fields, type Installation, list, parseFields, runCommand, text } from "../kit/index.ts";

/** What steps rely on, and what keeps a dialog or words of Codex's own from coming between them. */
export const FOR_STEPS: Fields = {
  check_for_update_on_startup: false,
  // Otherwise a model may grant what the scenario is to be asked about.
  approvals_reviewer: "user",
  notice: { hide_rate_limit_model_nudge: true },
  tui: {
    // Keys that arrive together on a busy machine would count as a paste, in which Enter starts a new line.
    disable_paste_burst: true,
    vim_mode_default: false,
    auto_recap: false,
    resume_cwd: "current",
    // Codex counts in config.toml how often it has shown some tips.
    show_tooltips: false,
    keymap: {
      composer: { submit: "enter" },
      editor: { insert_newline: ["ctrl-j", "shift-enter", "alt-enter"] },
      chat: { interrupt_turn: "esc" },
      global: { open_transcript: "ctrl-t" },
    },
  },
};

/** As it starts with an older model, Codex offers the next and saves the answer. This config says that it has asked. */
export async function withoutModelOffers(
  { path }: Installation,
  env: Record<string, string>,
  cwd: string,
): Promise<Fields> {
  const { models } = parseFields(await runCommand(path, ["debug", "models"], env, cwd).catch(() => "")) ?? {};
  const offers = list(models).map(({ slug, upgrade }) => [slug, text(fields(upgrade).model)]);
  return { notice: { model_migrations: Object.fromEntries(offers) } };
}
