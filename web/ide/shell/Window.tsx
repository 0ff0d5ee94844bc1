// The layout: lists on the left, the text in the middle, tools on the right.

import "./shell.css";
import { computed, useSignalEffect } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { overview } from "../core/book";
import { IconButton } from "../core/IconButton";
import { openPath, showsSide, sidePane, toolPane, toolRoom } from "../core/navigation";
import { dismiss, notices } from "../core/notices";
import { preference } from "../core/preferences";
import { say } from "../core/wording";
import { EditorPane } from "../editor/EditorPane";
import { watchStart } from "../editor/start-paragraph";
import { FilesPane } from "../files/FilesPane";
import { Paragraphs } from "../lists/Paragraphs";
import { Problems } from "../lists/Problems";
import { Search } from "../lists/Search";
import { MapPane } from "../map/MapPane";
import { NamesPane } from "../names/NamesPane";
import { PlayPane } from "../play/PlayPane";
import { PrintPane } from "../print/PrintPane";
import { ReviewPane } from "../review/ReviewPane";
import { ToolsPane } from "../tools/ToolsPane";
import { Divider } from "./Divider";
import { Help } from "./Help";
import { Tabs } from "./Tabs";
import { TopBar } from "./TopBar";
import { Welcome } from "./Welcome";

const SIDE_PANES = { paragraphs: Paragraphs, files: FilesPane, search: Search };
const TOOL_PANES = {
  play: PlayPane,
  map: MapPane,
  print: PrintPane,
  names: NamesPane,
  review: ReviewPane,
  tools: ToolsPane,
};

const sideShare = preference("side-share", 19);
const toolShare = preference("tool-share", 36);
const isBlank = computed(() => overview.value.isEmpty && !openPath.value);

export function Window() {
  useEffect(watchStart, []);
  useSignalEffect(() => {
    const [first] = overview.value.stories;
    if (first && !openPath.value) openPath.value = first;
  });
  return (
    <div class="window">
      <TopBar />
      {isBlank.value ? <Welcome /> : <Panes />}
      <Help />
      <Notices />
    </div>
  );
}

function Panes() {
  const room = toolRoom.value;
  const hasSide = showsSide.value && room !== "all";
  return (
    <div class="panes">
      <nav class="side" style={{ width: `${sideShare.value}%` }} hidden={!hasSide}>
        <Tabs label={say("shell.side")} panes={SIDE_PANES} chosen={sidePane} visible={hasSide} />
      </nav>
      {hasSide && <Divider share={sideShare} edge="left" least={12} most={35} />}
      <main class="middle" hidden={room === "all"}>
        <div class="pane" id="pane-editor">
          <EditorPane />
        </div>
        <Problems />
      </main>
      {room === "beside" && <Divider share={toolShare} edge="right" least={22} most={60} />}
      <aside
        class="tool-side"
        style={{ width: room === "all" ? "100%" : `${toolShare.value}%` }}
        hidden={room === "none"}
      >
        <Tabs
          label={say("shell.tools")}
          panes={TOOL_PANES}
          chosen={toolPane}
          visible={room !== "none"}
        >
          <IconButton
            label={say("shell.fill")}
            path="M9.5 2.5h4v4M13.5 2.5 9 7M6.5 13.5h-4v-4M2.5 13.5 7 9"
            pressed={room === "all"}
            onClick={() => {
              toolRoom.value = room === "all" ? "beside" : "all";
            }}
          />
        </Tabs>
      </aside>
    </div>
  );
}

function Notices() {
  return (
    <div class="notices" role="status">
      {notices.value.map((notice) => (
        <p key={notice} class={notice.isError ? "notice failed" : "notice"}>
          <span>{notice.text}</span>
          <IconButton
            label={say("shell.close")}
            path="m4 4 8 8m0-8-8 8"
            onClick={() => dismiss(notice)}
          />
        </p>
      ))}
    </div>
  );
}
