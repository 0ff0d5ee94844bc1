// The book's files, by kind, and those that were deleted.

import "./files.css";
import type { FunctionComponent } from "preact";
import { useRef, useState } from "preact/hooks";
import { overview } from "../core/book";
import { fold } from "../core/case-fold";
import { IconButton } from "../core/IconButton";
import { openPath, toolRoom } from "../core/navigation";
import { notify, notifyError } from "../core/notices";
import { say } from "../core/wording";
import { addPicture, isPicture, PICTURE_ENDINGS } from "../documents/pictures";
import { changeFiles, deletedFiles, docs, files } from "../documents/store";
import {
  DeleteDialog,
  NewFileDialog,
  PictureDialog,
  type Props,
  RenameDialog,
} from "./FileDialogs";
import { historyShown } from "./HistoryDialog";
import { BIN, CLOCK, PENCIL } from "./icons";

const GROUPS: Record<string, (path: string) => boolean> = {
  stories: (path) => /\.turn$/i.test(path),
  rules: (path) => /\.rules$/i.test(path),
  settings: (path) => /\.(toml|css)$/i.test(path),
  walks: (path) => /\.walk$/i.test(path),
  pictures: isPicture,
};

type Show = (dialog: FunctionComponent<Props>, path: string) => void;

async function addPictures(chosen: File[]): Promise<void> {
  for (const file of chosen) {
    await addPicture(file).then((path) => notify(say("documents.added", { path })), notifyError);
  }
}

export function FilesPane() {
  const [wanted, setWanted] = useState("");
  const [shown, setShown] = useState<{ Dialog: FunctionComponent<Props>; path: string }>();
  const picker = useRef<HTMLInputElement>(null);
  const show: Show = (Dialog, path) => setShown({ Dialog, path });
  const fits = (path: string) => fold(path).includes(fold(wanted.trim()));
  const [listed, deleted] = [files.value.filter(fits), deletedFiles.value.filter(fits)];
  return (
    <>
      <div class="toolbar files-toolbar">
        <input
          type="search"
          aria-label={say("documents.find-file")}
          placeholder={say("documents.find-file")}
          onInput={(event) => setWanted(event.currentTarget.value)}
        />
        <button type="button" class="button" onClick={() => show(NewFileDialog, openPath.value)}>
          {say("documents.new-file")}
        </button>
        <button type="button" class="button" onClick={() => picker.current?.click()}>
          {say("documents.add-picture")}
        </button>
        <input
          ref={picker}
          type="file"
          accept={PICTURE_ENDINGS}
          multiple
          hidden
          onChange={({ currentTarget }) => {
            void addPictures([...(currentTarget.files ?? [])]);
            currentTarget.value = "";
          }}
        />
      </div>
      <div class="files">
        {Object.entries(GROUPS).map(([group, holds]) => {
          const paths = listed.filter(holds);
          return (
            paths.length > 0 && (
              <section key={group}>
                <h2>{say(`documents.group-${group}`)}</h2>
                <ul>
                  {paths.map((path) => (
                    <Row key={path} path={path} show={show} />
                  ))}
                </ul>
              </section>
            )
          );
        })}
        {listed.length === 0 && <p class="empty">{say("documents.no-files")}</p>}
        {deleted.length > 0 && (
          <details>
            <summary>{say("documents.group-deleted", { count: deleted.length })}</summary>
            <DeletedList paths={deleted} />
          </details>
        )}
      </div>
      {shown && <shown.Dialog path={shown.path} onClose={() => setShown(undefined)} />}
    </>
  );
}

function Name({ path }: { path: string }) {
  const cut = path.lastIndexOf("/") + 1;
  return (
    <>
      <span class="file-folder quiet">{path.slice(0, cut)}</span>
      <span class="file-own-name">{path.slice(cut)}</span>
    </>
  );
}

function HistoryButton({ path }: { path: string }) {
  const showHistory = () => {
    historyShown.value = path;
  };
  const label = say("documents.history-of", { path });
  return isPicture(path) ? null : <IconButton label={label} path={CLOCK} onClick={showHistory} />;
}

function moveByKey(event: KeyboardEvent, step: number): void {
  const rows = [...document.querySelectorAll<HTMLElement>(".files button.file-name")];
  rows[rows.indexOf(event.currentTarget as HTMLElement) + step]?.focus();
}

function Row({ path, show }: { path: string; show: Show }) {
  const isTroubled = docs.value.some((doc) => doc.path === path && doc.problem.value);
  const errors = overview.value.problems.filter(
    ({ place, severity }) => place.path === path && severity === "error",
  ).length;
  function choose(): void {
    if (isPicture(path)) show(PictureDialog, path);
    else {
      openPath.value = path;
      if (toolRoom.peek() === "all") toolRoom.value = "beside";
    }
  }
  function onKey(event: KeyboardEvent): void {
    const action = {
      F2: () => show(RenameDialog, path),
      Delete: () => show(DeleteDialog, path),
      ArrowDown: () => moveByKey(event, 1),
      ArrowUp: () => moveByKey(event, -1),
    }[event.key];
    if (action) event.preventDefault();
    action?.();
  }
  return (
    <li class="file">
      <button
        type="button"
        class="file-name"
        title={path}
        aria-label={path}
        aria-current={path === openPath.value}
        onClick={choose}
        onKeyDown={onKey}
      >
        <Name path={path} />
      </button>
      {isTroubled && (
        <span class="file-mark" title={say("documents.not-saved")}>
          ●
        </span>
      )}
      {!isTroubled && errors > 0 && (
        <span class="file-mark" title={say("documents.errors", { count: errors })}>
          {errors}
        </span>
      )}
      <span class="file-actions">
        <HistoryButton path={path} />
        <IconButton
          label={say("documents.rename-file", { path })}
          path={PENCIL}
          onClick={() => show(RenameDialog, path)}
        />
        <IconButton
          label={say("documents.delete-file", { path })}
          path={BIN}
          onClick={() => show(DeleteDialog, path)}
        />
      </span>
    </li>
  );
}

export function DeletedList({ paths }: { paths: readonly string[] }) {
  async function undelete(path: string): Promise<void> {
    await changeFiles("undelete-file", { path });
    // With no story yet, the start screen stays, and offers the rest.
    const opens = overview.peek().isEmpty ? /\.turn$/i.test(path) : !isPicture(path);
    if (opens) openPath.value = path;
  }
  return (
    <ul>
      {paths.map((path) => (
        <li key={path} class="file">
          <span class="file-name quiet" title={path}>
            <Name path={path} />
          </span>
          {!overview.value.isEmpty && <HistoryButton path={path} />}
          <button
            type="button"
            class="link file-restore"
            aria-label={say("documents.restore-file", { path })}
            onClick={() => undelete(path).catch(notifyError)}
          >
            {say("documents.restore")}
          </button>
        </li>
      ))}
    </ul>
  );
}
