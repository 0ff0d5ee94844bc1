// The book's problems, underlined. An underline moves with its text until the next check.

import { type Diagnostic, forEachDiagnostic, setDiagnostics } from "@codemirror/lint";
import type { EditorState, Text } from "@codemirror/state";
import { checked, type Problem } from "../core/book";
import { showReview } from "../core/navigation";
import { notifyError } from "../core/notices";
import { say } from "../core/wording";
import { edits } from "../documents/store";
import { fixesFor } from "./fixes";
import { cursorAt, rangeOf, shownPath, view } from "./view";

const problems = new WeakMap<Diagnostic, Problem>();
let last: { text: Text; problems: string } | undefined;

/** Each in the place where it now stands. */
export function problemsIn(state: EditorState, from: number, to: number): Problem[] {
  const found: Problem[] = [];
  forEachDiagnostic(state, (diagnostic, start, end) => {
    const problem = problems.get(diagnostic);
    if (problem && start <= to && end >= from) found.push(moved(problem, start, end));
  });
  return found;
}

function moved(problem: Problem, from: number, to: number): Problem {
  const { path, line, column } = cursorAt(from);
  return { ...problem, place: { path, line, start: column, end: column + to - from } };
}

function element(tag: string, className: string, textContent: string): HTMLElement {
  return Object.assign(document.createElement(tag), { className, textContent });
}

function explain(diagnostic: Diagnostic, problem: Problem): HTMLElement {
  const box = element("div", "tt-finding", "");
  box.append(element("p", "", problem.summary), element("p", "quiet", problem.hint ?? ""));
  const offerFixes = async (now: Problem) => {
    if (now.kind) {
      const button = box.appendChild(element("button", "button", say("shell.tab-review")));
      button.onclick = () => showReview(now.place);
    }
    for (const fix of await fixesFor(now)) {
      const button = box.appendChild(element("button", "button", fix.title));
      button.onclick = () => fix.apply().then(() => view.focus(), notifyError);
    }
  };
  forEachDiagnostic(view.state, (each, from, to) => {
    if (each === diagnostic) offerFixes(moved(problem, from, to)).catch(notifyError);
  });
  return box;
}

/** For an effect. A check of older text is passed over, since another is on its way. */
export function underline(): void {
  const [path, newest] = [shownPath(), checked.value];
  if (path === undefined || newest.edits !== edits.peek()) return;
  const own = newest.problems.filter(({ place }) => place.path === path);
  // New underlines would close a tooltip that is being read.
  const now = { text: view.state.doc, problems: JSON.stringify(own) };
  if (now.text === last?.text && now.problems === last.problems) return;
  last = now;
  const diagnostics = own.map((problem) => {
    const diagnostic: Diagnostic = {
      ...rangeOf(view.state.doc, problem.place),
      severity: problem.severity === "note" ? "info" : problem.severity,
      message: problem.summary,
      renderMessage: () => explain(diagnostic, problem),
    };
    problems.set(diagnostic, problem);
    return diagnostic;
  });
  view.dispatch(setDiagnostics(view.state, diagnostics));
}
