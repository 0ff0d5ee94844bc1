// The questions that come before a new game: which book, and who rolls.

import type { GameOptions } from "../runtime/game";
import type { Story } from "../runtime/state";

export interface Question {
  /** Its phrase in player.toml. */
  about: "which-book" | "who-rolls";
  /** Each has a book's `title` or a `phrase`, and leads to these options. */
  answers: { title?: string; phrase?: string; options: GameOptions }[];
}

/** Null once the options leave nothing open. */
export function nextQuestion({ bundle, waysIn }: Story, given: GameOptions): Question | null {
  if (given.book === undefined && waysIn.length > 1) {
    const answers = waysIn.map(({ id, title }) => ({ title, options: { ...given, book: id } }));
    return { about: "which-book", answers };
  }
  if (given.realDice === undefined && bundle.askWhoRolls) {
    const answers = [
      { phrase: "rolls-real", options: { ...given, realDice: true } },
      { phrase: "rolls-program", options: { ...given, realDice: false } },
    ];
    return { about: "who-rolls", answers };
  }
  return null;
}
