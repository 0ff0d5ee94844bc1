// The files that this tab has open, and their unsaved text.

import { ChangeSet } from "@codemirror/state";
import { batch, effect, signal } from "@preact/signals";
import { type Edit, overview } from "../core/book";
import { openPath } from "../core/navigation";
import { notify, notifyError } from "../core/notices";
import { noteChange } from "../core/place-mapping";
import { call, onEvent, ServerError } from "../core/server";
import { say } from "../core/wording";
import type { FileState } from "./disk";
import { Doc, type Owner } from "./doc";
import { type Draft, isUnsaved, textOf } from "./draft";
import { recover } from "./journal";

export { Doc, OUTSIDE } from "./doc";

/** The text is shown even if the browser's storage does not answer. */
const LONGEST_WAIT_FOR_STORAGE_MS = 3000;
const PAUSE_FOR_CLOSED_TAB_MS = 500;
const BETWEEN_SEARCHES_FOR_DRAFTS_MS = 2000;

/** The paths of the book's files, pictures too. */
export const files = signal<readonly string[]>([]);
/** Those that only the history still has. */
export const deletedFiles = signal<readonly string[]>([]);
/** A single story was opened, and not its folder. */
export const isSingleFile = signal(false);
/** Goes up whenever the text of any file changes. */
export const edits = signal(0);
export const docs = signal<readonly Doc[]>([]);

const opening = new Map<string, Promise<Doc>>();
const failedOpenings = signal(0);
let recovered: Promise<unknown> = Promise.resolve();
let listings = 0;
let isListed = false;

export const openDoc = (path: string) => docs.peek().find((doc) => doc.path === path);

const owner: Owner = {
  changed() {
    edits.value = edits.peek() + 1;
  },
  mayMove: (to) => !openDoc(to),
  moved(from, to) {
    batch(() => {
      files.value = [...new Set(files.peek().map((path) => (path === from ? to : path)))];
      docs.value = [...docs.peek()];
      if (openPath.peek() === from) openPath.value = to;
    });
  },
};

const withTimeout = (storing: Promise<unknown>) =>
  Promise.race([storing, new Promise((go) => setTimeout(go, LONGEST_WAIT_FOR_STORAGE_MS))]);

function add(draft: Draft): Doc {
  const doc = new Doc(draft, owner);
  let before = doc.text;
  doc.subscribe((changes) => {
    noteChange({ stamp: edits.peek(), path: doc.path, before, changes });
    before = doc.text;
  });
  docs.value = [...docs.peek(), doc];
  return doc;
}

async function load(path: string): Promise<Doc> {
  await recovered;
  const found = openDoc(path) ? undefined : await call<FileState>("read", { path });
  const known = openDoc(path);
  if (known) return known;
  if (found?.state === "unreadable") throw new ServerError(found.cause, 400);
  if (found?.state !== "text") {
    throw new ServerError(say("documents.no-file", { path }), 400, "files.missing");
  }
  const text = textOf(found.text);
  const doc = add({ path, text, base: text, version: found.version, sent: null });
  doc.encodingNote.value = found.encodingNote;
  await withTimeout(doc.journal.caughtUp());
  // News of a change may have overtaken the answer.
  void doc.check();
  return doc;
}

export function open(path: string): Promise<Doc> {
  let doc = opening.get(path);
  if (!doc) {
    doc = load(path).finally(() => opening.delete(path));
    opening.set(path, doc);
    doc.catch(() => failedOpenings.value++);
  }
  return doc;
}

/** What was unsaved goes into the history first. */
export async function close(doc: Doc, last?: () => Promise<unknown>): Promise<void> {
  await doc.close(last);
  docs.value = docs.peek().filter((each) => each !== doc);
  owner.changed();
}

export const differsFromDisk = (doc: Doc) => doc.isUnsaved.peek() || doc.problem.peek() !== null;

/** All are made, or none. With `keepsOld`, the history keeps each file's old text. */
export async function applyEdits(
  all: readonly Edit[],
  origin?: unknown,
  keepsOld = all.length > 1,
): Promise<void> {
  const touched = await Promise.all([...new Set(all.map(({ place }) => place.path))].map(open));
  const planned = touched.map((doc) => {
    const own = all.filter(({ place }) => place.path === doc.path);
    const changes = own.map(({ place, text }) => {
      const line = place.line < doc.text.lines ? doc.text.line(place.line + 1) : undefined;
      if (!line || place.end > Math.min(line.length + 1, doc.text.length - line.from)) {
        throw new Error(say("documents.changed-again", { path: doc.path }));
      }
      return { from: line.from + place.start, to: line.from + place.end, insert: text };
    });
    return { doc, changes: ChangeSet.of(changes, doc.text.length) };
  });
  const reason = keepsOld ? "replace" : undefined;
  for (const { doc, changes } of planned) doc.change(changes, origin, reason);
}

/** Rejects if something could not be saved. */
export async function saveAll(): Promise<void> {
  const due = docs.peek().filter(differsFromDisk);
  await Promise.all(due.map((doc) => doc.save()));
  for (const doc of due) {
    const problem = doc.problem.peek();
    if (problem?.kind === "failed") throw new Error(problem.cause);
    if (problem) throw new Error(say("documents.needs-answer", { path: doc.path }));
  }
}

/** Never over another file. Gives the path as it was stored. */
export async function createFile(path: string, text: string): Promise<string> {
  return changeFiles("create-file", { path, text });
}

export async function changeFiles(route: string, body: object): Promise<string> {
  return (await changeOnDisk<{ path: string }>(route, body)).path;
}

/** The server may rewrite other files to suit, so it is first given all that can be saved. */
export async function changeOnDisk<T>(route: string, body: object): Promise<T> {
  await saveWhatCan();
  const answer = await call<T & { notes?: string[] }>(route, body);
  await Promise.all(docs.peek().map((doc) => doc.check()));
  await refreshFiles();
  answer.notes?.forEach(notify);
  return answer;
}

export const saveWhatCan = () => saveAll().catch(() => {});

export async function refreshFiles(): Promise<void> {
  const listing = ++listings;
  const found = await call<{ files: string[]; deleted: string[]; isLone: boolean }>("files");
  if (listing < listings && isListed) return;
  const isFirst = !isListed;
  isListed = true;
  batch(() => {
    // A file that could not be opened may have been mended, and a new list has it tried again.
    const isUnopened = !openDoc(openPath.peek());
    if (isFirst || isUnopened || String(found.files) !== String(files.peek()))
      files.value = found.files;
    deletedFiles.value = found.deleted;
    isSingleFile.value = found.isLone;
  });
}

/** True once the draft is safe in this tab's care. */
async function recoverDraft(orphan: Draft): Promise<boolean> {
  if (!isUnsaved(orphan)) return true;
  const known = openDoc(orphan.path);
  if (known && !(await known.recoverDraft(orphan))) return false;
  const doc = known ?? add(orphan);
  owner.changed();
  void doc.check().then(() => {
    if (doc.isUnsaved.peek()) notify(say("documents.recovered", { path: doc.path }));
  });
  return (
    (await doc.journal.caughtUp()) ||
    saveAll().then(
      () => true,
      () => false,
    )
  );
}

function checkDisk(): void {
  for (const doc of docs.peek()) void doc.check();
  // Being offline is shown in the top bar.
  refreshFiles().catch((error) => error.status && notifyError(error));
}

/** A file that is gone is let go of, unless it is being read or has words that are nowhere else. */
function closeMissingFiles(): void {
  effect(() => {
    for (const doc of docs.value) {
      const isIdle = !doc.isUnsaved.value && doc.path !== openPath.value;
      if (isIdle && doc.problem.value?.kind === "missing") close(doc).catch(notifyError);
    }
  });
  effect(() => {
    void [overview.value, docs.value, failedOpenings.value];
    const [listed, path] = [files.value, openPath.peek()];
    if (isListed && path && !listed.includes(path) && !openDoc(path) && !opening.has(path)) {
      openPath.value = listed.find((each) => /\.turn$/i.test(each)) ?? "";
    }
  });
}

function guardLeaving(): void {
  const saveNow = () => {
    for (const doc of docs.peek()) if (doc.isUnsaved.peek()) void doc.save();
  };
  addEventListener("pagehide", saveNow);
  addEventListener("blur", saveNow);
  document.addEventListener("visibilitychange", saveNow);
  addEventListener("beforeunload", (event) => {
    saveNow();
    const isAtRisk = (doc: Doc) => doc.isUnsaved.peek() && !doc.journal.isSafe.peek();
    if (docs.peek().some(isAtRisk)) event.preventDefault();
  });
}

/** Called once, as the window opens. */
export function startAutosave(): void {
  // A browser that refuses storage has no drafts to give back. `isSafe` then warns of that.
  const search = (pause: number) => recover(recoverDraft, pause).catch(() => {});
  recovered = withTimeout(search(0));
  void recovered.then(checkDisk);
  setInterval(() => {
    if (!document.hidden) void search(PAUSE_FOR_CLOSED_TAB_MS);
  }, BETWEEN_SEARCHES_FOR_DRAFTS_MS);
  for (const type of ["connected", "disk"]) onEvent(type, checkDisk);
  onEvent<{ versions: Record<string, string | null>; isSave?: boolean }>("documents", (event) => {
    for (const [path, version] of Object.entries(event.versions)) {
      const doc = openDoc(path);
      if (doc) void doc.check(version);
      else if (event.isSave) owner.changed();
    }
  });
  closeMissingFiles();
  guardLeaving();
}
