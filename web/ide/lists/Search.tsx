// Search and replace, across the book.

import "./lists.css";
import { type Signal, signal, useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { overview, type Place } from "../core/book";
import { paragraphAt, reveal } from "../core/navigation";
import { notifyError } from "../core/notices";
import { say } from "../core/wording";
import { ask } from "../documents/ask";
import { lastReplacement, replace } from "../editor/replace";

const PAUSE_MS = 150;

interface Match {
  place: Place;
  before: string;
  text: string;
  after: string;
}

export const searchQuery = signal("");
const replacement = signal("");
const options = {
  matchCase: signal(false),
  wholeWords: signal(false),
  wordStarts: signal(true),
  proseOnly: signal(true),
};

function search() {
  const chosen = Object.entries(options).map(([name, option]) => [name, option.value]);
  return { words: searchQuery.value, ...Object.fromEntries(chosen) };
}

function replaceFound(only?: Place): void {
  replace({ ...search(), with: replacement.peek(), only }).catch(notifyError);
}

export function Search({ visible }: { visible: boolean }) {
  const found = useSignal<{ count: number; leftOut: number; matches: Match[] } | null>(null);
  const asked = search();
  useEffect(() => {
    if (!asked.words) found.value = null;
    if (!asked.words || !visible) return;
    const abort = new AbortController();
    const timer = setTimeout(() => {
      ask<typeof found.value>("search", asked, abort.signal).then((answer) => {
        found.value = answer;
      }, notifyError);
    }, PAUSE_MS);
    return () => {
      clearTimeout(timer);
      abort.abort();
    };
  }, [JSON.stringify(asked), overview.value, visible]);

  const { count = 0, leftOut = 0, matches = [] } = found.value ?? {};
  return (
    <>
      <search class="search-form">
        <Field id="search-words" label={say("lists.find")} text={searchQuery} />
        <Field id="search-with" label={say("lists.replace-with")} text={replacement} />
        {Object.entries(options).map(([name, option]) => (
          <label key={name}>
            <input
              type="checkbox"
              checked={option}
              onChange={({ currentTarget }) => {
                option.value = currentTarget.checked;
              }}
            />{" "}
            {say(`lists.${name}`)}
          </label>
        ))}
        <p class="search-buttons">
          <button type="button" class="button" disabled={!count} onClick={() => replaceFound()}>
            {say("lists.replace-all")}
          </button>
          {lastReplacement.value?.isMade.value && (
            <button
              type="button"
              class="button"
              onClick={() => lastReplacement.peek()?.setApplied(false)}
            >
              {say("lists.take-back")}
            </button>
          )}
        </p>
        <p class="quiet" role="status">
          {found.value && say(count ? "lists.matches" : "lists.no-matches", { count })}
          {count > matches.length && ` ${say("lists.first-shown", { count: matches.length })}`}
          {leftOut > 0 && ` ${say("lists.left-out", { count: leftOut })}`}
        </p>
      </search>
      <ul class="matches">
        {matches.map((match) => (
          <Found key={JSON.stringify(match.place)} {...match} />
        ))}
      </ul>
    </>
  );
}

function Field({ id, label, text }: { id: string; label: string; text: Signal<string> }) {
  return (
    <input
      id={id}
      aria-label={label}
      placeholder={label}
      autocomplete="off"
      value={text}
      onInput={({ currentTarget }) => {
        text.value = currentTarget.value;
      }}
    />
  );
}

function Found({ place, before, text, after }: Match) {
  return (
    <li>
      <button type="button" class="match" onClick={() => reveal(place)}>
        <span class="quiet">{paragraphAt(place.path, place.line)?.name ?? place.path}</span>
        <span>
          {before}
          <mark>{text}</mark>
          {after}
        </span>
      </button>
      <button
        type="button"
        class="icon"
        title={say("lists.replace-this")}
        aria-label={say("lists.replace-this")}
        onClick={() => replaceFound(place)}
      >
        ⇄
      </button>
    </li>
  );
}
