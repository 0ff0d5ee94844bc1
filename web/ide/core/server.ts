// Questions to the server, and the events that it sends unasked.

import { signal } from "@preact/signals";
import { pageData } from "./page-data";
import { language, say } from "./wording";

const RETRY_MS = 1000;

/** The same for this book every time. */
export const bookId = pageData.bookId;
/** False while the server cannot be reached. */
export const connected = signal(true);

let token = new URLSearchParams(location.search).get("token") ?? "";
const listeners = new Map<string, Set<(event: never) => void>>();

export class ServerError extends Error {
  constructor(
    message: string,
    /** 0 if the server was not reached. */
    readonly status: number,
    /** The key of its phrase, such as `files.missing`. */
    readonly code = "",
  ) {
    super(message);
  }
}

export function address(path: string, query: Record<string, string | number> = {}): string {
  const fields = Object.entries({ ...query, token }).map(([key, value]) => [key, String(value)]);
  return `/${path.replace(/^\//, "")}?${new URLSearchParams(fields)}`;
}

/** Rejects with a `ServerError` in the window's language, or an `AbortError`. */
export async function call<T>(
  route: string,
  body: object = {},
  abort?: AbortSignal,
  outlivesTab = false,
): Promise<T> {
  let response: Response;
  let text: string;
  try {
    response = await fetch(`/api/${route}`, {
      method: "POST",
      headers: { "content-type": "application/json", "x-turnto-token": token },
      body: JSON.stringify({ language: language.peek(), ...body }),
      // With the page's own `no-referrer`, some browsers would send no origin either.
      referrerPolicy: "strict-origin",
      signal: abort,
      keepalive: outlivesTab,
    });
    text = await response.text();
  } catch (error) {
    throw abort?.aborted ? error : new ServerError(say("shell.unreachable"), 0);
  }
  if (!response.headers.get("content-type")?.includes("json")) {
    throw new ServerError(say("shell.unreachable"), 0);
  }
  const answer = JSON.parse(text);
  if (!response.ok) throw new ServerError(answer.error, response.status, answer.code);
  return answer;
}

/** Besides the server's own there is `connected`, sent each time the socket opens. */
export function onEvent<T>(type: string, listener: (event: T) => void): () => void {
  const all = listeners.get(type) ?? new Set();
  listeners.set(type, all.add(listener));
  return () => all.delete(listener);
}

function tell(event: { type: string }): void {
  for (const listener of [...(listeners.get(event.type) ?? [])]) listener(event as never);
}

function listen(): void {
  const socket = new WebSocket(`ws://${location.host}${address("events")}`);
  socket.onopen = () => {
    connected.value = true;
    tell({ type: "connected" });
  };
  socket.onmessage = ({ data }) => tell(JSON.parse(data));
  socket.onclose = () => {
    connected.value = false;
    setTimeout(listen, RETRY_MS);
  };
}

/** A restarted server has a new token. The tab that it opens hands that to the older tabs. */
function shareToken(): void {
  const tabs = new BroadcastChannel(`turnto.token.${bookId}`);
  tabs.onmessage = ({ data }) => {
    token = String(data);
    const here = new URL(location.href);
    here.searchParams.set("token", token);
    history.replaceState(null, "", here);
  };
  tabs.postMessage(token);
}

export function connect(): void {
  shareToken();
  listen();
}
