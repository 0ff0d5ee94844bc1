// The theme that is being tried, which the preview and the PDF share.

import { signal } from "@preact/signals";
import { say } from "../core/wording";

const THEMES = ["classic", "modern", "antique"];

/** "" is the book's own. */
export const triedTheme = signal("");

export function ThemeField() {
  return (
    <label class="theme-field">
      {say("tools.theme")}
      <select
        value={triedTheme.value}
        onChange={(event) => {
          triedTheme.value = event.currentTarget.value;
        }}
      >
        <option value="">{say("tools.theme-own")}</option>
        {THEMES.map((theme) => (
          <option key={theme} value={theme}>
            {say(`tools.theme-${theme}`)}
          </option>
        ))}
      </select>
    </label>
  );
}
