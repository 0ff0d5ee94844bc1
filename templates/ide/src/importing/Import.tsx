// Brings in a manuscript or a Twine story, and lists what the author should settle.

import { signal } from "@preact/signals";
import { useRef } from "preact/hooks";
import { type Place, refreshOverview } from "../core/book";
import { Dialog } from "../core/Dialog";
import { reveal } from "../core/navigation";
import { complain } from "../core/notices";
import { call } from "../core/server";
import { say } from "../core/wording";
import { base64Of } from "../documents/pictures";
import { refreshFiles } from "../documents/store";

// Those that cannot be read are offered too, so that the author is told how to save them.
const KINDS = ".docx,.odt,.fodt,.txt,.md,.fb2,.zip,.twee,.tw,.html,.htm,.doc,.rtf,.pdf";

interface Made {
  path: string;
  summary: string[];
  doubts: { text: string; place: Place }[];
}

const isBusy = signal(false);
const made = signal<Made | null>(null);

async function bringIn(file: File): Promise<void> {
  isBusy.value = true;
  try {
    made.value = await call<Made>("import", { name: file.name, data: await base64Of(file) });
    await refreshFiles();
    const path = made.peek()?.path;
    if (path) reveal({ path, line: 0, start: 0, end: 0 }, false);
    refreshOverview();
  } finally {
    isBusy.value = false;
  }
}

export function ImportButton({ label, class: kind }: { label: string; class: string }) {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      <button
        type="button"
        class={kind}
        title={say("import.kinds")}
        disabled={isBusy}
        onClick={() => picker.current?.click()}
      >
        {isBusy.value ? say("import.busy") : label}
      </button>
      <input
        ref={picker}
        type="file"
        accept={KINDS}
        hidden
        onChange={({ currentTarget }) => {
          const file = currentTarget.files?.[0];
          if (file) bringIn(file).catch(complain);
          currentTarget.value = "";
        }}
      />
    </>
  );
}

export function ImportReport() {
  if (!made.value) return null;
  const { path, summary, doubts } = made.value;
  const close = () => {
    made.value = null;
  };
  return (
    <Dialog title={say("import.done", { path })} onClose={close}>
      <p>{summary.join(" ")}</p>
      {doubts.length > 0 && <p class="quiet">{say("import.doubts")}</p>}
      <ul>
        {doubts.map(({ text, place }) => (
          <li key={place.line}>
            <button
              type="button"
              class="link"
              onClick={() => {
                close();
                reveal(place);
              }}
            >
              {text}
            </button>
          </li>
        ))}
      </ul>
      <p class="actions">
        <button type="button" class="button primary" autofocus onClick={close}>
          {say("shell.close")}
        </button>
      </p>
    </Dialog>
  );
}
