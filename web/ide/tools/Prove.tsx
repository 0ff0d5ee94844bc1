import { overview } from "../core/book";
import { say } from "../core/wording";
import { AmountField, amount, BookField, NameField, Options } from "./fields";
import { choices } from "./jobs";
import {
  type Finding,
  Findings,
  Notes,
  ParagraphLink,
  Part,
  PlayButton,
  type Route,
} from "./results";
import { Tool } from "./Tool";

interface Claim {
  sentence: string;
  walkthrough: Route | null;
}

interface Proof extends Claim {
  verdict: string;
  answers: (Claim & { answer: string })[];
  findings: Finding[];
  fatal: { heading: string; choices: Finding[] }[];
  undecided: Finding[];
  notes: string[];
}

export function Prove() {
  return (
    <Tool<Proof>
      kind="prove"
      options={(form) => ({ ...Object.fromEntries(form), seconds: amount(form, "seconds") })}
      fields={
        <Options label="questions">
          <NameField name="reach" known={() => overview.peek().paragraphs.map((x) => x.name)} />
          <NameField name="obtain" known={() => choices.peek().names} />
          <AmountField name="seconds" />
          <BookField usual="any-book" />
        </Options>
      }
    >
      {(proof) => (
        <>
          {proof.answers.map((each) => (
            <Verdict key={each.sentence} claim={each} tone={each.answer} />
          ))}
          <Verdict claim={proof} tone={proof.verdict} />
          <Listed heading={say("tools.findings")} items={proof.findings} />
          {proof.fatal.map(({ heading, choices }) => (
            <Listed key={heading} heading={heading} items={choices} />
          ))}
          <Listed
            heading={say("tools.undecided", { count: proof.undecided.length })}
            items={proof.undecided}
          />
          <Notes notes={proof.notes} />
        </>
      )}
    </Tool>
  );
}

function Listed({ heading, items }: { heading: string; items: Finding[] }) {
  if (!items.length) return null;
  return (
    <Part heading={heading}>
      <Findings items={items} />
    </Part>
  );
}

function Verdict({ claim: { sentence, walkthrough }, tone }: { claim: Claim; tone: string }) {
  return (
    <div>
      <div class="tool-line">
        <p class="tool-verdict" data-tone={tone}>
          {sentence}
        </p>
        <PlayButton route={walkthrough} name={sentence} />
      </div>
      {walkthrough && <Steps route={walkthrough} />}
    </div>
  );
}

function Steps({ route }: { route: Route }) {
  return (
    <details class="tool-route">
      <summary>{say("tools.route", { count: route.choose.length })}</summary>
      <ol start={0}>
        {route.steps.map(({ move, entered, notes }, at) => (
          <li key={at}>
            {move}
            {entered.map((each) => (
              <>
                {" → "}
                <ParagraphLink to={each} />
              </>
            ))}
            {notes && <span class="quiet"> ({notes})</span>}
          </li>
        ))}
      </ol>
    </details>
  );
}
