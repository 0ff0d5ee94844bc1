// The middle of the window: the toolbar, the text and the status line.

import "./editor.css";
import "./controls.css";
import { computed, effect } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { onEvent } from "../core/server";
import { say } from "../core/wording";
import { dialog } from "./dialogs";
import { extensions } from "./extensions";
import { underline } from "./findings";
import { failure, followNavigation } from "./jumps";
import { StatusLine } from "./StatusLine";
import { applyChoices, applyHighlightConfig, learnKeywords } from "./settings";
import { Toolbar } from "./Toolbar";
import { setExtensions, shown, view } from "./view";

setExtensions(extensions);

const hasFile = computed(() => shown.value !== null);

export function EditorPane() {
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    // If the server is away, the window says so already.
    const learn = () => learnKeywords().catch(() => {});
    void learn();
    // At once, and not at the next drawing: until then it could be neither measured nor focused.
    const attach = () => holder.current?.replaceChildren(...(hasFile.value ? [view.dom] : []));
    const stops = [attach, applyChoices, applyHighlightConfig, underline].map((each) =>
      effect(each),
    );
    stops.push(followNavigation(), onEvent("connected", learn));
    return () => {
      for (const stop of stops) stop();
    };
  }, []);
  // The browser gives the focus back without the cursor, and the first letter typed would be lost.
  const hasDialog = dialog.value !== null;
  useLayoutEffect(() => {
    if (!hasDialog && hasFile.peek()) view.focus();
  }, [hasDialog]);
  return (
    <>
      <Toolbar />
      <div ref={holder} class="tt-holder" />
      {!hasFile.value && <p class="empty">{failure.value || say("editor.no-file")}</p>}
      <StatusLine />
      {dialog.value}
    </>
  );
}
