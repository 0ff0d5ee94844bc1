// Brings in a manuscript or a Twine story, and lists what the author should settle.

import { signal } from "@preact/signals";
import type { Place } from "../core/book";
import { Dialog } from "../core/Dialog";
import { reveal, showReview } from "../core/navigation";
import { notifyError } from "../core/notices";
import { say } from "../core/wording";
import { refreshOverview } from "../documents/overview";
import { base64Of } from "../documents/pictures";
import { changeOnDisk } from "../documents/store";
import { FileButton } from "./FileButton";
import { mergeFile } from "./Merge";
import { type RulesChoice, RulesForm, type RulesOffer } from "./RulesForm";

interface ImportResult {
  path: string;
  isUpdate: boolean;
  summary: string[];
  doubts: { text: string; place: Place }[];
  /** If the original is not in Unicode. */
  encoding?: { text: string; taken: string; names: string[] };
  /** If it is a manuscript, and the book's only story. */
  rules?: RulesOffer;
}

type Choice = Partial<RulesChoice> & { over?: string; isNew?: boolean; encoding?: string };

/** The book seems to have this manuscript already. */
interface Offer {
  path: string;
  shared: number;
  count: number;
}

const isBusy = signal(false);
const made = signal<(ImportResult & { file: File; choice: Choice }) | null>(null);
const offered = signal<(Offer & { file: File }) | null>(null);

async function importFile(file: File, choice: Choice = {}): Promise<void> {
  isBusy.value = true;
  offered.value = null;
  try {
    const question = { name: file.name, data: await base64Of(file), ...choice };
    const answer = await changeOnDisk<ImportResult | { offer: Offer }>("import", question);
    if ("offer" in answer) offered.value = { ...answer.offer, file };
    else {
      made.value = { ...answer, file, choice };
      reveal({ path: answer.path, line: 0, start: 0, end: 0 }, false);
      refreshOverview();
    }
  } finally {
    isBusy.value = false;
  }
}

function UpdateOffer({ path, shared, count, file }: Offer & { file: File }) {
  const close = () => {
    offered.value = null;
  };
  return (
    <Dialog key="offer" class="import-offer" title={say("import.again", { path })} onClose={close}>
      <p>{say("import.shared", { path, shared, count, name: file.name })}</p>
      <p>{say("import.update-means")}</p>
      <p class="quiet">{say("import.replace-means", { path })}</p>
      <p class="quiet">{say("import.add-means")}</p>
      <p class="actions">
        <button type="button" class="button" onClick={close}>
          {say("documents.cancel")}
        </button>
        <button
          type="button"
          class="button"
          onClick={() => importFile(file, { isNew: true }).catch(notifyError)}
        >
          {say("import.add")}
        </button>
        <button
          type="button"
          class="button"
          onClick={() => importFile(file, { over: path }).catch(notifyError)}
        >
          {say("import.replace")}
        </button>
        <button
          type="button"
          class="button primary"
          autofocus
          onClick={() => {
            close();
            mergeFile(file).catch(notifyError);
          }}
        >
          {say("import.update")}
        </button>
      </p>
    </Dialog>
  );
}

export function ImportButton({ label, class: kind }: { label: string; class: string }) {
  return (
    <FileButton
      class={kind}
      title={say("import.kinds")}
      disabled={isBusy.value}
      onFile={(file) => importFile(file).catch(notifyError)}
    >
      {isBusy.value ? say("import.busy") : label}
    </FileButton>
  );
}

export function ImportReport() {
  if (offered.value) return <UpdateOffer {...offered.value} />;
  if (!made.value) return null;
  const { path, isUpdate, summary, encoding, rules, file, choice } = made.value;
  // With rules, the Review pane goes through these, and a long list would hide its button.
  const doubts = choice.rules ? [] : made.value.doubts;
  const again = (changed: Choice) => importFile(file, { ...choice, over: path, ...changed });
  const close = () => {
    made.value = null;
  };
  return (
    <Dialog title={say(isUpdate ? "import.updated" : "import.done", { path })} onClose={close}>
      <div class="tt-form">
        {summary.map((line) => (
          <p key={line}>{line}</p>
        ))}
        {encoding && (
          <p>
            {encoding.text}{" "}
            <select
              aria-label={say("import.encoding")}
              value={encoding.taken}
              disabled={isBusy}
              onChange={({ currentTarget }) =>
                again({ encoding: currentTarget.value }).catch(notifyError)
              }
            >
              {encoding.names.map((name) => (
                <option key={name}>{name}</option>
              ))}
            </select>
          </p>
        )}
        {rules && <RulesForm key={choice.rules} offer={rules} chosen={choice} onRead={again} />}
      </div>
      {doubts.length > 0 && <p class="quiet">{say("import.doubts")}</p>}
      <ul>
        {doubts.map(({ text, place }) => (
          <li key={place.line}>
            <button
              type="button"
              class="link"
              onClick={() => {
                close();
                reveal(place);
              }}
            >
              {text}
            </button>
          </li>
        ))}
      </ul>
      <p class="actions import-actions">
        {choice.rules && (
          <button
            type="button"
            class="button primary"
            onClick={() => {
              close();
              showReview();
            }}
          >
            {say("import.review")}
          </button>
        )}
        <button
          type="button"
          class={choice.rules ? "button" : "button primary"}
          autofocus
          onClick={close}
        >
          {say("shell.close")}
        </button>
      </p>
    </Dialog>
  );
}
