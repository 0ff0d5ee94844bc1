// What the server says of files.

export type FileState =
  | { state: "same" }
  | { state: "text"; text: string; version: string; isOurs: boolean; encodingNote?: string }
  | { state: "missing" }
  | { state: "moved"; to: string }
  | { state: "unreadable"; cause: string; version: string | null };

export type SaveAnswer =
  | { state: "stale" }
  | {
      state: "saved";
      version: string;
      /** What the file holds, if that is not quite what was sent. */
      text: string | null;
      abandonedEncoding: string | null;
      historyFailure: string | null;
    };

export type Reason =
  "first" | "writing" | "outside" | "deletion" | "replace" | "restore" | "not-chosen" | "deleted";

export interface Version {
  id: string;
  time: string;
  reason: Reason;
}

/** The disk holds another text, and only the author can say which should stay. */
export interface DiskConflict {
  kind: "collision" | "blanked";
  theirs: string;
  version: string;
}

/** Why a text cannot be saved. Only `failed` is tried again unasked. */
export type SaveProblem =
  | DiskConflict
  | { kind: "failed"; cause: string }
  | { kind: "missing" }
  | { kind: "unreadable"; cause: string; version: string | null };
