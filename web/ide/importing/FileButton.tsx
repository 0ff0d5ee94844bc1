import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";

// Those that cannot be read are offered too, so that the author is told how to save them.
const KINDS = ".docx,.odt,.fodt,.txt,.md,.fb2,.zip,.twee,.tw,.html,.htm,.doc,.rtf,.pdf";

interface Props {
  class: string;
  title?: string;
  disabled: boolean;
  onFile(file: File): void;
  children: ComponentChildren;
}

/** Asks for a manuscript, in the browser's own dialog. */
export function FileButton({ onFile, ...button }: Props) {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      <button type="button" {...button} onClick={() => picker.current?.click()} />
      <input
        ref={picker}
        type="file"
        accept={KINDS}
        hidden
        onChange={({ currentTarget }) => {
          const file = currentTarget.files?.[0];
          if (file) onFile(file);
          currentTarget.value = "";
        }}
      />
    </>
  );
}
