// Keeps the author's place while the page is made anew.

import { part } from "../../../../player/src/page/dom";

const turns = () => [...document.querySelectorAll("#transcript > .turn")];

/** The function that it gives scrolls the new page to the same place. */
export function markScroll(): () => void {
  const at = turns().findIndex((turn) => turn.getBoundingClientRect().bottom > 0);
  const top = turns()[at]?.getBoundingClientRect().top;
  const [y, beside] = [scrollY, part("reading").scrollTop];
  const hiddenPart = () => {
    const room =
      innerHeight - (innerWidth - part("sheet").offsetWidth < 2 ? part("sheet").offsetHeight : 0);
    return part("situation").getBoundingClientRect().bottom - room;
  };
  const sawChoices = hiddenPart() <= 0;
  return () => {
    const now = turns()[at]?.getBoundingClientRect().top;
    const shift = top === undefined || now === undefined ? y - scrollY : now - top;
    scrollBy({ top: shift, behavior: "instant" });
    part("reading").scrollTop = beside;
    // Text that grows as it is written must not push the choices out of sight.
    if (sawChoices && hiddenPart() > 0) scrollBy({ top: hiddenPart() + 8, behavior: "instant" });
  };
}
