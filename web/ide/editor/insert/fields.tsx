// The plain fields that forms are made of.

import type { ComponentChildren } from "preact";
import { useContext, useId, useState } from "preact/hooks";
import { overview } from "../../core/book";
import { IconButton } from "../../core/IconButton";
import { say } from "../../core/wording";
import { type Answers, FormOptionsContext } from "./answers";
import { keyOf, Picker } from "./Picker";

interface FieldProps {
  answers: Answers;
  field: string;
  /** By default, the editor's phrase of the same name as the field. */
  label?: string;
}

interface TextProps extends FieldProps {
  placeholder?: string;
  isShort?: boolean;
  isCode?: boolean;
}

export function TextField({ answers, field, label, placeholder, isShort, isCode }: TextProps) {
  return (
    <label class={isShort ? "tt-field tt-short" : "tt-field"}>
      <span>{label ?? say(`editor.${field}`)}</span>
      <input
        value={answers.text(field)}
        placeholder={placeholder}
        autocomplete="off"
        lang={overview.peek().language}
        spellcheck={!isShort && !isCode}
        onInput={(event) => answers.set(field, event.currentTarget.value)}
      />
    </label>
  );
}

/** Each option is a value and its words. The first must be what the server takes for no answer. */
export function SelectField(props: FieldProps & { options: (readonly [string, string])[] }) {
  const { answers, field, label, options } = props;
  const id = useId();
  return (
    <div class="tt-field">
      <label for={id}>{label ?? say(`editor.${field}`)}</label>
      <select
        id={id}
        value={answers.text(field) || options[0]?.[0]}
        onChange={(event) => answers.set(field, event.currentTarget.value)}
      >
        {options.map(([value, words]) => (
          <option key={value} value={value}>
            {words}
          </option>
        ))}
      </select>
    </div>
  );
}

/** Options whose words are the phrases `PREFIX-VALUE`. */
export function worded(prefix: string, values: string[]): [string, string][] {
  return values.map((value) => [value, say(`editor.${prefix}-${value}`)]);
}

export function Tick({ answers, field, label }: FieldProps) {
  return (
    <label class="tt-tick">
      <input
        type="checkbox"
        checked={answers.isOn(field)}
        onChange={(event) => answers.set(field, event.currentTarget.checked)}
      />
      {label ?? say(`editor.${field}`)}
    </label>
  );
}

export function Radios({ answers, field, label, values }: FieldProps & { values: string[] }) {
  const name = useId();
  return (
    <Group title={label ?? say(`editor.${field}`)}>
      {worded(field, values).map(([value, words]) => (
        <label key={value} class="tt-tick">
          <input
            type="radio"
            name={name}
            checked={(answers.text(field) || values[0]) === value}
            onChange={() => answers.set(field, value)}
          />
          {words}
        </label>
      ))}
    </Group>
  );
}

export function TargetField(props: Omit<FieldProps, "field"> & { field?: string; hint?: string }) {
  const { answers, field = "target", label = say("editor.target"), hint = "target-hint" } = props;
  const { paragraphs } = useContext(FormOptionsContext);
  const value = answers.text(field);
  const key = keyOf(value);
  const known = key ? paragraphs.find(({ name }) => keyOf(name) === key) : undefined;
  return (
    <Picker
      label={label}
      value={value}
      options={paragraphs}
      placeholder={say(`editor.${hint}`)}
      note={known ? known.detail : key && say("editor.new-paragraph")}
      onChange={(next) => answers.set(field, next)}
    />
  );
}

export function Group({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <fieldset class="tt-group">
      <legend>{title}</legend>
      <div class="tt-form">{children}</div>
    </fieldset>
  );
}

export function More(props: { title: string; startsOpen?: boolean; children: ComponentChildren }) {
  const { title, children } = props;
  const [startsOpen] = useState(props.startsOpen);
  return (
    <details class="tt-more" open={startsOpen}>
      <summary>{title}</summary>
      <div class="tt-form">{children}</div>
    </details>
  );
}

/** What is read on one way through a roll, a fight or a condition, and where it leads. */
export function Branch({ answers, hint = "target-optional" }: { answers: Answers; hint?: string }) {
  return (
    <div class="tt-row">
      <TextField answers={answers} field="words" label={say("editor.result")} />
      <TargetField answers={answers} hint={hint} />
    </div>
  );
}

interface ListProps extends Omit<FieldProps, "label"> {
  least: number;
  /** The phrase on the button that adds one. */
  adds: string;
  children(part: Answers, index: number, isLast: boolean): ComponentChildren;
}

export function ListField({ answers, field, least, adds, children }: ListProps) {
  const parts = answers.parts(field);
  const add = ({ currentTarget }: { currentTarget: HTMLElement }) => {
    answers.add(field);
    // Once the new row has been drawn.
    queueMicrotask(() => currentTarget.previousElementSibling?.querySelector("input")?.focus());
  };
  return (
    <>
      {parts.map((part, index) => (
        <div key={`${field}-${index}`} class="tt-item">
          <div class="tt-form">{children(part, index, index === parts.length - 1)}</div>
          {parts.length > least && (
            <IconButton
              label={say("editor.remove")}
              path="m4 4 8 8m0-8-8 8"
              onClick={() => answers.remove(field, index)}
            />
          )}
        </div>
      ))}
      <button type="button" class="link tt-add" onClick={add}>
        {say(`editor.${adds}`)}
      </button>
    </>
  );
}
