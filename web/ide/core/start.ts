// What the server put in the page.

interface Start {
  bookId: string;
  /** Of the folder or file that was opened. */
  name: string;
  phrases: Record<string, Record<string, string>>;
}

export const start: Start = JSON.parse(document.getElementById("start")?.textContent ?? "");
