// Says why a file is not saved, and offers the ways out.

import { useEffect, useState } from "preact/hooks";
import { complain } from "../core/notices";
import { say } from "../core/wording";
import { CollisionDialog } from "./CollisionDialog";
import type { Trouble } from "./disk";
import type { Doc } from "./doc";
import { close, refreshFiles } from "./store";

/** Another editor may empty or remove a file for a moment as it saves. */
const MOMENT_MS = 1200;
const DOWNLOAD_LASTS_MS = 60_000;

function download(doc: Doc): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([doc.text.toString()]));
  link.download = doc.path.split("/").at(-1) ?? doc.path;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_LASTS_MS);
}

/** By the keys of their labels, the likeliest first. */
function remedies(doc: Doc, trouble: Trouble, compare: () => void): Record<string, () => unknown> {
  const letGo = () => close(doc).then(refreshFiles);
  switch (trouble.kind) {
    case "failed":
      return { "try-again": () => doc.save() };
    case "collision":
      return { compare: () => doc.check().then(compare) };
    case "blanked":
      return {
        "put-back": () => doc.settle(trouble, (mine) => mine),
        "leave-empty": () => doc.settle(trouble, () => trouble.theirs),
      };
    case "missing":
      return { "put-back": () => doc.putBack(null), "let-go": letGo };
    case "unreadable":
      return trouble.version
        ? { "put-back": () => doc.putBack(trouble.version) }
        : { "try-again": () => doc.check() };
  }
}

export function Banner({ doc }: { doc: Doc }) {
  const trouble = doc.trouble.value;
  const [hasLasted, setLasted] = useState(false);
  const [isComparing, setComparing] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setLasted(true), MOMENT_MS);
    return () => clearTimeout(timer);
  }, []);
  if (!trouble || !(hasLasted || trouble.kind === "failed" || trouble.kind === "collision")) {
    return null;
  }
  const actions = {
    ...remedies(doc, trouble, () => setComparing(true)),
    download: () => download(doc),
  };
  const cause = "cause" in trouble ? trouble.cause : "";
  return (
    <div class="trouble" data-kind={trouble.kind}>
      <p role="alert">
        <strong>{say(`documents.trouble-${trouble.kind}`, { path: doc.path })}</strong> {cause}{" "}
        {say(doc.journal.isSafe.value ? "documents.text-is-kept" : "documents.text-is-only-here")}
      </p>
      {Object.entries(actions).map(([key, act], index) => (
        <button
          key={key}
          type="button"
          class={index === 0 ? "button primary" : "button"}
          onClick={() => Promise.resolve(act()).catch(complain)}
        >
          {say(`documents.${key}`)}
        </button>
      ))}
      {isComparing && trouble.kind === "collision" && (
        <CollisionDialog
          key={trouble.version}
          doc={doc}
          dispute={trouble}
          onClose={() => setComparing(false)}
        />
      )}
    </div>
  );
}
