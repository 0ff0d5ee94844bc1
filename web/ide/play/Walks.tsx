// Saves the play as a walk, and opens the walks that the book has.

import { useEffect, useState } from "preact/hooks";
import { Dialog } from "../core/Dialog";
import { notify } from "../core/notices";
import { call } from "../core/server";
import { say } from "../core/wording";
import { ask } from "../documents/ask";
import { createFile } from "../documents/store";
import { openWalk, status, withPlayback } from "./state";

interface WalkFiles {
  paths: string[];
  /** How a new walk's path begins. */
  prefix: string;
}

const pathFor = ({ prefix }: WalkFiles, name: string) =>
  `${prefix}${name.trim().replace(/\.walk$/i, "")}.walk`;

function isTaken(walks: WalkFiles, name: string): boolean {
  return walks.paths.some((path) => path.toLowerCase() === pathFor(walks, name).toLowerCase());
}

function freeName(walks: WalkFiles, stem: string): string {
  let name = stem;
  for (let serial = 2; isTaken(walks, name); serial++) name = `${stem}-${serial}`;
  return name;
}

export function Walks({ onClose }: { onClose(): void }) {
  const [walks, setWalks] = useState<WalkFiles | null>(null);
  const [name, setName] = useState<string | null>(null);
  const [failure, setFailure] = useState("");
  const fail = (error: Error) => setFailure(error.message);
  useEffect(() => void call<WalkFiles>("play-walks").then(setWalks, fail), []);
  const stem = status.value?.paragraph || say("play.walk-stem");
  const chosen = name ?? (walks ? freeName(walks, stem) : stem);

  async function save(): Promise<void> {
    const now = walks ?? (await call<WalkFiles>("play-walks"));
    const path = pathFor(now, chosen);
    if (isTaken(now, chosen)) throw new Error(say("play.walk-exists", { path }));
    const played = withPlayback((playback) => playback.played());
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
      <p role="alert">{failure}</p>
      {walks && walks.paths.length > 0 && (
        <>
          <h3>{say("play.walk-open")}</h3>
          <ul>
            {walks.paths.map((path) => (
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
