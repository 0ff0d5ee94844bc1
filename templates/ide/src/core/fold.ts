/** The form in which names and searches are compared: no letter case, one normal form, ё as е. */
export function fold(text: string): string {
  return text.toLowerCase().normalize("NFC").replaceAll("ё", "е");
}
