// A file's earlier versions, each compared with the text as it is now.

import { signal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import { Dialog } from "../core/Dialog";
import { openPath } from "../core/navigation";
import { notify } from "../core/notices";
import { call } from "../core/server";
import { useAttempt } from "../core/useAttempt";
import { language, say } from "../core/wording";
import { changesBetween } from "../documents/diff";
import type { FileState, Version } from "../documents/disk";
import type { Doc } from "../documents/doc";
import { changeFiles, open } from "../documents/store";
import { keepingStart } from "../editor/start-paragraph";
import { Differences } from "./Differences";

/** The path of the file whose history is shown, or "". */
export const historyShown = signal("");

const when = ({ time }: Version) =>
  new Date(time).toLocaleString(language.value === "en" ? "en-GB" : language.value, {
    dateStyle: "medium",
    timeStyle: "medium",
  });

function hide(): void {
  historyShown.value = "";
}

export function HistoryDialog({ path }: { path: string }) {
  const [found, setFound] = useState<{ doc: Doc | null; versions: Version[] }>();
  const [chosen, setChosen] = useState<Version>();
  const [read, setRead] = useState<{ version: Version; text: string }>();
  const [showsWhole, setShowsWhole] = useState(false);
  const { attempt, isBusy, failure } = useAttempt();

  useEffect(() => {
    void attempt(async () => {
      // The history is needed most when the file cannot be opened.
      const doc = await open(path).catch(() => null);
      await doc?.save();
      const versions = await call<Version[]>("versions", { path });
      setFound({ doc, versions });
      setChosen(versions[0]);
    });
  }, [path]);

  useEffect(() => {
    let isWanted = true;
    if (chosen) {
      void attempt(async () => {
        const { text } = await call<{ text: string }>("version", { path, id: chosen.id });
        if (isWanted) setRead({ version: chosen, text });
      });
    }
    return () => {
      isWanted = false;
    };
  }, [path, chosen]);

  const shown = read?.version === chosen ? read : undefined;
  const now = found?.doc?.text.toString() ?? "";

  async function restore({ version, text }: { version: Version; text: string }): Promise<void> {
    const doc = found?.doc;
    if (doc) {
      await keepingStart(path, () =>
        doc.change(changesBetween(doc.text.toString(), text), undefined, "restore"),
      );
      void doc.save();
    } else {
      const onDisk = await call<FileState>("read", { path });
      await (onDisk.state === "unreadable"
        ? changeFiles("put-back", { path, text, over: onDisk.version })
        : changeFiles("undelete-file", { path, id: version.id }));
    }
    openPath.value = path;
    hide();
    notify(say("documents.restored", { path, time: when(version) }));
  }

  return (
    <Dialog title={say("documents.history-of", { path })} class="wide" onClose={hide}>
      {found?.versions.length === 0 && <p class="empty">{say("documents.no-versions")}</p>}
      {found && found.versions.length > 0 && (
        <div class="history">
          <fieldset class="history-versions" aria-label={say("documents.history")}>
            {found.versions.map((version) => (
              <label key={version.id}>
                <input
                  type="radio"
                  class="spoken"
                  name="version"
                  checked={version === chosen}
                  onChange={() => setChosen(version)}
                />
                <time dateTime={version.time}>{when(version)}</time>
                <span class="quiet">{say(`documents.reason-${version.reason}`)}</span>
              </label>
            ))}
          </fieldset>
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it must scroll by keyboard */}
          <section class="history-text" tabIndex={0} aria-label={say("documents.differences")}>
            {shown && showsWhole && <p class="manuscript">{shown.text}</p>}
            {shown && !showsWhole && (
              <Differences key={shown.version.id} now={now} then={shown.text} />
            )}
          </section>
        </div>
      )}
      {failure}
      {chosen && (
        <div class="actions">
          <span class="actions-note">
            <label>
              <input
                type="checkbox"
                checked={showsWhole}
                onChange={() => setShowsWhole(!showsWhole)}
              />
              {say("documents.whole-text")}
            </label>
            <span class="legend" hidden={showsWhole}>
              <ins>{say("documents.comes-back")}</ins> <del>{say("documents.goes")}</del>
            </span>
          </span>
          <button
            type="button"
            class="button primary"
            disabled={isBusy || !shown || (shown.text === now && !!found?.doc)}
            onClick={() => shown && attempt(() => restore(shown))}
          >
            {say("documents.restore-version")}
          </button>
        </div>
      )}
    </Dialog>
  );
}
