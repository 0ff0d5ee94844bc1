// Joins the page's buttons and choices to the player.

import { GO_ON } from "../runtime/offers";
import { part } from "./dom";
import type { Player } from "./player";

function onClick(id: string, action: () => void): void {
  part(id).addEventListener("click", action);
}

export function connectControls(player: Player): void {
  onClick("undo", player.undo);
  onClick("restart", player.restart);
  onClick("open-saves", player.openSaves);
  onClick("open-pages", player.openPages);
  onClick("real-dice", player.switchRoller);
  onClick("sheet-toggle", () => {
    const open = part("sheet").classList.toggle("open");
    part("sheet-toggle").setAttribute("aria-expanded", String(open));
  });
  let lastKey: string | undefined;
  part("book").addEventListener("click", (event) => {
    const choice = (event.target as Element).closest<HTMLElement>("[data-choice]");
    if (!choice) return;
    event.preventDefault();
    const { key } = choice.dataset;
    // The second half of a double click would land on a choice that the reader has not seen.
    // On a board, though, the same choice is pressed again and again to let time pass.
    const isAgain = key === GO_ON || (key === lastKey && player.isOnMap);
    if (event.detail > 1 && !isAgain) return;
    lastKey = key;
    player.choose(Number(choice.dataset.choice), choice.matches(".link") ? choice : undefined);
  });
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.addEventListener("click", ({ target }) => {
      if (target === dialog || (target as Element).closest(".dismiss")) dialog.close();
    });
  }
}
