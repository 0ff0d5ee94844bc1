// `#seed=7&dice=4,4,6` in the address makes a play repeatable.

export interface Randomness {
  seed: number;
  dice: number[];
}

/** Null if the address asks for nothing; "unreadable" if it tries to and fails. */
export function randomnessInAddress(hash: string): Randomness | "unreadable" | null {
  const fields = new URLSearchParams(hash.replace(/^#/, ""));
  if (!fields.has("seed") && !fields.has("dice")) return null;
  const seed = fields.get("seed") ?? "0";
  const dice = fields.get("dice") ?? "";
  if (!/^-?\d+$/.test(seed) || !/^(\d{1,9}(,\d{1,9})*)?$/.test(dice)) return "unreadable";
  return {
    seed: Number(BigInt.asUintN(32, BigInt(seed))),
    dice: dice ? dice.split(",").map(Number) : [],
  };
}

export function newRandomness(): Randomness {
  const [seed = 0] = crypto.getRandomValues(new Uint32Array(1));
  return { seed, dice: [] };
}
