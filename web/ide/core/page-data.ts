// What the server put in the page.

interface PageData {
  bookId: string;
  /** Of the folder or file that was opened. */
  name: string;
  phrases: Record<string, Record<string, string>>;
}

export const pageData: PageData = JSON.parse(document.getElementById("start")?.textContent ?? "");
