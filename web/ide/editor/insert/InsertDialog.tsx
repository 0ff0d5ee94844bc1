// A form of the Insert menu, from opening it to putting its text in the book.

import "./insert.css";
import { ChangeSet } from "@codemirror/state";
import { signal } from "@preact/signals";
import { useMemo, useState } from "preact/hooks";
import { Dialog } from "../../core/Dialog";
import { notify, notifyError } from "../../core/notices";
import { say } from "../../core/wording";
import { ask } from "../../documents/ask";
import { addPicture } from "../../documents/pictures";
import { closeDialog } from "../dialogs";
import { applyAsGroup, type EditGroup } from "../edit-groups";
import { askFresh } from "../fixes";
import { openWhenReady } from "../LoadingDialog";
import { grammarOf } from "../lines";
import { cursorAt, rangeOf, shownState, view } from "../view";
import { Answers, type FormName, type FormOptions, FormOptionsContext } from "./answers";
import { FORMS, fightOf, firstAnswers, upload } from "./forms";
import { type Insertion, Preview, usePreview } from "./Preview";

/** A selection counts only as far as its first line goes. */
function selection() {
  const { doc, selection } = shownState.value;
  const { from, to } = selection.main;
  const text = doc.sliceString(from, Math.min(to, doc.lineAt(from).to));
  const selected = text.trim();
  return { ...cursorAt(from + (selected ? text.indexOf(selected) : 0)), selected };
}

type OnWritten = (group: EditGroup) => void;

export function openForm(requested: FormName, picture?: File, onWritten?: OnWritten): void {
  const at = selection();
  if (grammarOf(at.path) !== "story") {
    notify(say("editor.not-a-story"));
    return;
  }
  upload.value = picture;
  const form = ask<FormOptions>("insertion-stock", { ...at, form: requested }).then(
    (formOptions) => (
      <InsertDialog requested={requested} formOptions={formOptions} onWritten={onWritten} />
    ),
  );
  openWhenReady(say(`editor.form-${requested}`), form, "tt-insert");
}

/** A command needs rules first, and rules with no fight still have their other commands. */
function formFor(requested: FormName, formOptions: FormOptions): FormName {
  if ((requested === "fight" || requested === "command") && formOptions.systems.length)
    return "rules";
  return requested === "fight" && !fightOf(formOptions) ? "command" : requested;
}

async function write(
  { edits, beforeCaret = "" }: Insertion,
  movesCursor: boolean,
  onWritten?: OnWritten,
): Promise<void> {
  const { doc } = view.state;
  const { path } = cursorAt(0);
  const own = edits.filter(({ place }) => place.path === path);
  const changes = own.map(({ place, text }) => ({ ...rangeOf(doc, place), insert: text }));
  const group = await applyAsGroup(edits);
  onWritten?.(group);
  const [first] = changes;
  const all = ChangeSet.of(changes, doc.length);
  if (!movesCursor || !first || own[0] !== edits[0] || all.newLength !== view.state.doc.length)
    return;
  const anchor = all.mapPos(first.from, -1) + beforeCaret.length;
  view.dispatch({ selection: { anchor }, scrollIntoView: true });
}

function InsertDialog({
  requested,
  formOptions,
  onWritten,
}: {
  requested: FormName;
  formOptions: FormOptions;
  onWritten?: OnWritten;
}) {
  const name = formFor(requested, formOptions);
  const at = selection();
  const answers = useMemo(
    () => new Answers(signal(firstAnswers(name, formOptions, at.selected))),
    [],
  );
  const question = { ...at, form: name === "fight" ? "command" : name };
  const [insertion, findings] = usePreview({ ...question, answers: answers.whole.value });
  const [stage, setStage] = useState<"filling" | "sending" | "refused">("filling");

  const insert = async () => {
    const picture = upload.peek();
    if (picture) {
      answers.set("file", await addPicture(picture));
      upload.value = undefined;
    }
    const found = await askFresh<Insertion>("insertion", {
      ...question,
      answers: answers.whole.peek(),
    });
    if (!found || found.wanted) return;
    await write(found, !["rules", "declaration", "group"].includes(name), onWritten);
    if (name === "rules") openForm(requested);
    else closeDialog();
  };
  const submit = (event: Event) => {
    event.preventDefault();
    setStage("sending");
    insert()
      .catch(notifyError)
      .finally(() => setStage("refused"));
  };
  const Form = FORMS[name];
  return (
    <Dialog title={say(`editor.form-${name}`)} onClose={closeDialog} class="tt-insert">
      <form onSubmit={submit}>
        <div class="tt-form tt-fields">
          <FormOptionsContext.Provider value={formOptions}>
            <Form answers={answers} scores={insertion?.scores ?? []} />
          </FormOptionsContext.Provider>
        </div>
        <Preview
          path={at.path}
          insertion={insertion}
          // A picture that is not copied yet would be reported as missing.
          findings={upload.value ? [] : findings}
          isUrgent={stage === "refused"}
        />
        <div class="actions">
          <button type="button" class="button" onClick={closeDialog}>
            {say("editor.cancel")}
          </button>
          <button type="submit" class="button primary" disabled={stage === "sending"}>
            {say(formOptions.isEdited ? "editor.apply" : "editor.insert")}
          </button>
        </div>
      </form>
    </Dialog>
  );
}
