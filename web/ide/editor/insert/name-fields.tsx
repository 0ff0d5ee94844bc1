// Fields that take names: amounts, conditions and a rule's arguments. A new name is declared.

import type { ComponentChildren } from "preact";
import { useContext } from "preact/hooks";
import { say } from "../../core/wording";
import { type Answers, type FormOptions, FormOptionsContext, type Parameter } from "./answers";
import { ListField, More, SelectField, TargetField, TextField, worded } from "./fields";
import { keyOf, Picker } from "./Picker";

const KINDS = ["codeword", "item", "flag", "stat", "counter"];
const COUNTED = ["stat", "item", "counter"];
const TESTS = { has: "has", lacks: "lacks", ">=": "at-least", "<=": "at-most", "=": "exactly" };

/** With that one first, and the rules' own last. */
export function kindsFrom(first: string, { commands }: FormOptions, mustCount = false): string[] {
  const own = commands.filter(
    ({ kind, isCounted }) => kind === "kind" && (isCounted || !mustCount),
  );
  return [...new Set([first, ...(mustCount ? COUNTED : KINDS), ...own.map(({ key }) => key)])];
}

export function asLabel(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");
}

export function declared(answers: Answers, { names }: FormOptions) {
  const key = keyOf(answers.text("name"));
  return names.find(({ name }) => keyOf(name) === key);
}

function KindField({
  answers,
  kinds,
  label,
}: {
  answers: Answers;
  kinds: string[];
  label: string;
}) {
  const { commands } = useContext(FormOptionsContext);
  const options = kinds.map((kind) => {
    const own = commands.find(({ key }) => key === kind && !KINDS.includes(kind));
    return [kind, own ? own.name : say(`editor.kind-${kind}`)] as const;
  });
  return <SelectField answers={answers} field="kind" label={label} options={options} />;
}

/** What a declaration needs besides the name. */
export function Declaring({ answers, kinds }: { answers: Answers; kinds: string[] }) {
  const kind = answers.text("kind") || kinds[0];
  const own = useContext(FormOptionsContext).commands.find(({ key }) => key === kind);
  return (
    <div class="tt-form tt-new">
      <KindField answers={answers} kinds={kinds} label={say("editor.new-kind")} />
      {kind !== "codeword" && (
        <div class="tt-row">
          <TextField answers={answers} field="label" placeholder={answers.text("name")} />
          {kind === "stat" && <TextField answers={answers} field="start" placeholder="0" isShort />}
        </div>
      )}
      {kind === "flag" && (
        <ListField answers={answers} field="scores" least={0} adds="add-score">
          {(score) => (
            <NameField
              answers={score}
              label={say("editor.stat")}
              kinds={["stat"]}
              after={<TextField answers={score} field="amount" placeholder="-1" isShort />}
            />
          )}
        </ListField>
      )}
      {own?.kind === "kind" && (
        <Arguments answers={answers.part("arguments")} parameters={own.parameters} />
      )}
    </div>
  );
}

interface NameProps {
  answers: Answers;
  label: string;
  /** Those that are offered. A new name is of the first, unless the writer says otherwise. */
  kinds: string[];
  isChanged?: boolean;
  takesGroups?: boolean;
  before?: ComponentChildren;
  after?: ComponentChildren;
}

export function NameField(props: NameProps) {
  const { answers, label, kinds, isChanged, takesGroups, before, after } = props;
  const formOptions = useContext(FormOptionsContext);
  const options = formOptions.names
    .filter(({ kind }) => kinds.includes(kind) || (takesGroups && kind === "group"))
    .filter(({ isFixed }) => !(isChanged && isFixed))
    .map(({ name, label }) => ({ name, detail: keyOf(label) === keyOf(name) ? "" : label }));
  const value = answers.text("name");
  return (
    <>
      <div class="tt-row">
        {before}
        <Picker
          label={label}
          value={value}
          options={options}
          placeholder={say("editor.name-hint")}
          onChange={(next) => answers.set("name", next)}
        />
        {after}
      </div>
      {value.trim() && !declared(answers, formOptions) && (
        <Declaring answers={answers} kinds={kinds} />
      )}
    </>
  );
}

export function Amount(props: { answers: Answers; isPrice?: boolean; isAll?: boolean }) {
  const { answers, isPrice, isAll } = props;
  const formOptions = useContext(FormOptionsContext);
  const counts = !isAll && (declared(answers, formOptions)?.isCounted ?? true);
  return (
    <NameField
      answers={answers}
      label={say(isPrice ? "editor.paid" : "editor.thing")}
      kinds={kindsFrom("item", formOptions, isPrice)}
      isChanged
      takesGroups
      after={
        (counts || answers.text("amount")) && (
          <TextField answers={answers} field="amount" placeholder="1" isShort />
        )
      }
    />
  );
}

function Test({ answers }: { answers: Answers }) {
  const formOptions = useContext(FormOptionsContext);
  const compares = !["", "has", "lacks"].includes(answers.text("test"));
  const options = Object.entries(TESTS).map(
    ([test, phrase]) => [test, say(`editor.test-${phrase}`)] as const,
  );
  return (
    <NameField
      answers={answers}
      label={say("editor.thing")}
      kinds={kindsFrom(compares ? "stat" : "codeword", formOptions, compares)}
      takesGroups
      before={
        <>
          <div class="tt-test">
            <SelectField answers={answers} field="test" options={options} />
          </div>
          {compares && <TextField answers={answers} field="amount" isShort />}
        </>
      }
    />
  );
}

export function Condition({ answers, least }: { answers: Answers; least: number }) {
  return (
    <>
      {answers.parts("tests").length > 1 && (
        <SelectField answers={answers} field="joint" options={worded("joint", ["and", "or"])} />
      )}
      <ListField answers={answers} field="tests" least={least} adds="add-test">
        {(test) => <Test answers={test} />}
      </ListField>
    </>
  );
}

function Argument({ answers, parameter }: { answers: Answers; parameter: Parameter }) {
  const formOptions = useContext(FormOptionsContext);
  const { kind, group, newKind, words, isNeeded, usual } = parameter;
  const field = { answers, field: "text", label: parameter.label || asLabel(parameter.name) };
  const blank = ["", isNeeded ? "" : say("editor.usual")] as const;
  if (words.length) {
    return <SelectField {...field} options={[blank, ...words.map((w) => [w, w] as const)]} />;
  }
  if (kind === "condition") {
    const options = ["yes", "no", "when"].map((each) => [each, say(`editor.${each}`)] as const);
    const isTested = answers.text("text") === "when";
    return (
      <div class={isTested ? "tt-form tt-wide" : "tt-form"}>
        <SelectField {...field} options={[blank, ...options]} />
        {isTested && <Condition answers={answers} least={0} />}
      </div>
    );
  }
  if (kind === "number") return <TextField {...field} placeholder={usual} isCode />;
  let wide = <TextField {...field} isCode={kind !== "text"} />;
  if (kind === "paragraph") wide = <TargetField {...field} />;
  else if (kind === "group") {
    const groups = formOptions.names.filter((each) => each.kind === "group");
    wide = (
      <Picker
        label={field.label}
        value={answers.text("text")}
        options={groups.map(({ name, label }) => ({ name, detail: label }))}
        onChange={(next) => answers.set("text", next)}
      />
    );
  } else if (kind === "name" || KINDS.includes(kind)) {
    const kinds = group
      ? [group]
      : kind === "name"
        ? kindsFrom(newKind || "item", formOptions)
        : [kind];
    wide = <NameField answers={answers} label={field.label} kinds={kinds} />;
  } else if (kind === "list") {
    const isNew = (name: string) =>
      /^[\p{L}\p{N}_ ]+$/u.test(name.trim()) &&
      !formOptions.names.some((each) => keyOf(each.name) === keyOf(name));
    const text = answers.text("text");
    wide = (
      <>
        <TextField {...field} placeholder={say("editor.list-hint")} isCode />
        {isNeeded && !text.includes("(") && text.split(",").some(isNew) && (
          <KindField answers={answers} kinds={["item", "flag"]} label={say("editor.new-kinds")} />
        )}
      </>
    );
  }
  return <div class="tt-form tt-wide">{wide}</div>;
}

export function Arguments({ answers, parameters }: { answers: Answers; parameters: Parameter[] }) {
  const [needed, optional] = [true, false].map((wanted) => {
    const own = parameters.filter(({ isNeeded }) => isNeeded === wanted);
    const fields = own.map((each) => (
      <Argument key={each.key} answers={answers.part(each.key)} parameter={each} />
    ));
    return fields.length > 0 && <div class="tt-arguments">{fields}</div>;
  });
  return (
    <>
      {needed}
      {optional && <More title={say("editor.more")}>{optional}</More>}
    </>
  );
}
