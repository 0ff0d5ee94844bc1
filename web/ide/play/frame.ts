// The script of the Play pane's frame. The pane opens the stage once it has a book to play.

import "./frame/frame.css";
import { Keyboard } from "../../player/page/keyboard";
import type { FrameWindow } from "./contract";
import { Director } from "./frame/director";

/** The window's own keys work while the focus is in here. */
function passOn(event: KeyboardEvent): void {
  const isOurs = !(event.ctrlKey || event.metaKey || event.altKey || /^F\d+$/.test(event.key));
  if (isOurs || event.defaultPrevented) return;
  const copy = new KeyboardEvent(event.type, event);
  if (frameElement?.dispatchEvent(copy) === false) event.preventDefault();
}

(window as FrameWindow).openStage = (host, edition) => {
  const director = new Director(host, edition);
  new Keyboard();
  addEventListener("keydown", passOn);
  return director;
};
