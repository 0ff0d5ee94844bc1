import { useComputed, useSignalEffect } from "@preact/signals";
import { overview } from "../core/book";
import { IconButton } from "../core/IconButton";
import { showsSide, toolRoom } from "../core/navigation";
import { pageData } from "../core/page-data";
import { isDark, switchTheme } from "../core/theme";
import { language, say } from "../core/wording";
import { SaveState } from "../files/SaveState";
import { ImportButton, ImportReport } from "../importing/Import";
import { MergeButton, MergeDialog } from "../importing/Merge";
import { showsHelp } from "./Help";

const FRAME = "M2 3h12v10H2z";
const MOON = "M13.5 9.5A5.8 5.8 0 0 1 6.5 2.5a5.8 5.8 0 1 0 7 7z";
const QUESTION = "M5.5 6a2.5 2.5 0 1 1 3.6 2.2C8.4 8.6 8 9 8 10M8 12.6v.1";

export function TopBar() {
  const title = useComputed(() => overview.value.title || pageData.name);
  const isEmpty = useComputed(() => overview.value.isEmpty);
  useSignalEffect(() => {
    document.title = `${title.value} — Turnto`;
  });
  const other = language.value === "en" ? "ru" : "en";
  return (
    <header class="top-bar">
      <IconButton
        label={say("shell.side")}
        path={`${FRAME}M6 3v10`}
        pressed={showsSide.value}
        onClick={() => {
          showsSide.value = !showsSide.value;
        }}
      />
      <h1>{title}</h1>
      <SaveState />
      <span class="top-bar-gap" />
      <ImportButton label={say("import.button")} class="icon other-language" />
      <ImportReport />
      {!isEmpty.value && <MergeButton />}
      <MergeDialog />
      <button
        type="button"
        class="icon other-language"
        lang={other}
        onClick={() => {
          language.value = other;
        }}
      >
        {say("shell.other-language")}
      </button>
      <IconButton
        label={say("shell.dark")}
        path={MOON}
        pressed={isDark.value}
        onClick={switchTheme}
      />
      <IconButton
        label={say("shell.help")}
        path={QUESTION}
        onClick={() => {
          showsHelp.value = true;
        }}
      />
      <IconButton
        label={say("shell.tools")}
        path={`${FRAME}M10 3v10`}
        pressed={toolRoom.value !== "none"}
        onClick={() => {
          toolRoom.value = toolRoom.value === "none" ? "beside" : "none";
        }}
      />
    </header>
  );
}
