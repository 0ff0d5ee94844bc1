// The fields of each form. The server turns their answers into text.

import { signal } from "@preact/signals";
import type { FunctionComponent } from "preact";
import { useContext } from "preact/hooks";
import { overview } from "../../core/book";
import { say } from "../../core/wording";
import { isPicture, PICTURE_ENDINGS } from "../../documents/pictures";
import { files } from "../../documents/store";
import {
  type Fields,
  type FormName,
  type FormOptions,
  FormOptionsContext,
  type FormProps,
} from "./answers";
import { blankCall, CallForm, CommandForm, Rows } from "./CommandForm";
import { Branch, Group, ListField, Radios, TargetField, TextField, Tick } from "./fields";
import { Guards } from "./Guards";
import { ENDINGS, MechanicForm } from "./MechanicForm";
import { Amount, Condition, Declaring, declared, kindsFrom, NameField } from "./name-fields";
import { Picker } from "./Picker";
import { GroupForm, HeroForm } from "./preamble-forms";
import { asRows, TableForm } from "./TableForm";

const FIGHTS = ["fight", "бой", "duel", "поединок"];
const SIMPLEST_SYSTEM = "skill_stamina_luck";

/** A picture from outside the book, which is copied in only if the form is sent. */
export const upload = signal<File | undefined>(undefined);

export function fightOf({ commands }: FormOptions) {
  return commands.find(({ key, kind }) => kind === "rule" && FIGHTS.includes(key.toLowerCase()));
}

export function firstAnswers(form: FormName, formOptions: FormOptions, selected: string): Fields {
  const rule = formOptions.commands.find(({ kind }) => kind === "rule") ?? formOptions.commands[0];
  const command = form === "fight" ? fightOf(formOptions) : form === "command" && rule;
  if (command) return blankCall(command);
  if (formOptions.first) return formOptions.first;
  const first: Partial<Record<FormName, Fields>> = {
    link: { words: selected },
    change: { things: [{}] },
    condition: { condition: { tests: [{}] } },
    roll: { dice: overview.peek().language === "ru" ? "2к6" : "2d6", rows: [{}, {}] },
    table: { rows: asRows([["", ""], [], []]), hasHeader: true },
    group: { members: [{}, {}] },
    hero: { heroes: [{ things: [{}] }] },
    picture: { file: upload.peek()?.name ?? "" },
    rules: { system: SIMPLEST_SYSTEM },
  };
  return first[form] ?? {};
}

function ConditionForm({ answers }: FormProps) {
  return (
    <>
      <Group title={say("editor.if")}>
        {!answers.isOn("once") && <Condition answers={answers.part("condition")} least={1} />}
        <Tick answers={answers} field="once" label={say("editor.first-visit")} />
      </Group>
      {["then", "otherwise"].map((way) => (
        <Group key={way} title={say(`editor.${way}`)}>
          <Branch answers={answers.part(way)} />
        </Group>
      ))}
    </>
  );
}

function RollForm({ answers, scores }: FormProps) {
  const stats = useContext(FormOptionsContext).names.filter(({ kind }) => kind === "stat");
  return (
    <>
      <div class="tt-row">
        <TextField answers={answers} field="dice" isShort />
        <Picker
          label={say("editor.bonus")}
          value={answers.text("bonus")}
          options={stats.map(({ name, label }) => ({ name, detail: label }))}
          onChange={(next) => answers.set("bonus", next)}
        />
      </div>
      <Rows answers={answers} scores={scores} />
    </>
  );
}

function PictureForm({ answers }: FormProps) {
  const pictures = files.value.filter(isPicture);
  const choose = (name: string, file?: File) => {
    upload.value = file;
    answers.set("file", name);
  };
  return (
    <>
      <label class="tt-field">
        <span>{say("editor.picture-file")}</span>
        <input
          type="file"
          accept={PICTURE_ENDINGS}
          onChange={({ currentTarget }) => {
            const file = currentTarget.files?.[0];
            choose(file?.name ?? "", file);
          }}
        />
      </label>
      {pictures.length > 0 && (
        <Picker
          label={say("editor.own-picture")}
          value={upload.value ? "" : answers.text("file")}
          options={pictures.map((name) => ({ name, detail: "" }))}
          onChange={choose}
        />
      )}
      <TextField answers={answers} field="caption" />
    </>
  );
}

function SecretForm({ answers }: FormProps) {
  const [thing, isByThing] = [answers.part("thing"), answers.text("way") === "thing"];
  const isKnown = declared(thing, useContext(FormOptionsContext))?.hasOffset && isByThing;
  return (
    <>
      <TargetField answers={answers} />
      <Radios answers={answers} field="way" values={["number", "added", "thing"]} />
      {isByThing && (
        <NameField
          answers={thing}
          label={say("editor.secret-thing")}
          kinds={["item", "flag", "codeword"]}
        />
      )}
      {!isKnown && <TextField answers={answers} field="number" isCode />}
      {isByThing && !isKnown && (
        <TextField answers={answers} field="where" placeholder={say("editor.where-hint")} />
      )}
    </>
  );
}

function RulesForm({ answers }: FormProps) {
  const systems = new Set([SIMPLEST_SYSTEM, ...useContext(FormOptionsContext).systems]);
  return (
    <>
      <p>{say("editor.rules-hint")}</p>
      <Radios answers={answers} field="system" values={[...systems]} />
    </>
  );
}

function DeclarationForm({ answers }: FormProps) {
  return (
    <>
      <TextField answers={answers} field="name" isCode />
      <Declaring answers={answers} kinds={kindsFrom("codeword", useContext(FormOptionsContext))} />
    </>
  );
}

export const FORMS: Record<FormName, FunctionComponent<FormProps>> = {
  paragraph: ({ answers }) => (
    <>
      <TextField
        answers={answers}
        field="name"
        placeholder={say("editor.paragraph-name-hint")}
        isCode
      />
      <TextField answers={answers} field="title" label={say("editor.printed-title")} />
    </>
  ),
  page: ({ answers }) => (
    <>
      <TextField answers={answers} field="title" />
      <p class="quiet">{say("editor.page-hint")}</p>
    </>
  ),
  guards: ({ answers }) => <Guards answers={answers} of="link" />,
  choice: (props) => (
    <>
      <TextField answers={props.answers} field="words" label={say("editor.choice-words")} />
      <TargetField answers={props.answers} />
      <TextField answers={props.answers} field="result" />
      <Guards answers={props.answers} of="choice" />
    </>
  ),
  link: (props) => (
    <>
      <TargetField answers={props.answers} />
      <TextField answers={props.answers} field="words" label={say("editor.link-words")} />
      <Guards answers={props.answers} of="link" />
    </>
  ),
  mechanic: MechanicForm,
  jump: ({ answers }) => <TargetField answers={answers} />,
  ending: ({ answers }) => <Radios answers={answers} field="ending" values={ENDINGS} />,
  change: ({ answers }) => (
    <>
      <Radios answers={answers} field="verb" values={["gain", "lose", "lose-all"]} />
      <ListField answers={answers} field="things" least={1} adds="add-thing">
        {(thing) => <Amount answers={thing} isAll={answers.text("verb") === "lose-all"} />}
      </ListField>
    </>
  ),
  condition: ConditionForm,
  declaration: DeclarationForm,
  roll: RollForm,
  fight: CallForm,
  command: CommandForm,
  picture: PictureForm,
  table: TableForm,
  secret: SecretForm,
  group: GroupForm,
  hero: HeroForm,
  rules: RulesForm,
};
