// The buttons above the play, and the line of its moves below.

import { type Signal, useSignal } from "@preact/signals";
import { IconButton } from "../core/IconButton";
import { currentParagraph } from "../core/navigation";
import { say } from "../core/wording";
import type { Status } from "./protocol";
import { beginPlay, status, withPlayback } from "./state";
import { Walks } from "./Walks";

export function Controls({ showsSheet }: { showsSheet: Signal<boolean> }) {
  const showsWalks = useSignal(false);
  const [here, now] = [currentParagraph.value, status.value];
  return (
    <div class="toolbar">
      <button
        type="button"
        class="button"
        onClick={() => beginPlay((playback) => playback.beginAt())}
      >
        {say("play.from-start")}
      </button>
      <button
        type="button"
        class="button"
        disabled={!here}
        title={here ? say("play.from-cursor-hint", { name: here.name }) : say("play.no-cursor")}
        onClick={() => beginPlay((playback) => playback.beginAt(here?.key))}
      >
        {say("play.from-cursor")}
      </button>
      <button
        type="button"
        class="button play-apart"
        disabled={!now}
        title={say("play.sheet-hint")}
        aria-pressed={showsSheet.value}
        onClick={() => {
          showsSheet.value = !showsSheet.value;
        }}
      >
        {say("play.sheet")}
        {now?.sheet.some(({ isGiven }) => isGiven) && (
          <span class="play-dot" role="img" aria-label={say("play.sheet-changed")} />
        )}
      </button>
      <button
        type="button"
        class="button"
        disabled={!now}
        onClick={() => {
          showsWalks.value = true;
        }}
      >
        {say("play.walks")}
      </button>
      {showsWalks.value && (
        <Walks
          onClose={() => {
            showsWalks.value = false;
          }}
        />
      )}
    </div>
  );
}

export function Timeline({ status: { made, known } }: { status: Status }) {
  const goTo = (move: number) => withPlayback((playback) => playback.goTo(move));
  const place = say("play.move", { made, known });
  return (
    <div class="toolbar play-timeline">
      <IconButton
        label={say("play.same-dice")}
        path="M3.5 3v10M12.5 3.5 6 8l6.5 4.5z"
        onClick={() => withPlayback((playback) => playback.restart(false))}
      />
      <IconButton
        label={say("play.back")}
        path="M10 3.5 5.5 8l4.5 4.5"
        disabled={!made}
        onClick={() => goTo(made - 1)}
      />
      <input
        type="range"
        aria-label={say("play.moves")}
        aria-valuetext={place}
        max={known}
        value={made}
        disabled={!known}
        onInput={({ currentTarget }) => goTo(currentTarget.valueAsNumber)}
      />
      <IconButton
        label={say("play.forward")}
        path="m6 3.5 4.5 4.5L6 12.5"
        disabled={made >= known}
        onClick={() => goTo(made + 1)}
      />
      <span class="quiet play-count">{place}</span>
      <button
        type="button"
        class="button"
        title={say("play.new-dice-hint")}
        onClick={() => withPlayback((playback) => playback.restart(true))}
      >
        {say("play.new-dice")}
      </button>
    </div>
  );
}
