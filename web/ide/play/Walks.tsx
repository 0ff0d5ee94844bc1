// Saves the play as a walk, and opens the walks that the book has.

import { useEffect, useState } from "preact/hooks";
import { ask } from "../core/book";
import { Dialog } from "../core/Dialog";
import { notify } from "../core/notices";
import { call } from "../core/server";
import { say } from "../core/wording";
import { createFile } from "../documents/store";
import { onStage, openWalk, status } from "./state";

interface Shelf {
  paths: string[];
  /** How a new walk's path begins. */
  prefix: string;
}

const pathFor = ({ prefix }: Shelf, name: string) =>
  `${prefix}${name.trim().replace(/\.walk$/i, "")}.walk`;

function isTaken(shelf: Shelf, name: string): boolean {
  return shelf.paths.some((path) => path.toLowerCase() === pathFor(shelf, name).toLowerCase());
}

function freeName(shelf: Shelf, stem: string): string {
  let name = stem;
  for (let serial = 2; isTaken(shelf, name); serial++) name = `${stem}-${serial}`;
  return name;
}

export function Walks({ onClose }: { onClose(): void }) {
  const [shelf, setShelf] = useState<Shelf | null>(null);
  const [name, setName] = useState<string | null>(null);
  const [trouble, setTrouble] = useState("");
  const fail = (error: Error) => setTrouble(error.message);
  useEffect(() => void call<Shelf>("play-walks").then(setShelf, fail), []);
  const stem = status.value?.paragraph || say("play.walk-stem");
  const chosen = name ?? (shelf ? freeName(shelf, stem) : stem);

  async function save(): Promise<void> {
    const now = shelf ?? (await call<Shelf>("play-walks"));
    const path = pathFor(now, chosen);
    if (isTaken(now, chosen)) throw new Error(say("play.walk-exists", { path }));
    const played = onStage((stage) => stage.played());
    const { text } = await ask<{ text: string }>("play-walk-text", played);
    await createFile(path, text);
    notify(say("play.walk-saved", { path }));
  }

  return (
    <Dialog title={say("play.walks-title")} class="play-walks" onClose={onClose}>
      <p class="quiet">{say("play.walks-about")}</p>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          save().then(onClose, fail);
        }}
      >
        <label>
          {say("play.walk-name")}
          <input
            required
            pattern="\s*[^.\s].*"
            value={chosen}
            onInput={({ currentTarget }) => setName(currentTarget.value)}
          />
        </label>
        <button type="submit" class="button primary">
          {say("play.walk-save")}
        </button>
      </form>
      <p role="alert">{trouble}</p>
      {shelf && shelf.paths.length > 0 && (
        <>
          <h3>{say("play.walk-open")}</h3>
          <ul>
            {shelf.paths.map((path) => (
              <li key={path}>
                <button type="button" onClick={() => openWalk(path).then(onClose, fail)}>
                  {path.replace(/^walks\/|\.walk$/gi, "")}
                </button>
              </li>
            ))}
          </ul>
        </>
      )}
    </Dialog>
  );
}
