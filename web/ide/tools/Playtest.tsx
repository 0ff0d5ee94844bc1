import { say } from "../core/wording";
import { AmountField, amount, BookField, Options } from "./fields";
import {
  type Bar,
  Bars,
  type Finding,
  Findings,
  List,
  type Named,
  Notes,
  ParagraphLink,
  Part,
} from "./results";
import { Tool } from "./Tool";

interface PlaytestResult {
  sentence: string;
  endings: Bar[];
  finishes: Bar[];
  unvisited: Named[];
  mishaps: Finding[];
  notes: string[];
}

export function Playtest() {
  return (
    <Tool<PlaytestResult>
      kind="playtest"
      options={(form) => ({
        runs: amount(form, "runs"),
        book: form.get("book"),
        report: form.has("report"),
      })}
      fields={
        <Options label="options">
          <AmountField name="runs" />
          <BookField usual="usual-book" />
          <label>
            <span>{say("tools.report")}</span>
            <input type="checkbox" name="report" defaultChecked />
          </label>
        </Options>
      }
    >
      {({ sentence, endings, finishes, unvisited, mishaps, notes }) => (
        <>
          <p class="tool-verdict">{sentence}</p>
          <Bars bars={endings} label={say("tools.playtest")} />
          {mishaps.length > 0 && (
            <Part heading={say("tools.mishaps")}>
              <Findings items={mishaps} />
            </Part>
          )}
          {finishes.length > 0 && (
            <Part heading={say("tools.finishes")}>
              <Bars bars={finishes} label={say("tools.finishes")} />
            </Part>
          )}
          {unvisited.length > 0 && (
            <Part heading={say("tools.unvisited")}>
              <List items={unvisited} class="tool-names" first={30}>
                {(each) => <ParagraphLink to={each} />}
              </List>
            </Part>
          )}
          <Notes notes={notes} />
        </>
      )}
    </Tool>
  );
}
