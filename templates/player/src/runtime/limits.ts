// The same bounds as turnto/limits.py.

export const LARGEST_INTEGER = 1e15;
export const MOST_STEPS = 100_000;
export const MOST_DETOURS = 100;
