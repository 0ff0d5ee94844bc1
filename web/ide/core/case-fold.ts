/** The form in which names and searches are compared: no letter case, one normal form, ё as е. */
export function fold(text: string): string {
  return text.toLowerCase().normalize("NFC").replaceAll("ё", "е");
}

/** For finding a name as a writer typed it into a form, where its spaces became underscores. */
export function foldLoosely(text: string): string {
  return fold(text).replaceAll("_", " ");
}
