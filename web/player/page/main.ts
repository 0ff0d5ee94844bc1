// Starts the player in page.html, from the book and the phrases that are embedded there.

import { randomnessInAddress } from "./address";
import { connectControls } from "./controls";
import { part } from "./dom";
import { EventRenderer } from "./event-renderer";
import { Keyboard } from "./keyboard";
import { Player } from "./player";
import { browserStorage, SaveStore } from "./save-store";
import { Session } from "./session";
import { setUpTheme } from "./theme";
import { Wording } from "./wording";

export function start(): void {
  try {
    openBook();
  } catch (error) {
    const notice = part("damaged");
    notice.hidden = false;
    document.body.replaceChildren(notice);
    console.info(error);
  }
}

function openBook(): void {
  const { bundle, phrases } = JSON.parse(part("data").textContent ?? "");
  const storage = browserStorage();
  const wording = new Wording(phrases);
  const script = randomnessInAddress(location.hash);
  const store = new SaveStore(storage, bundle, location.pathname);
  const session = new Session(bundle);
  const renderer = new EventRenderer(session.story, wording);
  const player = new Player(session, renderer, store, script === "unreadable" ? null : script);
  setUpTheme(storage);
  connectControls(player);
  new Keyboard();
  // A reloaded page is a different length, so the old scroll position means nothing.
  history.scrollRestoration = "manual";
  window.addEventListener("hashchange", () => location.reload());
  player.open(script === "unreadable" ? [wording.say("bad-address")] : []);
}
