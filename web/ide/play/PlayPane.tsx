// Play beside the text: the real player in a frame, and the author's controls around it.

import "./play.css";
import { useSignal, useSignalEffect } from "@preact/signals";
import { useEffect, useMemo, useState } from "preact/hooks";
import { overview } from "../core/book";
import { playRequest } from "../core/navigation";
import { address, onEvent } from "../core/server";
import { isDark } from "../core/theme";
import { say } from "../core/wording";
import { Controls, Timeline } from "./Controls";
import type { FrameWindow } from "./protocol";
import { Remarks } from "./Remarks";
import { SheetEditor } from "./SheetEditor";
import { beginPlay, fetchEdition, setFrame, status } from "./state";

export function PlayPane({ visible }: { visible: boolean }) {
  const [frame, setLoaded] = useState<FrameWindow | null>(null);
  const showsSheet = useSignal(false);
  const [hasFailed, setFailed] = useState(false);
  const [attempt, setAttempt] = useState(0);
  // A new token must not load the frame again, which would lose the play.
  const source = useMemo(() => address("play-frame", { attempt }), [attempt]);
  useEffect(() => {
    if (!hasFailed) return undefined;
    // The server may have been away when the pane was first shown.
    return onEvent("connected", () => setAttempt((count) => count + 1));
  }, [hasFailed]);
  const [book, dark] = [overview.value, isDark.value];
  useEffect(() => {
    setFrame(frame);
    return () => setFrame(null);
  }, [frame]);
  useEffect(() => {
    if (visible && book.edits >= 0) void fetchEdition();
  }, [visible, book, frame]);
  useEffect(() => {
    frame?.document.documentElement.setAttribute("data-theme", dark ? "dark" : "light");
  }, [frame, dark]);
  useSignalEffect(() => {
    const request = playRequest.value;
    if (!request) return;
    playRequest.value = null;
    beginPlay((playback) =>
      "from" in request ? playback.beginAt(request.from) : playback.follow(request.walkthrough),
    );
  });
  const now = status.value;
  return (
    <div class="play">
      <Controls showsSheet={showsSheet} />
      {now && showsSheet.value && <SheetEditor status={now} />}
      <iframe
        class={now ? "play-frame" : "play-frame unready"}
        title={say("play.frame")}
        src={source}
        key={source}
        onLoad={({ currentTarget }) => {
          const loaded = currentTarget.contentDocument?.defaultView as FrameWindow | undefined;
          setFailed(!loaded?.openPlayback);
          setLoaded(loaded?.openPlayback ? loaded : null);
        }}
      />
      <Remarks />
      {now && <Timeline status={now} />}
    </div>
  );
}
