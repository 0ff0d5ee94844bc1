// What looks like a mechanic and is not enforced, one question at a time.

import "./review.css";
import { signal, useSignalEffect } from "@preact/signals";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { checked } from "../core/book";
import { reveal, reviewRequest } from "../core/navigation";
import { onEvent } from "../core/server";
import { language, say } from "../core/wording";
import { openForm } from "../editor/insert/InsertDialog";
import { AlikeDialog } from "./AlikeDialog";
import * as state from "./state";
import { isSettled, type Option, picked, type Question, type Review, review } from "./state";
import { Words } from "./Words";

/** Enter, the arrows and the rest belong to these when they have the focus. */
const CONTROLS = "button, select, summary";

const alikeShown = signal<[Question, Option] | null>(null);

const focus = () => document.getElementById("review-answers")?.focus();
const isReady = (option?: Option): option is Option => option?.errors.length === 0;
const dismissal = ({ options }: Question) =>
  options.find(({ key }) => key === "dismiss" || key === "keep");

function accept(question: Question, option?: Option): void {
  if (isReady(option)) state.answer(question, option.edits);
}

function change(question: Question, option?: Option): void {
  const sources = option?.effects.map(({ source }) => source) ?? [];
  const source = sources.find((each) => /^\[\[.*!\s*\p{L}/u.test(each)) ?? sources[0] ?? "";
  if (option && (source || option.key === "dismiss")) state.change(question, option, source, focus);
  else reveal(question.about);
}

interface Action {
  /** By their places on the keyboard, so that any layout will do. */
  keys: string[];
  sign: string;
  run(): void;
}

/** Nothing is done to a question that the author has not yet seen. */
function inView(act: (question: Question, option?: Option) => void, nth?: number) {
  return () => {
    const question = review.peek()?.question;
    if (question && isSettled()) act(question, question.options[nth ?? picked.peek()]);
  };
}

function showAlike(question: Question, option?: Option): void {
  if (isReady(option)) alikeShown.value = [question, option];
}

const ACTIONS: Record<string, Action> = {
  accept: { keys: ["Enter", "NumpadEnter"], sign: "Enter", run: inView(accept) },
  change: { keys: ["KeyE"], sign: "E", run: inView(change) },
  dismiss: { keys: ["KeyD", "Delete"], sign: "D", run: inView((it) => accept(it, dismissal(it))) },
  alike: { keys: ["KeyA"], sign: "A", run: inView(showAlike) },
  back: { keys: ["ArrowLeft"], sign: "←", run: () => state.move(-1) },
  skip: { keys: ["ArrowRight", "Space"], sign: "→", run: () => state.move(1) },
  undo: { keys: ["KeyZ"], sign: "Z", run: state.undo },
  text: { keys: ["KeyT"], sign: "T", run: inView(({ about }) => reveal(about)) },
  "next-kind": { keys: ["KeyK"], sign: "K", run: state.nextKind },
};

function onKeyDown(event: KeyboardEvent): void {
  const { code, target } = event;
  const isHeld =
    event.altKey || event.shiftKey || ((event.ctrlKey || event.metaKey) && code !== "KeyZ");
  const control = (target as Element).closest(CONTROLS);
  const isTaken = control && (control.matches("select") || /Enter|Space/.test(code));
  if (isHeld || isTaken || alikeShown.peek()) return;
  const action = Object.values(ACTIONS).find(({ keys }) => keys.includes(code));
  const digit = /^(?:Digit|Numpad)([1-9])$/.exec(code)?.[1];
  const step = { ArrowUp: -1, ArrowDown: 1 }[code];
  const count = review.peek()?.question?.options.length ?? 1;
  if (step) picked.value = (picked.peek() + step + count) % count;
  else if (digit && !event.repeat) inView(accept, Number(digit) - 1)();
  else if (action && (!event.repeat || (code.startsWith("Arrow") && isSettled()))) action.run();
  if (step || digit || action) event.preventDefault();
}

export function ReviewPane({ visible }: { visible: boolean }) {
  const now = review.value;
  useEffect(() => {
    if (!visible) return;
    state.refresh();
    return onEvent("disk", state.refresh);
  }, [visible, language.value]);
  // It follows the problems, which keep up with typing and yet never queue.
  const outdatedBy = now && !state.pending.value && Math.max(checked.value.edits - now.edits, 0);
  useEffect(() => {
    if (visible && outdatedBy) state.refresh();
  }, [outdatedBy && checked.value.edits]);
  useSignalEffect(() => {
    const request = reviewRequest.value;
    if (request?.place) state.moveTo(request.place);
    if (request) queueMicrotask(focus);
  });
  const alike = alikeShown.value;
  return (
    <section class="review" aria-label={say("shell.tab-review")} onKeyDown={onKeyDown}>
      {now && now.kinds.length > 0 && <Progress review={now} />}
      {now?.question && <Passage question={now.question} review={now} />}
      {state.isReading.value ? (
        <p class="empty" role="status">
          {say("review.reading")}
        </p>
      ) : (
        now && <Notice review={now} />
      )}
      <Answers question={now?.question} />
      {now && (now.asks || now.question) && <Actions question={now.question} />}
      {alike && (
        <AlikeDialog
          question={alike[0]}
          option={alike[1]}
          onClose={() => {
            alikeShown.value = null;
          }}
        />
      )}
    </section>
  );
}

function Notice({ review: { asks, hasRules, question } }: { review: Review }) {
  if (question) return null;
  const begin = () => {
    state.begin();
    focus();
  };
  return (
    <div class="empty review-notice" role="status">
      <p>{say(asks ? `review.${state.kind.value ? "kind-done" : "done"}` : "review.about")}</p>
      {!asks && (
        <button type="button" class="button primary" onClick={begin}>
          {say("review.begin")}
        </button>
      )}
      {!hasRules && (
        <p>
          {say("review.no-rules")}{" "}
          <button type="button" class="link" onClick={() => openForm("rules")}>
            {say("review.choose-rules")}
          </button>
        </p>
      )}
    </div>
  );
}

function Progress({ review: { kinds } }: { review: Review }) {
  const mechanics = kinds.filter(({ kind }) => kind !== "comment");
  const sum = (some: typeof kinds, of: "enforced" | "open") =>
    some.reduce((total, each) => total + each[of], 0);
  const [enforced, open] = [sum(mechanics, "enforced"), sum(mechanics, "open")];
  const total = enforced + open;
  const share = Math.floor((100 * enforced) / (total || 1));
  return (
    <header class="review-progress">
      <details hidden={!total}>
        <summary>
          {say("review.enforced", { share, enforced, total })}
          <progress value={enforced} max={total || 1} aria-hidden="true" />
        </summary>
        <dl>
          {mechanics.map(({ kind, enforced, open }) => (
            <div key={kind}>
              <dt>{say(`review.kind-${kind}`)}</dt>
              <dd>
                <progress value={enforced} max={enforced + open} aria-hidden="true" />
                {say("review.share", { enforced, total: enforced + open })}
              </dd>
            </div>
          ))}
        </dl>
      </details>
      <select
        aria-label={say("review.filter")}
        value={state.kind.value}
        onChange={(event) => state.showKind(event.currentTarget.value)}
        onKeyDown={(event) => event.code === "Escape" && focus()}
      >
        <option value="">{`${say("review.all-kinds")} (${sum(kinds, "open")})`}</option>
        {kinds
          .filter(({ kind, open }) => open || kind === state.kind.value)
          .map(({ kind, open }) => (
            <option key={kind} value={kind}>{`${say(`review.kind-${kind}`)} (${open})`}</option>
          ))}
      </select>
    </header>
  );
}

function Passage({ question, review: { index, count } }: { question: Question; review: Review }) {
  const text = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const [box, mark] = [text.current, text.current?.querySelector<HTMLElement>(".asked mark")];
    if (box && mark) box.scrollTop = mark.offsetTop - box.clientHeight / 2;
  }, [question]);
  const marked = question.lines.flatMap(({ stretches }) => stretches.filter((each) => each[2]));
  return (
    <>
      <h2 class="review-place" aria-live="polite" aria-atomic="true">
        <b>{question.paragraph}</b>
        <span>{say(`review.kind-${question.kind}`)}</span>
        <span class="spoken">{marked.map(([words]) => words).join("")}</span>
        <span class="quiet">{say("review.position", { number: index + 1, total: count })}</span>
      </h2>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it */}
      <section class="review-text" ref={text} tabIndex={0} aria-label={say("review.passage")}>
        {question.lines.map((line) => {
          const isAsked = line.stretches.some((each) => each[2]);
          return (
            <p key={line} class={`review-${line.kind} ${isAsked ? "asked" : ""}`}>
              <Words stretches={line.stretches} />
            </p>
          );
        })}
      </section>
      {question.doubt && (
        <p class="review-doubt" id="review-doubt">
          {question.doubt}
        </p>
      )}
    </>
  );
}

/** It stays when there is no question, so that it keeps the focus. */
function Answers({ question }: { question?: Question | null }) {
  const id = (nth: number) => `review-answer-${nth}`;
  useLayoutEffect(() => {
    document.getElementById(id(picked.value))?.scrollIntoView({ block: "nearest" });
  }, [question, picked.value]);
  return (
    <div
      id="review-answers"
      role="listbox"
      tabIndex={0}
      aria-label={say("review.answers")}
      aria-describedby={question?.doubt ? "review-doubt" : undefined}
      aria-activedescendant={question ? id(picked.value) : undefined}
      aria-busy={!isSettled()}
    >
      {question?.options.map((option, nth) => (
        // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the list has the focus and the keys
        <div
          key={option.key}
          id={id(nth)}
          role="option"
          aria-selected={nth === picked.value}
          class={isReady(option) ? "" : "unready"}
          onClick={() => {
            picked.value = nth;
          }}
          onDblClick={inView(accept)}
        >
          <kbd>{isReady(option) ? nth + 1 : "×"}</kbd>
          <Answer option={option} />
        </div>
      ))}
    </div>
  );
}

function Answer({
  option: { title, effects, declarations, errors, warnings },
}: {
  option: Option;
}) {
  return (
    <div>
      <b>{title}</b>
      {effects.map((each) => (
        <p key={each}>{each.does}</p>
      ))}
      {[...effects.map(({ source }) => source), ...declarations].map((line) => (
        <code key={line}>{line}</code>
      ))}
      {errors.length > 0 && (
        <p class="review-error">{say("review.unready", { error: errors.join(" ") })}</p>
      )}
      {warnings.length > 0 && <p class="review-warning">{warnings.join(" ")}</p>}
    </div>
  );
}

function Actions({ question }: { question: Question | null }) {
  const option = question?.options[picked.value];
  const isOff: Record<string, boolean> = {
    accept: !isReady(option),
    alike: !isReady(option) || (question?.alike ?? 0) < 2,
    undo: !state.given.value.length,
    "next-kind": false,
  };
  return (
    <footer class="review-actions">
      {Object.entries(ACTIONS).map(([name, action]) => (
        <button
          key={name}
          type="button"
          class={name === "accept" ? "button primary" : "button"}
          aria-keyshortcuts={action.keys[0]?.replace("Key", "")}
          disabled={isOff[name] ?? !question}
          onClick={() => {
            focus();
            action.run();
          }}
        >
          {say(`review.${name}`, { count: question?.alike ?? 0 })} <kbd>{action.sign}</kbd>
        </button>
      ))}
    </footer>
  );
}
