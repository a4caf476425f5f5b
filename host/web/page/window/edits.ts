// An on-screen keyboard sends no keys. It edits an element's text, and this tells how.

/** Pressing Backspace so often, and then typing the text. */
export interface TextEdit {
  deleted: number;
  typed: string;
}

/** A text field's Backspace deletes a letter with its accents, or a whole emoji. */
function graphemesOf(text: string) {
  if (!Intl.Segmenter) return [...text];
  return Array.from(new Intl.Segmenter().segment(text), ({ segment }) => segment);
}

/** What turns one text into another, with the caret at the end. */
export function editBetween(before: string, after: string): TextEdit {
  if (after.startsWith(before)) return { deleted: 0, typed: after.slice(before.length) };
  const [old, now] = [graphemesOf(before), graphemesOf(after)];
  const same = old.findIndex((grapheme, index) => grapheme !== now[index]);
  return { deleted: old.length - same, typed: now.slice(same).join("") };
}
