// The same bounds as turnto/limits.py.

export const LARGEST_INTEGER = 1e15;
export const MOST_DICE = 1_000;
export const MOST_SIDES = 1_000_000;
export const MOST_STEPS = 100_000;
export const MOST_WORK = 20_000_000;
export const MOST_DETOURS = 100;
export const DEEPEST_CALL = 40;
export const LONGEST_VALUE = 100_000;
