// The book's theme, which is kept in its book.toml.

import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { overview } from "../core/book";
import { openPath } from "../core/navigation";
import { notifyError } from "../core/notices";
import { say } from "../core/wording";
import { changeFiles } from "./store";

const THEMES = ["classic", "modern", "antique"];

/** A file that is made at once after the choice must wait for it. */
export let themeIsSaved: Promise<unknown> = Promise.resolve();

export function ThemeField() {
  const { themes = {}, stories } = overview.value;
  // The books of a series may differ.
  const path = openPath.value in themes ? openPath.value : (stories[0] ?? "");
  const chosen = useSignal("");
  useEffect(() => {
    chosen.value = "";
  }, [themes[path]]);
  function choose(theme: string): void {
    chosen.value = theme;
    themeIsSaved = themeIsSaved
      .then(() => changeFiles("set-theme", { theme, path }))
      .catch((error) => {
        chosen.value = "";
        notifyError(error);
      });
  }
  return (
    <label class="theme-field">
      {say("tools.theme")}
      <select
        value={chosen.value || themes[path]}
        onChange={(event) => choose(event.currentTarget.value)}
      >
        {THEMES.map((theme) => (
          <option key={theme} value={theme}>
            {say(`tools.theme-${theme}`)}
          </option>
        ))}
      </select>
    </label>
  );
}
