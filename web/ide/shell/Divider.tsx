import type { Signal } from "@preact/signals";
import { say } from "../core/wording";

const STEP = 2;

interface Props {
  /** The pane's share of the window's width, in per cent. */
  share: Signal<number>;
  /** The edge of the window that the pane is on. */
  edge: "left" | "right";
  least: number;
  most: number;
}

export function Divider({ share, edge, least, most }: Props) {
  const resize = (to: number) => {
    share.value = Math.min(most, Math.max(least, to));
  };
  return (
    <hr
      class="divider"
      tabIndex={0}
      aria-orientation="vertical"
      aria-label={say(`shell.resize-${edge}`)}
      aria-valuenow={Math.round(share.value)}
      aria-valuemin={least}
      aria-valuemax={most}
      onPointerDown={(event) => {
        event.preventDefault();
        event.currentTarget.setPointerCapture(event.pointerId);
      }}
      onPointerMove={({ currentTarget, pointerId, clientX }) => {
        const across = (100 * clientX) / innerWidth;
        if (currentTarget.hasPointerCapture(pointerId))
          resize(edge === "left" ? across : 100 - across);
      }}
      onKeyDown={({ key }) => {
        const step = { ArrowLeft: -STEP, ArrowRight: STEP }[key];
        if (step) resize(share.value + (edge === "left" ? step : -step));
      }}
    />
  );
}
