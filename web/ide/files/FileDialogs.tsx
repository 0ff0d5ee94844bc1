// Making, renaming and deleting a file, and looking at a picture.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Dialog } from "../core/Dialog";
import { reveal } from "../core/navigation";
import { notify } from "../core/notices";
import { address, call } from "../core/server";
import { useAttempt } from "../core/useAttempt";
import { say } from "../core/wording";
import {
  changeFiles,
  close,
  createFile,
  isSingleFile,
  openDoc,
  refreshFiles,
  saveWhatCan,
} from "../documents/store";

const KINDS = { story: ".turn", rules: ".rules", walk: ".walk", style: ".css", settings: ".toml" };
const TEXT_ENDING = /\.(turn|rules|walk|css|toml)$/i;

export interface Props {
  path: string;
  onClose(): void;
}

interface FormProps {
  title: string;
  /** The key of the button's label. */
  verb: string;
  act(): Promise<void>;
  onClose(): void;
  children: ComponentChildren;
}

function FormDialog({ title, verb, act, onClose, children }: FormProps) {
  const { attempt, isBusy, failure } = useAttempt();
  function submit(event: Event): void {
    event.preventDefault();
    if (!isBusy) void attempt(() => act().then(onClose));
  }
  return (
    <Dialog title={title} onClose={onClose}>
      <form class="file-form" onSubmit={submit}>
        {children}
        {failure}
        <div class="actions">
          <button type="button" class="button" onClick={onClose}>
            {say("documents.cancel")}
          </button>
          <button type="submit" class="button primary">
            {say(`documents.${verb}`)}
          </button>
        </div>
      </form>
    </Dialog>
  );
}

/** The ending stands beside the field, so that it cannot be lost by accident. */
function useName(first: string, ending: string) {
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(
    () => field.current?.setSelectionRange(first.lastIndexOf("/") + 1, first.length),
    [],
  );
  const shown = (
    <label class="file-field">
      {say("documents.name")}
      <span class="file-name-field">
        <input ref={field} defaultValue={first} spellcheck={false} autocomplete="off" />
        <span class="quiet">{ending}</span>
      </span>
    </label>
  );
  function typed(): string {
    const name = field.current?.value.trim() ?? "";
    const isWhole = TEXT_ENDING.test(name) || name.toLowerCase().endsWith(ending.toLowerCase());
    return isWhole || !name || name.endsWith("/") ? name : name + ending;
  }
  return { field: shown, typed };
}

/** `path` is that of the open file, beside which the new one is likely to belong. */
export function NewFileDialog({ path, onClose }: Props) {
  const kinds = Object.entries(KINDS).slice(isSingleFile.value ? 1 : 0);
  const [ending, setEnding] = useState(kinds[0]?.[1] ?? "");
  const { field, typed } = useName(/\.turn$/i.test(path) ? path.replace(/[^/]*$/, "") : "", ending);
  async function create(): Promise<void> {
    const created = await createFile(typed(), "");
    onClose();
    reveal({ path: created, line: 0, start: 0, end: 0 });
  }
  return (
    <FormDialog title={say("documents.new-file")} verb="create" act={create} onClose={onClose}>
      {field}
      <label class="file-field">
        {say("documents.kind")}
        <select value={ending} onChange={(event) => setEnding(event.currentTarget.value)}>
          {kinds.map(([kind, each]) => (
            <option key={kind} value={each}>
              {say(`documents.kind-${kind}`)}
            </option>
          ))}
        </select>
      </label>
      {ending === KINDS.story && <p class="quiet">{say("documents.order-of-files")}</p>}
    </FormDialog>
  );
}

export function RenameDialog({ path, onClose }: Props) {
  const [isOfFolder, setOfFolder] = useState(false);
  const folder = path.slice(0, Math.max(path.lastIndexOf("/"), 0));
  if (isOfFolder) return <Renaming key="folder" path={folder} ending="" onClose={onClose} />;
  return (
    <Renaming path={path} ending={path.slice(path.lastIndexOf("."))} onClose={onClose}>
      {folder && (
        <p>
          <button type="button" class="link" onClick={() => setOfFolder(true)}>
            {say("documents.rename-folder", { path: folder })}
          </button>
        </p>
      )}
    </Renaming>
  );
}

function Renaming(props: Props & { ending: string; children?: ComponentChildren }) {
  const { path, ending, onClose, children } = props;
  const { field, typed } = useName(path.slice(0, path.length - ending.length), ending);
  async function rename(): Promise<void> {
    await changeFiles("rename-file", { path, to: typed() });
  }
  const hint = /\.turn$/i.test(path) ? "order-of-files" : "mentions-follow";
  return (
    <FormDialog
      title={say("documents.rename-file", { path })}
      verb="rename"
      act={rename}
      onClose={onClose}
    >
      {field}
      {!/\.(walk|toml)$/i.test(path) && <p class="quiet">{say(`documents.${hint}`)}</p>}
      {children}
    </FormDialog>
  );
}

export function DeleteDialog({ path, onClose }: Props) {
  async function remove(): Promise<void> {
    const doc = openDoc(path);
    const fromDisk = () =>
      call<{ notes?: string[] }>("delete-file", { path }).then(({ notes }) =>
        notes?.forEach(notify),
      );
    await saveWhatCan();
    await (doc ? close(doc, fromDisk) : fromDisk());
    await refreshFiles();
    notify(say("documents.was-deleted", { path }));
  }
  return (
    <FormDialog
      title={say("documents.delete-file", { path })}
      verb="delete"
      act={remove}
      onClose={onClose}
    >
      <p>{say("documents.delete-is-safe")}</p>
    </FormDialog>
  );
}

export function PictureDialog({ path, onClose }: Props) {
  const [isDamaged, setDamaged] = useState(false);
  return (
    <Dialog title={path} onClose={onClose}>
      {isDamaged ? (
        <p class="empty">{say("documents.damaged-picture")}</p>
      ) : (
        <img
          class="file-picture"
          src={address("files/picture", { path })}
          alt={path}
          onError={() => setDamaged(true)}
        />
      )}
      <p class="quiet">
        {say("documents.to-show-picture")} <code>{`![${say("documents.caption")}](${path})`}</code>
      </p>
    </Dialog>
  );
}
