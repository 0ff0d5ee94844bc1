// Keeps the author's place while the page is made anew.

import { part } from "../../../player/page/dom";

const MARGIN = 8;

const turns = () => [...document.querySelectorAll("#transcript > .turn")];

/** How far the choices, or what stands in their place, reach below what can be seen. */
function choicesOverflow(): number {
  const sheet = part("sheet");
  const covered = getComputedStyle(sheet).position === "fixed" ? sheet.offsetHeight : 0;
  return part("situation").getBoundingClientRect().bottom - (innerHeight - covered);
}

export function showChoices(): void {
  if (choicesOverflow() > 0) scrollBy({ top: choicesOverflow() + MARGIN, behavior: "instant" });
}

/** The function that it gives scrolls the new page to the same place. */
export function markScroll(): () => void {
  const at = turns().findIndex((turn) => turn.getBoundingClientRect().bottom > 0);
  const top = turns()[at]?.getBoundingClientRect().top;
  const [y, besideMap] = [scrollY, part("reading").scrollTop];
  const sawChoices = choicesOverflow() <= 0;
  return () => {
    const now = turns()[at]?.getBoundingClientRect().top;
    const shift = top === undefined || now === undefined ? y - scrollY : now - top;
    scrollBy({ top: shift, behavior: "instant" });
    part("reading").scrollTop = besideMap;
    // Text that grows as it is written must not push the choices out of sight.
    if (sawChoices) showChoices();
  };
}
