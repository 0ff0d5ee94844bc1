// The middle of the window: the toolbar, the text and the status line.

import "./editor.css";
import "./controls.css";
import { effect } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { onEvent } from "../core/server";
import { say } from "../core/wording";
import { dialog } from "./dialogs";
import { extensions } from "./extensions";
import { underline } from "./findings";
import { StatusLine } from "./StatusLine";
import { applyChoices, applyLooks, learnKeywords } from "./settings";
import { setExtensions, shown, view } from "./stage";
import { Toolbar } from "./Toolbar";
import { failure, followNavigation } from "./trail";

setExtensions(extensions);

export function EditorPane() {
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    holder.current?.append(view.dom);
    // If the server is away, the window says so already.
    const learn = () => learnKeywords().catch(() => {});
    void learn();
    // At once, and not at the next drawing: what is hidden can be neither measured nor focused.
    const hide = () => void holder.current?.toggleAttribute("hidden", !shown.value);
    const stops = [hide, applyChoices, applyLooks, underline].map((each) => effect(each));
    stops.push(followNavigation(), onEvent("connected", learn));
    return () => {
      for (const stop of stops) stop();
    };
  }, []);
  return (
    <>
      <Toolbar />
      <div ref={holder} class="tt-holder" />
      {!shown.value && <p class="empty">{failure.value || say("editor.no-file")}</p>}
      <StatusLine />
      {dialog.value}
    </>
  );
}
