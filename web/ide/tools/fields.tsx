// The fields that the tools share. They hold their own values, which are read on starting.

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { say } from "../core/wording";
import { choices } from "./jobs";

export function Options({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    <details class="tool-options">
      <summary>{say(`tools.${label}`)}</summary>
      {/* A browser cannot point at a faulty field while that is folded away. */}
      <div
        onInvalidCapture={(event) =>
          event.currentTarget.closest("details")?.toggleAttribute("open", true)
        }
      >
        {children}
      </div>
    </details>
  );
}

export function AmountField({ name }: { name: "seconds" | "runs" }) {
  return (
    <label>
      <span>{say(`tools.${name}`)}</span>
      <input
        type="number"
        name={name}
        min={1}
        max={choices.value.most[name]}
        placeholder={say("tools.automatic")}
      />
    </label>
  );
}

export function NameField({ name, known }: { name: "reach" | "obtain"; known: () => string[] }) {
  // There may be thousands, so they are listed only when they are wanted.
  const [listed, setListed] = useState<string[]>([]);
  return (
    <label>
      <span>{say(`tools.${name}`)}</span>
      <input
        name={name}
        list={`tool-${name}-names`}
        autocomplete="off"
        spellcheck={false}
        placeholder={say(`tools.${name}-example`)}
        onFocus={() => setListed(known())}
      />
      <datalist id={`tool-${name}-names`}>
        {listed.map((each) => (
          <option key={each} value={each} />
        ))}
      </datalist>
    </label>
  );
}

export function BookField({ usual }: { usual: "any-book" | "usual-book" }) {
  const { books } = choices.value;
  if (books.length < 2) return null;
  return (
    <label>
      <span>{say("tools.first-book")}</span>
      <select name="book">
        <option value="">{say(`tools.${usual}`)}</option>
        {books.map(({ folder, title }) => (
          <option key={folder} value={folder}>
            {title}
          </option>
        ))}
      </select>
    </label>
  );
}

export function amount(form: FormData, name: string): number | null {
  return form.get(name) ? Number(form.get(name)) : null;
}
