// The guards of a choice, a link or a command in a sentence.

import { useContext, useState } from "preact/hooks";
import { say } from "../../core/wording";
import { type Answers, FormOptionsContext } from "./answers";
import { Group, ListField, More, SelectField, TextField, Tick, worded } from "./fields";
import { Amount, Condition } from "./name-fields";
import { Picker } from "./Picker";

function areGiven(answers: Answers): boolean {
  return (
    ["follows", "outcome", "others"].some((field) => answers.text(field)) ||
    ["once", "repeat"].some((field) => answers.isOn(field)) ||
    answers.parts("prices").length + answers.part("condition").parts("tests").length > 0
  );
}

export function Guards({ answers, of }: { answers: Answers; of: "choice" | "link" | "mechanic" }) {
  const { outcomes } = useContext(FormOptionsContext);
  const [hasOthers] = useState(answers.text("others") !== "");
  const condition = answers.part("condition");
  return (
    <More title={say("editor.guards")} startsOpen={areGiven(answers)}>
      <Group title={say("editor.only-if")}>
        <Condition answers={condition} least={0} />
        {of === "choice" && condition.parts("tests").length > 0 && (
          <TextField
            answers={answers}
            field="conditionWords"
            label={say("editor.condition-words")}
          />
        )}
      </Group>
      <Group title={say("editor.price")}>
        <ListField answers={answers} field="prices" least={0} adds="add-price">
          {(price) => <Amount answers={price} isPrice />}
        </ListField>
      </Group>
      <Tick answers={answers} field="once" />
      {of !== "link" && <Tick answers={answers} field="repeat" />}
      {of !== "mechanic" && <Tick answers={answers} field="must" />}
      <Picker
        label={say("editor.after-outcome")}
        value={answers.text("outcome")}
        options={outcomes}
        placeholder={say("editor.outcome-hint")}
        onChange={(next) => answers.set("outcome", next)}
      />
      <SelectField
        answers={answers}
        field="follows"
        options={worded("follows", ["always", "else", "then"])}
      />
      {hasOthers && <TextField answers={answers} field="others" isCode />}
    </More>
  );
}
