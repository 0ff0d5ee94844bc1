// What an empty folder shows.

import { useSignal } from "@preact/signals";
import { openPath } from "../core/navigation";
import { notifyError } from "../core/notices";
import { pageData } from "../core/page-data";
import { call } from "../core/server";
import { language, say } from "../core/wording";
import { refreshOverview } from "../documents/overview";
import { deletedFiles, refreshFiles } from "../documents/store";
import { DeletedList } from "../files/FilesPane";
import { ImportButton } from "../importing/Import";

const RULES = [
  "",
  "skill_stamina_luck",
  "skill_stamina_spells",
  "fabled_lands",
  "combat_ratio",
  "dark_sphere",
];
const LANGUAGES = { en: "English", ru: "Русский" };

async function begin(form: FormData): Promise<void> {
  const fields = Object.fromEntries(form);
  const made = await call<string[]>("starter", { ...fields, isBlank: fields.sample === undefined });
  await refreshFiles();
  openPath.value = made.find((path) => path.endsWith(".turn")) ?? "";
  refreshOverview();
}

export function Welcome() {
  const isBusy = useSignal(false);
  const bookLanguage = useSignal("");
  function onSubmit(event: SubmitEvent): void {
    event.preventDefault();
    isBusy.value = true;
    begin(new FormData(event.currentTarget as HTMLFormElement, event.submitter))
      .catch(notifyError)
      .finally(() => {
        isBusy.value = false;
      });
  }
  return (
    <main class="welcome">
      <form onSubmit={onSubmit}>
        <h2>{say("shell.welcome")}</h2>
        <p class="quiet">{say("shell.welcome-folder", { name: pageData.name })}</p>
        {deletedFiles.value.length > 0 && (
          <section class="files welcome-deleted">
            <p>{say("documents.bring-back")}</p>
            <DeletedList paths={deletedFiles.value} />
          </section>
        )}
        <div class="welcome-fields">
          <label>
            {say("shell.book-title")}
            <input name="title" autocomplete="off" placeholder={say("shell.title-later")} />
          </label>
          <label>
            {say("shell.book-language")}
            <select
              name="bookLanguage"
              value={bookLanguage.value || language.value}
              onChange={({ currentTarget }) => {
                bookLanguage.value = currentTarget.value;
              }}
            >
              {Object.entries(LANGUAGES).map(([code, name]) => (
                <option key={code} value={code}>
                  {name}
                </option>
              ))}
            </select>
          </label>
        </div>
        <fieldset>
          <legend>{say("shell.rules")}</legend>
          {RULES.map((name) => (
            <label key={name}>
              <input type="radio" name="rules" value={name} defaultChecked={!name} />
              <b>{say(`shell.rules-${name || "none"}`)}</b>
              <span class="quiet">{say(`shell.about-${name || "none"}`)}</span>
            </label>
          ))}
        </fieldset>
        <p class="actions">
          <button type="submit" name="sample" class="button primary" disabled={isBusy}>
            {say("shell.begin-sample")}
          </button>
          <button type="submit" class="button" disabled={isBusy}>
            {say("shell.begin-blank")}
          </button>
          <ImportButton label={say("import.welcome")} class="button" />
        </p>
      </form>
    </main>
  );
}
