// The current paragraph as it will print.

import "./print.css";
import { useEffect } from "preact/hooks";
import { overview } from "../core/book";
import { reveal } from "../core/navigation";
import { language, say } from "../core/wording";
import { ThemeField } from "../documents/ThemeField";
import { Paper } from "./Paper";
import { failure, follow, preview } from "./preview";
import type { Preview } from "./typesetting";

export function PrintPane({ visible }: { visible: boolean }) {
  useEffect(() => (visible ? follow() : undefined), [visible]);
  const cause = overview.value.failure || failure.value;
  const shown = cause ? null : preview.value;
  return (
    <>
      <div class="toolbar print-bar">
        {shown && <Caption preview={shown} />}
        <ThemeField />
      </div>
      {shown ? <Paper preview={shown} /> : <p class="empty">{cause || say("print.nothing")}</p>}
      <div class="print-faults" role="status">
        {shown && <Faults preview={shown} />}
      </div>
    </>
  );
}

function Caption({ preview }: { preview: Preview }) {
  const size = preview.typeSize.toLocaleString(language.value);
  return (
    <p class="print-caption">
      <b>{preview.name ?? say("print.page")}</b>{" "}
      <span class="quiet">
        {say("print.measure", { size, width: Math.round(preview.columnWidth) })}
      </span>
    </p>
  );
}

function Faults({ preview: { errors, isWhole, templateFault } }: { preview: Preview }) {
  return (
    <>
      {errors.length > 0 && <p>{say("print.has-errors")}</p>}
      {errors.map(({ place, text }) => (
        <button key={place} type="button" class="link" onClick={() => reveal(place)}>
          {text}
        </button>
      ))}
      {!errors.length && !isWhole && <p>{say("print.errors-elsewhere")}</p>}
      {templateFault && <p>{templateFault}</p>}
    </>
  );
}
