/** Messages turns a typed apostrophe into a curly one, and a Mac may store an accent apart from its letter. */
function fold(text: string): string {
  return text
    .normalize('NFC')
    .toLowerCase()
    .replace(/[\u2018\u2019]/g, "'");
}

/** Finds where a query first occurs in a text, whatever the case; -1 if it does not. No character is a wildcard. */
export function finder(query: string): (text: string) => number {
  const wanted = fold(query);
  return (text) => fold(text).indexOf(wanted);
}

export function clipped(text: string, maxLength: number): string {
  return text.length > maxLength ? `${text.slice(0, maxLength)}…` : text;
}
