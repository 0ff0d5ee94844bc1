// The findings of `check`, each a click from its line.

import "./lists.css";
import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { checked, overview, type Problem } from "../core/book";
import { paragraphAt, reveal, showReview } from "../core/navigation";
import { notifyError } from "../core/notices";
import { preference } from "../core/preferences";
import { say } from "../core/wording";
import { fixesFor } from "../editor/fixes";
import { Sign } from "./Paragraphs";

const PAGE = 100;
/** The fixes of so many are fetched unasked; the rest wait to be pointed at. */
const FIXED_AT_ONCE = 5;

export const showsProblems = preference("shows-problems", true);

export function Problems() {
  const { problems: all, edits } = checked.value;
  // There may be hundreds of questions, and they have a pane of their own.
  const problems = all.filter(({ kind, severity }) => !(kind && severity === "note"));
  const questions = all.filter(({ kind }) => kind).length;
  const { failure } = overview.value;
  const most = useSignal(PAGE);
  const errors = problems.filter(({ severity }) => severity === "error");
  const warnings = problems.filter(({ severity }) => severity === "warning");
  const notes = problems.filter(({ severity }) => severity === "note");
  const counts = [
    errors.length && say("lists.errors", { count: errors.length }),
    warnings.length && say("lists.warnings", { count: warnings.length }),
    notes.length && say("lists.notes", { count: notes.length }),
  ].filter(Boolean);
  const summary = failure ? say("lists.unreadable") : counts.join(", ") || say("lists.no-problems");
  const state =
    failure || errors.length
      ? "error"
      : warnings.length
        ? "warning"
        : notes.length
          ? "note"
          : "victory";
  return (
    <section id="problems" aria-label={say("lists.problems")}>
      <button
        type="button"
        id="problems-toggle"
        aria-expanded={showsProblems.value}
        onClick={() => {
          showsProblems.value = !showsProblems.value;
        }}
      >
        <b>{say("lists.problems")}</b>
        <span class={`sign-${state}`} role="status">
          {edits >= 0 && summary}
        </span>
      </button>
      {questions > 0 && (
        <button type="button" class="link" id="problems-review" onClick={() => showReview()}>
          {say("lists.questions", { count: questions })}
        </button>
      )}
      <ul hidden={!showsProblems.value || state === "victory"}>
        {failure && <li class="problem-failure">{failure}</li>}
        {[...errors, ...warnings, ...notes].slice(0, most.value).map((problem, index) => (
          <Row
            key={`${index} ${problem.summary}`}
            problem={problem}
            isFirst={index < FIXED_AT_ONCE}
          />
        ))}
        {problems.length > most.value && (
          <li>
            <button
              type="button"
              class="link"
              onClick={() => {
                most.value += 10 * PAGE;
              }}
            >
              {say("lists.more")}
            </button>
          </li>
        )}
      </ul>
    </section>
  );
}

function Row({ problem, isFirst }: { problem: Problem; isFirst: boolean }) {
  const { place, severity, summary, hint, paragraph, code } = problem;
  const fixes = useSignal<Awaited<ReturnType<typeof fixesFor>>>([]);
  const isPointedAt = useSignal(false);
  const isWanted = (isFirst || isPointedAt.value) && showsProblems.value;
  // Fixes need the whole book, so they are not asked for ahead of the overview.
  const isRead = checked.value === overview.value;
  useEffect(() => {
    if (!isRead) return;
    let isCurrent = true;
    const offer = (found: typeof fixes.value) => {
      if (isCurrent) fixes.value = found;
    };
    if (isWanted) fixesFor(problem).then(offer, () => offer([]));
    else offer([]);
    return () => {
      isCurrent = false;
    };
  }, [problem, isWanted, isRead]);
  const point = () => {
    isPointedAt.value = true;
  };
  return (
    <li onPointerEnter={point} onFocusIn={point}>
      <button type="button" class="problem" title={code} onClick={() => goTo({ place, code })}>
        <Sign kind={severity} sign="●" />
        <span>
          {summary} <span class="quiet">{hint}</span>
        </span>
        <span class="problem-place">
          {paragraph ?? place.path}, {say("lists.line", { line: place.line + 1 })}
        </span>
      </button>
      <span class="problem-fixes">
        {fixes.value.map(({ title, apply }) => (
          <button
            key={title}
            type="button"
            class="link"
            onClick={() => Promise.resolve(apply()).catch(notifyError)}
          >
            {title}
          </button>
        ))}
      </span>
    </li>
  );
}

/** A problem of a whole paragraph is marked on its name, which is not what needs retyping. */
function goTo({ place, code }: Pick<Problem, "place" | "code">): void {
  const isOnHeading = paragraphAt(place.path, place.line)?.place.line === place.line;
  reveal(isOnHeading && code !== "syntax" ? { ...place, start: place.end } : place);
}
