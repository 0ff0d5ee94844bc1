import { redoDepth, undoDepth } from "@codemirror/commands";
import { computed } from "@preact/signals";
import { IconButton } from "../core/IconButton";
import { say } from "../core/wording";
import { ACTIONS, MENUS, perform } from "./actions";
import { jumpsBack } from "./jumps";
import { grammarOf } from "./lines";
import { Menu } from "./Menu";
import { shownPath, shownState, view } from "./view";

const canUndo = computed(() => undoDepth(shownState.value) > 0);
const canRedo = computed(() => redoDepth(shownState.value) > 0);

function Tool({ name, path, can }: { name: string; path: string; can: boolean }) {
  const action = ACTIONS.find(({ label }) => label === name);
  const press = () => {
    view.focus();
    if (action) perform(action, view);
  };
  return <IconButton label={say(`editor.${name}`)} path={path} disabled={!can} onClick={press} />;
}

export function Toolbar() {
  const path = shownPath();
  const [hasFile, isStory] = [path !== undefined, grammarOf(path ?? "") === "story"];
  return (
    <div class="toolbar tt-toolbar" role="toolbar" aria-label={say("editor.toolbar")}>
      <Menu label={say("editor.insert")} groups={MENUS.insert} disabled={!isStory} class="button" />
      {(["edit", "go", "view"] as const).map((name) => (
        <Menu key={name} label={say(`editor.${name}`)} groups={MENUS[name]} disabled={!hasFile} />
      ))}
      <span class="tt-tools">
        <Tool name="italic" path="M7 3h5M4 13h5M9.5 3l-3 10" can={isStory} />
        <Tool
          name="bold"
          path="M4.5 3H8a2.4 2.4 0 0 1 0 4.8H4.5h4.2a2.6 2.6 0 0 1 0 5.2H4.5z"
          can={isStory}
        />
        <Tool
          name="form-mechanic"
          path="M4.5 3h-2v10h2m7-10h2v10h-2M8 4.5V9m0 2.2v.3"
          can={isStory}
        />
        <Tool
          name="undo"
          path="M5.5 3 2.5 6l3 3M2.5 6H10a3.5 3.5 0 0 1 0 7H7"
          can={hasFile && canUndo.value}
        />
        <Tool
          name="redo"
          path="m10.5 3 3 3-3 3m3-3H6a3.5 3.5 0 0 0 0 7h3"
          can={hasFile && canRedo.value}
        />
        <Tool name="back" path="M7 3.5 2.5 8 7 12.5M2.5 8h11" can={jumpsBack.value.length > 0} />
        <Tool
          name="find"
          path="M7 11.5a4.5 4.5 0 1 0 0-9 4.5 4.5 0 0 0 0 9zm3.3-1.2L14 14"
          can={hasFile}
        />
      </span>
    </div>
  );
}
