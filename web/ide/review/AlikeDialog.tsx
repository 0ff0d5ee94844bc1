// One answer for all the questions of a kind, with each of them shown first.

import { useEffect, useState } from "preact/hooks";
import type { Edit } from "../core/book";
import { Dialog } from "../core/Dialog";
import { notifyError } from "../core/notices";
import { say } from "../core/wording";
import { ask } from "../documents/ask";
import { askFresh } from "../editor/fixes";
import { answer, type Option, type Question, type Stretch } from "./state";
import { Words } from "./Words";

const LETTERS_AROUND = 70;

interface Alike {
  places: { paragraph: string; stretches: Stretch[]; does: string }[];
  /** How many are alike, but cannot take this answer. */
  others: number;
  edits: Edit[];
}

function shortened(stretches: Stretch[]): Stretch[] {
  const join = (some: Stretch[]) => some.map(([text]) => text).join("");
  const marks = stretches.map(([, , isMarked]) => isMarked);
  const [first, last] = [marks.indexOf(true), marks.lastIndexOf(true) + 1];
  const [before, after] = [join(stretches.slice(0, first)), join(stretches.slice(last))];
  const isLong = (text: string) => text.length > LETTERS_AROUND;
  const lead = isLong(before) ? before.slice(-LETTERS_AROUND).replace(/^\S*/, "…") : before;
  const tail = isLong(after) ? after.slice(0, LETTERS_AROUND).replace(/\S*$/, "…") : after;
  return [[lead, "words", false], ...stretches.slice(first, last), [tail, "words", false]];
}

interface Props {
  question: Question;
  option: Option;
  onClose(): void;
}

export function AlikeDialog({ question, option, onClose }: Props) {
  const [alike, setAlike] = useState<Alike>();
  const [left, setLeft] = useState<number[]>([]);
  const asked = { likeness: question.likeness, key: option.key };
  useEffect(() => {
    ask<Alike>("review-alike", asked).then(setAlike, notifyError);
  }, []);
  const count = (alike?.places.length ?? 0) - left.length;
  const submit = async (event: Event) => {
    event.preventDefault();
    if (!count) return;
    const found = await askFresh<Alike>("review-alike", { ...asked, left }).catch(notifyError);
    if (found) answer(question, found.edits, true);
    onClose();
  };
  return (
    <Dialog title={say("review.alike-title")} onClose={onClose} class="wide review-alike">
      <form onSubmit={submit}>
        <p role="status">
          {alike ? say("review.alike-about", { answer: option.title }) : say("editor.loading")}{" "}
          {alike?.others ? say("review.alike-others", { count: alike.others }) : ""}
        </p>
        <ul>
          {alike?.places.map((place, index) => (
            <li key={place}>
              <label>
                <input
                  type="checkbox"
                  checked={!left.includes(index)}
                  onChange={({ currentTarget: { checked } }) =>
                    setLeft(checked ? left.filter((each) => each !== index) : [...left, index])
                  }
                />
                <b>{place.paragraph}</b>
                <span class="review-prose">
                  <Words stretches={shortened(place.stretches)} />
                </span>
                <span>{place.does}</span>
              </label>
            </li>
          ))}
        </ul>
        <div class="actions">
          <button type="button" class="button" onClick={onClose}>
            {say("editor.cancel")}
          </button>
          <button type="submit" class="button primary" aria-disabled={!count} autofocus>
            {say("review.alike-apply", { count })}
          </button>
        </div>
      </form>
    </Dialog>
  );
}
