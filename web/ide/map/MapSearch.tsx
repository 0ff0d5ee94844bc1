// Searching the map by name, number or words.

import type { Ref } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { notifyError } from "../core/notices";
import { say } from "../core/wording";
import { ask } from "../documents/ask";
import { heading } from "./descriptions";
import { type GraphNode, matches } from "./graph";
import type { MapState } from "./MapState";

const PAUSE_MS = 150;
const MOST_LISTED = 50;

interface Props {
  map: MapState;
  field: Ref<HTMLInputElement>;
  /** The search is over, and the map should take the keys. */
  onDone(): void;
}

export function MapSearch({ map, field, onDone }: Props) {
  const graph = map.graph.value;
  const [query, setQuery] = useState("");
  const [saying, setSaying] = useState({ query: "", keys: [] as string[] });
  const [isOpen, setOpen] = useState(false);
  const [active, setActive] = useState(0);
  const isAnswered = saying.query === query;
  const found = useMemo(
    () => matches(graph, query, isAnswered ? saying.keys : []),
    [graph, query, saying],
  );
  const listed = isOpen && query.trim() ? found.slice(0, MOST_LISTED) : undefined;

  useEffect(() => {
    if (!query.trim()) return;
    const request = new AbortController();
    const timer = setTimeout(() => {
      ask<string[]>("map-search", { words: query }, request.signal)
        .then((keys) => setSaying({ query, keys }))
        .catch(notifyError);
    }, PAUSE_MS);
    return () => {
      clearTimeout(timer);
      request.abort();
    };
  }, [query, graph]);
  useEffect(() => {
    map.found.value = found.map((node) => node.key);
  }, [found]);
  useEffect(() => {
    document.getElementById(`map-match-${active}`)?.scrollIntoView({ block: "nearest" });
  }, [active]);

  function pick(node: GraphNode | undefined) {
    if (!node) return;
    setOpen(false);
    onDone();
    map.goTo(node);
    map.open(node, false);
  }

  function onKeyDown(event: KeyboardEvent) {
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (by) {
      setOpen(true);
      if (listed?.length) setActive((active + by + listed.length) % listed.length);
    } else if (event.key === "Enter") {
      pick(found[active]);
    } else if (event.key === "Escape") {
      setQuery("");
      onDone();
    } else {
      return;
    }
    event.preventDefault();
  }

  return (
    <div class="map-finder">
      <input
        ref={field}
        type="text"
        role="combobox"
        spellcheck={false}
        autocomplete="off"
        aria-label={say("map.search")}
        aria-expanded={Boolean(listed?.length)}
        aria-controls="map-matches"
        aria-activedescendant={listed?.[active] && `map-match-${active}`}
        placeholder={say("map.search-hint")}
        value={query}
        onInput={({ currentTarget }) => {
          setQuery(currentTarget.value);
          setActive(0);
          setOpen(true);
        }}
        onFocus={() => setOpen(true)}
        onBlur={() => setOpen(false)}
        onKeyDown={onKeyDown}
      />
      {listed && (found.length > 0 || isAnswered) && (
        <div class="map-matches" role="none" onMouseDown={(event) => event.preventDefault()}>
          <p class="quiet" role="status">
            {found.length ? say("map.found", { count: found.length }) : say("map.none-found")}
          </p>
          <div id="map-matches" role="listbox" tabIndex={-1} aria-label={say("map.search")}>
            {listed.map((node, place) => (
              <div
                key={node.key}
                id={`map-match-${place}`}
                role="option"
                tabIndex={-1}
                aria-selected={place === active}
                onMouseDown={(event) => {
                  event.preventDefault();
                  pick(node);
                }}
              >
                <b>{heading(node)}</b> <span class="quiet">{node.title ?? node.opening}</span>
              </div>
            ))}
          </div>
        </div>
      )}
    </div>
  );
}
