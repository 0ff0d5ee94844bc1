// Saves as files, in the format that `turnto play` reads and writes.

import { TurntoError } from "../runtime/errors";
import { make, set } from "./dom";

/** Far above any save, and small enough to read without freezing the page. */
const LARGEST_FILE = 32 * 2 ** 20;

export function download(bookId: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  set(make("a"), { href, download: `${bookId}.save.json` }).click();
  // Some browsers read the data only once the reader has said where to put it.
  setTimeout(() => URL.revokeObjectURL(href), 600_000);
}

function encodingOf([first, second]: Uint8Array): string {
  if (first === 0xff && second === 0xfe) return "utf-16le";
  return first === 0xfe && second === 0xff ? "utf-16be" : "utf-8";
}

export async function readSaveFile(file: File): Promise<unknown> {
  try {
    const bytes = new Uint8Array(await file.slice(0, LARGEST_FILE).arrayBuffer());
    // The decoder drops a BOM.
    return JSON.parse(new TextDecoder(encodingOf(bytes)).decode(bytes));
  } catch {
    throw new TurntoError("SaveError", { key: "player.unreadable-file", values: {} });
  }
}
