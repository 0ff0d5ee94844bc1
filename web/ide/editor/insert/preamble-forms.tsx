// The forms whose lines stand above the first heading: a group, and the making of a hero.

import { say } from "../../core/wording";
import type { Answers, FormProps } from "./answers";
import { Group, ListField, TextField, Tick } from "./fields";
import { Amount } from "./name-fields";

function Things(props: { answers: Answers; field: string; least: number; adds: string }) {
  return <ListField {...props}>{(thing) => <Amount answers={thing} />}</ListField>;
}

export function GroupForm({ answers }: FormProps) {
  return (
    <>
      <div class="tt-row">
        <TextField answers={answers} field="name" isCode />
        <TextField answers={answers} field="label" placeholder={say("editor.group-label-hint")} />
      </div>
      <Group title={say("editor.members")}>
        <Things answers={answers} field="members" least={1} adds="add-thing" />
      </Group>
      <Tick answers={answers} field="exclusive" />
      <Tick answers={answers} field="repeat" label={say("editor.picked-again")} />
    </>
  );
}

export function HeroForm({ answers }: FormProps) {
  return (
    <>
      <TextField answers={answers} field="title" label={say("editor.hero-title")} />
      <Group title={say("editor.heroes")}>
        <ListField answers={answers} field="heroes" least={0} adds="add-hero">
          {(hero) => (
            <div class="tt-form tt-new">
              <div class="tt-row">
                <TextField answers={hero} field="name" label={say("editor.hero-name")} />
                <TextField answers={hero} field="about" label={say("editor.hero-about")} />
              </div>
              <Things answers={hero} field="things" least={0} adds="add-hero-thing" />
            </div>
          )}
        </ListField>
      </Group>
      <Group title={say("editor.wares")}>
        {answers.parts("wares").length > 0 && <TextField answers={answers} field="points" isCode />}
        <Things answers={answers} field="wares" least={0} adds="add-ware" />
      </Group>
      <Group title={say("editor.every-hero")}>
        <Things answers={answers} field="things" least={0} adds="add-gift" />
      </Group>
    </>
  );
}
