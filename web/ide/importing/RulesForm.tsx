// Has the manuscript that was just imported read again, with rules.

import { useState } from "preact/hooks";
import { useAttempt } from "../core/useAttempt";
import { say } from "../core/wording";

export interface RulesChoice {
  rules: string[];
  /** What the book calls each stat, by the stat's name. */
  labels: Record<string, string>;
}

export interface RulesOffer {
  /** Built in, and then the book's own. */
  systems: string[];
  own: string[];
  /** These only add to a system. */
  additions: string[];
  likely: string | null;
  /** The labels that the stats have now, if it was read with rules. */
  stats: Record<string, string>;
}

interface Props {
  offer: RulesOffer;
  chosen: Partial<RulesChoice>;
  onRead(choice: RulesChoice): Promise<void>;
}

export function RulesForm({ offer, chosen, onRead }: Props) {
  const [first = offer.likely ?? "", ...others] = chosen.rules ?? [];
  const [system, setSystem] = useState(first);
  const [additions, setAdditions] = useState(others);
  const [labels, setLabels] = useState(chosen.labels ?? {});
  const { attempt, isBusy, failure } = useAttempt();
  const stats = system === first ? Object.entries(offer.stats) : [];
  const read = (event: Event) => {
    event.preventDefault();
    const given = Object.entries(labels).filter(([, label]) => stats.length && label.trim());
    attempt(() => onRead({ rules: [system, ...additions], labels: Object.fromEntries(given) }));
  };
  return (
    <details open={Boolean(first)}>
      <summary>{say("import.mechanics")}</summary>
      <form class="tt-form" onSubmit={read}>
        <label class="tt-field">
          <span>{say("import.rules")}</span>
          <select value={system} onChange={({ currentTarget }) => setSystem(currentTarget.value)}>
            {!first && <option value="">{say("shell.rules-none")}</option>}
            {offer.systems.map((name) => (
              <option key={name} value={name}>
                {say(`shell.rules-${name}`)} ({name})
              </option>
            ))}
            {offer.own.map((name) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        </label>
        {system &&
          offer.additions.map((name) => (
            <label key={name} class="tt-tick">
              <input
                type="checkbox"
                checked={additions.includes(name)}
                onChange={({ currentTarget: { checked } }) =>
                  setAdditions(checked ? [...additions, name] : additions.filter((x) => x !== name))
                }
              />
              {say(`import.addition-${name}`)} ({name})
            </label>
          ))}
        {stats.length > 0 && (
          <details>
            <summary>{say("import.labels")}</summary>
            <div class="tt-form">
              {stats.map(([name, label]) => (
                <label key={name} class="tt-field">
                  <span>{name}</span>
                  <input
                    value={labels[name] ?? ""}
                    placeholder={label}
                    onInput={({ currentTarget }) =>
                      setLabels({ ...labels, [name]: currentTarget.value })
                    }
                  />
                </label>
              ))}
            </div>
          </details>
        )}
        {failure}
        <p>
          <button type="submit" class="button" disabled={isBusy || !system}>
            {say(isBusy ? "import.busy" : chosen.rules ? "import.read-again" : "import.enforce")}
          </button>
        </p>
      </form>
    </details>
  );
}
