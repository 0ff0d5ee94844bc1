import { say } from "../core/wording";
import { AmountField, amount, BookField, Options } from "./fields";
import { choices } from "./jobs";
import { type Bar, Bars, List, Notes, Part, PlaceLink, type SourcePlace } from "./results";
import { Tool } from "./Tool";

interface Roll {
  command: string;
  spot: SourcePlace | null;
  outcomes: Bar[];
  notes: string[];
}

interface OddsResult {
  notes: string[];
  victory: Bar[];
  endings: Bar[];
  groups: { heading: string; rolls: Roll[] }[];
}

function options(form: FormData): object {
  const starts = choices.peek().stats.map((name) => [name, amount(form, `start ${name}`)]);
  return {
    seconds: amount(form, "seconds"),
    book: form.get("book"),
    starts: Object.fromEntries(starts.filter(([, value]) => value !== null)),
  };
}

export function Odds() {
  const fields = (
    <Options label="options">
      <AmountField name="seconds" />
      <BookField usual="usual-book" />
      {choices.value.stats.map((name) => (
        <label key={name}>
          <span>{say("tools.starts", { name })}</span>
          <input type="number" name={`start ${name}`} placeholder={say("tools.as-written")} />
        </label>
      ))}
    </Options>
  );
  return (
    <Tool<OddsResult> kind="odds" options={options} fields={fields}>
      {({ notes, victory, endings, groups }) => (
        <>
          <Notes notes={notes} />
          <Overall bars={victory} heading="odds-victory" instead="odds-no-victory" />
          <Overall bars={endings} heading="odds-endings" instead="odds-too-many" />
          {groups.map(({ heading, rolls }) => (
            <Part key={heading} heading={heading}>
              <List items={rolls} class="tool-rolls" first={4}>
                {(roll) => <RollOdds roll={roll} />}
              </List>
            </Part>
          ))}
          {!groups.length && <p class="quiet">{say("tools.odds-no-rolls")}</p>}
        </>
      )}
    </Tool>
  );
}

function Overall({ bars, heading, instead }: { bars: Bar[]; heading: string; instead: string }) {
  if (!bars.length) return <p>{say(`tools.${instead}`)}</p>;
  return (
    <Part heading={say(`tools.${heading}`)}>
      <Bars bars={bars} label={say(`tools.${heading}`)} />
    </Part>
  );
}

function RollOdds({ roll: { command, spot, outcomes, notes } }: { roll: Roll }) {
  return (
    <>
      <p>
        <PlaceLink spot={spot} /> <code>{command}</code>
      </p>
      {outcomes.length > 0 && <Bars bars={outcomes} label={command} />}
      <Notes notes={notes} />
    </>
  );
}
