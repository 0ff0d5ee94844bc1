// A form of the Insert menu, from opening it to putting its text in the book.

import "./insert.css";
import { ChangeSet } from "@codemirror/state";
import { signal } from "@preact/signals";
import { useMemo, useState } from "preact/hooks";
import { ask } from "../../core/book";
import { Dialog } from "../../core/Dialog";
import { complain, notify } from "../../core/notices";
import { say } from "../../core/wording";
import { addPicture } from "../../documents/pictures";
import { closeDialog } from "../dialogs";
import { askFresh } from "../fixes";
import { grammarOf } from "../lines";
import { cursorAt, rangeOf, shownState, view } from "../stage";
import { applyTogether } from "../together";
import { openWhenReady } from "../Waiting";
import { Answers, type FormName, type Stock, StockContext } from "./answers";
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

export function openForm(wish: FormName, picture?: File): void {
  const { path } = selection();
  if (grammarOf(path) !== "story") {
    notify(say("editor.not-a-story"));
    return;
  }
  upload.value = picture;
  const form = ask<Stock>("insertion-stock", { path }).then((stock) => (
    <InsertDialog wish={wish} stock={stock} />
  ));
  openWhenReady(say(`editor.form-${wish}`), form, "tt-insert");
}

/** A command needs rules first, and rules with no fight still have their other commands. */
function formFor(wish: FormName, stock: Stock): FormName {
  if ((wish === "fight" || wish === "command") && stock.systems.length) return "rules";
  return wish === "fight" && !fightOf(stock) ? "command" : wish;
}

async function write({ edits, beforeCaret = "" }: Insertion, movesCursor: boolean): Promise<void> {
  const { doc } = view.state;
  const { path } = cursorAt(0);
  const own = edits.filter(({ place }) => place.path === path);
  const changes = own.map(({ place, text }) => ({ ...rangeOf(doc, place), insert: text }));
  await applyTogether(edits);
  const [first] = changes;
  const all = ChangeSet.of(changes, doc.length);
  if (!movesCursor || !first || own[0] !== edits[0] || all.newLength !== view.state.doc.length)
    return;
  const anchor = all.mapPos(first.from, -1) + beforeCaret.length;
  view.dispatch({ selection: { anchor }, scrollIntoView: true });
}

function InsertDialog({ wish, stock }: { wish: FormName; stock: Stock }) {
  const name = formFor(wish, stock);
  const at = selection();
  const answers = useMemo(() => new Answers(signal(firstAnswers(name, stock, at.selected))), []);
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
    await write(found, name !== "rules" && name !== "declaration");
    if (name === "rules") openForm(wish);
    else closeDialog();
  };
  const submit = (event: Event) => {
    event.preventDefault();
    setStage("sending");
    insert()
      .catch(complain)
      .finally(() => setStage("refused"));
  };
  const Form = FORMS[name];
  return (
    <Dialog title={say(`editor.form-${name}`)} onClose={closeDialog} class="tt-insert">
      <form onSubmit={submit}>
        <div class="tt-form tt-fields">
          <StockContext.Provider value={stock}>
            <Form answers={answers} scores={insertion?.scores ?? []} />
          </StockContext.Provider>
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
            {say("editor.insert")}
          </button>
        </div>
      </form>
    </Dialog>
  );
}
