// In the top bar: whether all is saved, and what to do if it is not.

import "./files.css";
import { useEffect } from "preact/hooks";
import { IconButton } from "../core/IconButton";
import { openPath } from "../core/navigation";
import { notifyError } from "../core/notices";
import { connected } from "../core/server";
import { say } from "../core/wording";
import { docs } from "../documents/store";
import { Banner, EncodingBanner } from "./Banner";
import { HistoryDialog, historyShown } from "./HistoryDialog";
import { CLOCK } from "./icons";

function saveOnKey(event: KeyboardEvent): void {
  // In a Russian layout the key says «ы», and in Dvorak the code is another's.
  const isS = /^[a-z]$/i.test(event.key) ? event.key.toLowerCase() === "s" : event.code === "KeyS";
  if (!isS || !(event.ctrlKey || event.metaKey) || event.altKey || event.shiftKey) return;
  event.preventDefault();
  Promise.all(docs.peek().map((doc) => doc.save())).catch(notifyError);
}

export function SaveState() {
  useEffect(() => {
    addEventListener("keydown", saveOnKey, true);
    return () => removeEventListener("keydown", saveOnKey, true);
  }, []);
  const troubled = docs.value.filter((doc) => doc.problem.value);
  const noted = docs.value.find((doc) => doc.path === openPath.value && doc.encodingNote.value);
  let state = connected.value ? "saved" : "offline";
  if (docs.value.some((doc) => doc.isUnsaved.value)) state = "saving";
  if (troubled.length > 0) state = "not-saved";
  return (
    <>
      {docs.value.length > 0 && (
        <span id="save-state" class="save-state" data-state={state}>
          {say(`documents.${state}`)}
        </span>
      )}
      {openPath.value && (
        <IconButton
          label={say("documents.history")}
          path={CLOCK}
          onClick={() => {
            historyShown.value = openPath.value;
          }}
        />
      )}
      {(troubled.length > 0 || noted) && (
        <div class="troubles">
          {noted && <EncodingBanner doc={noted} />}
          {troubled.map((doc) => (
            <Banner key={doc.journal.id} doc={doc} />
          ))}
        </div>
      )}
      {historyShown.value && <HistoryDialog key={historyShown.value} path={historyShown.value} />}
    </>
  );
}
