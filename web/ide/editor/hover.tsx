// What the editor service knows of the name under the pointer.

import { activateHover, type Command, hoverTooltip } from "@codemirror/view";
import { render } from "preact";
import { ask } from "../documents/ask";
import { highlightConfig } from "./highlighting";
import { sortLine } from "./lines";
import { cursorAt } from "./view";

function Words({ text }: { text: string }) {
  const parts = text.split(/(?<!\\)\*\*/).map((part) => part.replace(/\\(.)/g, "$1"));
  return <>{parts.map((part, index) => (index % 2 ? <b key={part}>{part}</b> : part))}</>;
}

/** The service writes only this much Markdown: bold, escapes, lists and fenced code. */
function Block({ text }: { text: string }) {
  if (text.startsWith("```")) return <pre>{text.slice(4, -4)}</pre>;
  const lines = text.split("\n").map((line) => (
    <p key={line}>
      <Words text={line.replace(/^- /, "• ")} />
    </p>
  ));
  return <div>{lines}</div>;
}

export const hover = hoverTooltip(
  async ({ state }, position) => {
    const { text } = state.doc.lineAt(position);
    const word = state.wordAt(position);
    const isProse =
      state.facet(highlightConfig).grammar === "story" && sortLine(text).kind === "prose";
    if (!word || (isProse && !/\[\[|\{/.test(text))) return null;
    const known = await ask<string | null>("hover", cursorAt(position)).catch(() => null);
    if (!known) return null;
    const create = () => {
      const dom = Object.assign(document.createElement("div"), { className: "tt-hover" });
      dom.role = "status";
      render(
        known.split("\n\n").map((block) => <Block key={block} text={block} />),
        dom,
      );
      return { dom };
    };
    return { pos: word.from, end: word.to, create };
  },
  { hideOnChange: true },
);

export const explain: Command = (view) => {
  activateHover(view, view.state.selection.main.head, 1, {
    until: (transaction) => transaction.docChanged || transaction.selection !== undefined,
  });
  return true;
};
