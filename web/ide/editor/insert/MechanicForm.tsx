// The form of a command in a sentence: the author's words, what they do, and their guards.

import { useContext, useId } from "preact/hooks";
import { say } from "../../core/wording";
import { type Answers, FormOptionsContext, type FormProps } from "./answers";
import { blankCall } from "./CommandForm";
import { ListField, SelectField, TextField, Tick, worded } from "./fields";
import { Guards } from "./Guards";
import { Amount, Arguments, asLabel, NameField } from "./name-fields";

export const ENDINGS = ["victory", "death", "final", "end"];
const ACTIONS = ["gain", "lose", "lose-all", "roll", "set", "visit", "tick", "ending", "typed"];
const RULE = "rule ";

function ActionField({ answers }: { answers: Answers }) {
  const id = useId();
  const rules = useContext(FormOptionsContext).commands.filter(({ kind }) => kind === "rule");
  const action = answers.text("action") || "gain";
  const choose = (value: string) => {
    const rule = rules.find(({ key }) => RULE + key === value);
    answers.set("action", rule ? "rule" : value);
    for (const [field, first] of Object.entries(rule ? blankCall(rule) : {})) {
      answers.set(field, first);
    }
  };
  return (
    <div class="tt-field">
      <label for={id}>{say("editor.action")}</label>
      <select
        id={id}
        value={action === "rule" ? RULE + answers.text("command") : action}
        onChange={(event) => choose(event.currentTarget.value)}
      >
        {worded("action", ACTIONS).map(([value, words]) => (
          <option key={value} value={value}>
            {words}
          </option>
        ))}
        {rules.length > 0 && (
          <optgroup label={say("editor.of-the-rules")}>
            {rules.map(({ key, name }) => (
              <option key={key} value={RULE + key}>
                {asLabel(name)}
              </option>
            ))}
          </optgroup>
        )}
      </select>
    </div>
  );
}

function Details({ answers }: { answers: Answers }) {
  const { commands } = useContext(FormOptionsContext);
  const [action, thing] = [answers.text("action"), answers.part("thing")];
  const rule = action === "rule" && commands.find(({ key }) => key === answers.text("command"));
  const hint = <small class="quiet">{say("editor.results-hint")}</small>;
  if (rule) {
    return (
      <>
        <Arguments
          key={rule.key}
          answers={answers.part("arguments")}
          parameters={rule.parameters}
        />
        {rule.outcomes.length > 0 && hint}
      </>
    );
  }
  switch (action) {
    case "roll":
      return (
        <>
          <TextField answers={answers} field="dice" isCode />
          {hint}
        </>
      );
    case "set": {
      const value = <TextField answers={answers} field="value" isCode />;
      const label = say("editor.stat");
      return <NameField answers={thing} label={label} kinds={["stat"]} isChanged after={value} />;
    }
    case "visit":
      return <NameField answers={thing} label={say("editor.counter")} kinds={["counter"]} />;
    case "tick":
      return <TextField answers={answers} field="boxes" placeholder="1" isCode />;
    case "ending":
      return <SelectField answers={answers} field="ending" options={worded("ending", ENDINGS)} />;
    case "typed":
      return <TextField answers={answers} field="code" isCode />;
    default:
      return <Amount answers={thing} isAll={action === "lose-all"} />;
  }
}

export function MechanicForm({ answers }: FormProps) {
  return (
    <>
      <TextField
        answers={answers}
        field="words"
        label={say("editor.mechanic-words")}
        placeholder={say("editor.mechanic-words-hint")}
      />
      <ListField answers={answers} field="actions" least={0} adds="add-action">
        {(action) => (
          <>
            <ActionField answers={action} />
            <Details answers={action} />
          </>
        )}
      </ListField>
      <Tick answers={answers} field="may" />
      <Guards answers={answers} of="mechanic" />
    </>
  );
}
