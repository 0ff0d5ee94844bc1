// The language and the keys, on one page.

import { signal } from "@preact/signals";
import { Dialog } from "../core/Dialog";
import { say } from "../core/wording";

export const showsHelp = signal(false);

/** Each line of the phrase is a row: what is typed, ` :: `, and what it does. */
function Table({ phrase, kind }: { phrase: string; kind: string }) {
  const rows = say(phrase).trim().split("\n");
  return (
    <dl class={kind}>
      {rows.map((row) => {
        const [typed, meaning] = row.split(" :: ");
        return (
          <div key={row}>
            <dt>{typed}</dt>
            <dd>{meaning}</dd>
          </div>
        );
      })}
    </dl>
  );
}

export function Help() {
  if (!showsHelp.value) return null;
  return (
    <Dialog
      title={say("shell.help")}
      class="wide help"
      onClose={() => {
        showsHelp.value = false;
      }}
    >
      <section>
        <h3>{say("shell.help-writing")}</h3>
        <p>{say("shell.help-insert")}</p>
        <Table phrase="shell.help-marks" kind="help-marks" />
      </section>
      <section>
        <h3>{say("shell.help-keyboard")}</h3>
        <Table phrase="shell.help-keys" kind="help-keys" />
      </section>
    </Dialog>
  );
}
