import { signal } from "@preact/signals";

export const showsHelp = signal(false);
