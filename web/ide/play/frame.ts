// The script of the Play pane's frame. The pane opens the playback once it has a book to play.

import "./frame/frame.css";
import { Keyboard } from "../../player/page/keyboard";
import { PlayController } from "./frame/controller";
import type { FrameWindow } from "./protocol";

/** The window's own keys work while the focus is in here. */
function passOn(event: KeyboardEvent): void {
  const isOurs = !(event.ctrlKey || event.metaKey || event.altKey || /^F\d+$/.test(event.key));
  if (isOurs || event.defaultPrevented) return;
  const copy = new KeyboardEvent(event.type, event);
  if (frameElement?.dispatchEvent(copy) === false) event.preventDefault();
}

(window as FrameWindow).openPlayback = (host, edition) => {
  const controller = new PlayController(host, edition);
  new Keyboard();
  addEventListener("keydown", passOn);
  return controller;
};
