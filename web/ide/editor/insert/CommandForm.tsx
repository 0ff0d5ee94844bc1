// The form of any command of the book's rules, made from its parameters and outcomes.

import { useContext, useId } from "preact/hooks";
import { say } from "../../core/wording";
import {
  type Answers,
  type Command,
  type Fields,
  FormOptionsContext,
  type FormProps,
} from "./answers";
import { Branch, Group, ListField, More, SelectField, TextField, Tick } from "./fields";
import { Arguments, asLabel } from "./name-fields";

export function blankCall({ key, parameters }: Command): Fields {
  const examples = parameters.map((each) => [each.key, { text: each.example, kind: each.newKind }]);
  return { command: key, arguments: Object.fromEntries(examples), rows: [{}, {}] };
}

function isGiven(argument: Answers): boolean {
  return !["", "0", "no"].includes(argument.text("text").trim() || argument.text("name"));
}

/** The rows of a roll or a table, each with its share of the scores. */
export function Rows({ answers, scores, words }: FormProps & { words?: string[] }) {
  const isCurrent = scores.length === answers.parts("rows").length;
  const title = (index: number) =>
    isCurrent
      ? say("editor.outcome-of", { scores: scores[index] ?? "" })
      : say("editor.outcome", { number: index + 1 });
  return (
    <ListField answers={answers} field="rows" least={words ? 1 : 2} adds="add-outcome">
      {(row, index, isLast) => (
        <Group title={title(index)}>
          <div class="tt-row">
            <div class="tt-short">
              {!isLast && (
                <TextField
                  answers={row}
                  field="highest"
                  placeholder={isCurrent ? /\d+(?=\D*$)/.exec(scores[index] ?? "")?.[0] : ""}
                  isShort
                />
              )}
            </div>
            {words ? (
              <SelectField
                answers={row}
                field="word"
                label={say("editor.row-word")}
                options={words.map((word) => [word, word])}
              />
            ) : (
              <Branch answers={row} />
            )}
          </div>
        </Group>
      )}
    </ListField>
  );
}

function Blocks({ answers, blocks }: { answers: Answers; blocks: Command["blocks"] }) {
  return blocks.map(({ key, label }) => [
    <Tick key={key} answers={answers.part(key)} field="isWanted" label={label} />,
    answers.part(key).isOn("isWanted") && (
      <Branch key={`${key} branch`} answers={answers.part(key)} hint="target-in-rule" />
    ),
  ]);
}

export function CallForm({ answers, scores }: FormProps) {
  const command = useContext(FormOptionsContext).commands.find(
    ({ key }) => key === answers.text("command"),
  );
  if (!command) return null;
  const given = answers.part("arguments");
  const possible = command.outcomes.filter(
    ({ needs }) => !needs.length || needs.some((key) => isGiven(given.part(key))),
  );
  return (
    <>
      <Arguments key={command.key} answers={given} parameters={command.parameters} />
      {possible.map(({ key, label, isOptional }) => {
        const outcome = answers.part("outcomes", key);
        return [
          isOptional && <Tick key={key} answers={outcome} field="isWanted" label={label} />,
          (!isOptional || outcome.isOn("isWanted")) && (
            <Group key={`${key} branch`} title={label}>
              <Branch answers={outcome} />
            </Group>
          ),
        ];
      })}
      {command.blocks.length > 0 && (
        <More title={say("editor.blocks")}>
          <Blocks answers={answers.part("blocks")} blocks={command.blocks} />
        </More>
      )}
      {command.tableWords && <Rows answers={answers} scores={scores} words={command.tableWords} />}
    </>
  );
}

export function CommandForm({ answers, scores }: FormProps) {
  const id = useId();
  const { commands } = useContext(FormOptionsContext);
  const choose = (chosen: string) => {
    const command = commands.find(({ key }) => key === chosen);
    if (command) answers.whole.value = blankCall(command);
  };
  const groups = Object.entries({ rule: "in-paragraphs", data: "on-pages" }).map(
    ([kind, title]) => {
      const own = commands.filter((each) => each.kind === kind);
      return (
        own.length > 0 && (
          <optgroup key={kind} label={say(`editor.${title}`)}>
            {own.map(({ key, name }) => (
              <option key={key} value={key}>
                {asLabel(name)}
              </option>
            ))}
          </optgroup>
        )
      );
    },
  );
  const chosen = answers.text("command");
  return (
    <>
      <div class="tt-field">
        <label for={id}>{say("editor.command")}</label>
        <select id={id} value={chosen} onChange={(event) => choose(event.currentTarget.value)}>
          {groups}
        </select>
        <small class="tt-about">
          {commands.find(({ key }) => key === chosen)?.about.replaceAll("*", "")}
        </small>
      </div>
      <CallForm answers={answers} scores={scores} />
    </>
  );
}
