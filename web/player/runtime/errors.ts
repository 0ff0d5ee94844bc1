// Failures, kept as a phrase's key and its values until the language is known.

/** `key` is as in Python: "errors.no-secret" is `no-secret` in each language's errors.toml. */
export interface Message {
  key: string;
  values: Record<string, string | number | Message>;
}

export function message(phrase: string, values: Message["values"] = {}): Message {
  return { key: `errors.${phrase}`, values };
}

export function render({ key, values }: Message, phrases: Record<string, string>): string {
  return (phrases[key] ?? key).replace(/\{(\w+)\}/g, (_, field: string) => {
    const value = values[field];
    return typeof value === "object" ? render(value, phrases) : String(value);
  });
}

/** Anything else that is thrown is a fault of the player's own. */
export class TurntoError extends Error {
  constructor(
    override readonly name: "MoveError" | "PlayError" | "SaveError",
    readonly reason: Message,
  ) {
    super(reason.key);
  }
}

/** Something impossible, named by its phrase in errors.toml. The machine adds the place. */
export class Fault extends Error {
  constructor(
    phrase: string,
    readonly values: Message["values"] = {},
  ) {
    super(phrase);
  }
}

/** Firefox has a class of its own for it. */
export function isStackOverflow(error: unknown): boolean {
  return error instanceof RangeError || (error instanceof Error && error.name === "InternalError");
}

/** For what a sound bundle always has. */
export function present<T>(value: T | undefined): T {
  if (value === undefined) throw new Fault("broken-code");
  return value;
}
