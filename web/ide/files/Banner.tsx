// Says why a file is not saved, and offers the ways out, or that it may have been misread.

import { useEffect, useState } from "preact/hooks";
import { notifyError } from "../core/notices";
import { say } from "../core/wording";
import type { SaveProblem } from "../documents/disk";
import type { Doc } from "../documents/doc";
import { close, refreshFiles } from "../documents/store";
import { ConflictDialog } from "./ConflictDialog";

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
function remedies(
  doc: Doc,
  problem: SaveProblem,
  compare: () => void,
): Record<string, () => unknown> {
  const letGo = () => close(doc).then(refreshFiles);
  switch (problem.kind) {
    case "failed":
      return { "try-again": () => doc.save() };
    case "collision":
      return { compare: () => doc.check().then(compare) };
    case "blanked":
      return {
        "put-back": () => doc.settle(problem, (mine) => mine),
        "leave-empty": () => doc.settle(problem, () => problem.theirs),
      };
    case "missing":
      return { "put-back": () => doc.putBack(null), "let-go": letGo };
    case "unreadable":
      return problem.version
        ? { "put-back": () => doc.putBack(problem.version) }
        : { "try-again": () => doc.check() };
  }
}

export function Banner({ doc }: { doc: Doc }) {
  const problem = doc.problem.value;
  const [hasLasted, setLasted] = useState(false);
  const [isComparing, setComparing] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setLasted(true), MOMENT_MS);
    return () => clearTimeout(timer);
  }, []);
  if (!problem || !(hasLasted || problem.kind === "failed" || problem.kind === "collision")) {
    return null;
  }
  const actions = {
    ...remedies(doc, problem, () => setComparing(true)),
    download: () => download(doc),
  };
  const cause = "cause" in problem ? problem.cause : "";
  return (
    <div class="trouble" data-kind={problem.kind}>
      <p role="alert">
        <strong>{say(`documents.trouble-${problem.kind}`, { path: doc.path })}</strong> {cause}{" "}
        {say(doc.journal.isSafe.value ? "documents.text-is-kept" : "documents.text-is-only-here")}
      </p>
      {Object.entries(actions).map(([key, act], index) => (
        <button
          key={key}
          type="button"
          class={index === 0 ? "button primary" : "button"}
          onClick={() => Promise.resolve(act()).catch(notifyError)}
        >
          {say(`documents.${key}`)}
        </button>
      ))}
      {isComparing && problem.kind === "collision" && (
        <ConflictDialog
          key={problem.version}
          doc={doc}
          conflict={problem}
          onClose={() => setComparing(false)}
        />
      )}
    </div>
  );
}

export function EncodingBanner({ doc }: { doc: Doc }) {
  const dismiss = () => {
    doc.encodingNote.value = undefined;
  };
  return (
    <div class="trouble" data-kind="encoding">
      <p role="status">{doc.encodingNote}</p>
      <button type="button" class="button" onClick={dismiss}>
        {say("shell.close")}
      </button>
    </div>
  );
}
