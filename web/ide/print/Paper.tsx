// The frame: laid out at the printed size, so that its lines break as the PDF's, and then scaled.

import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { revealParagraph } from "../core/navigation";
import { address } from "../core/server";
import { say } from "../core/wording";
import { destination, type Preview, setInFrame } from "./typesetting";

const LARGEST_SCALE = 1.5;

export function Paper({ preview }: { preview: Preview }) {
  const desk = useRef<HTMLDivElement>(null);
  const [source] = useState(() => address("print-frame"));
  const [page, setPage] = useState<Document | null>(null);
  const [size, setSize] = useState({ width: 0, height: 0, scale: 1 });

  function measure(): void {
    const room = desk.current?.clientWidth;
    if (!page || !room) return;
    const { offsetWidth: width, offsetHeight: height } = page.body;
    setSize({ width, height, scale: Math.min(room / (width || 1), LARGEST_SCALE) });
  }

  useLayoutEffect(() => {
    if (!page) return;
    setInFrame(page, preview);
    measure();
    page.body.onclick = (event) => {
      const link = (event.target as Element).closest("a");
      if (!link) return;
      event.preventDefault();
      revealParagraph(destination(link, preview) ?? "");
    };
  }, [page, preview]);

  useEffect(() => {
    desk.current?.scrollTo(0, 0);
  }, [preview.name]);

  useEffect(() => {
    if (!page || !desk.current) return;
    const watcher = new ResizeObserver(measure);
    for (const each of [desk.current, page.body]) watcher.observe(each);
    // The window's own keys must work while the focus is on a number.
    page.onkeydown = (event) => {
      const copy = new KeyboardEvent("keydown", event);
      if (!desk.current?.dispatchEvent(copy)) event.preventDefault();
    };
    return () => watcher.disconnect();
  }, [page]);

  const { width, height, scale } = size;
  const box = (times: number) => ({ width: `${width * times}px`, height: `${height * times}px` });
  return (
    <div class="print-desk" ref={desk}>
      <div class="print-room" style={box(scale)}>
        <iframe
          title={say("print.frame")}
          src={source}
          style={{ ...box(1), scale: String(scale) }}
          onLoad={(event) => setPage(event.currentTarget.contentDocument)}
        />
      </div>
    </div>
  );
}
