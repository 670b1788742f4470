// Talks to the GM's laptop.

const RETRY_MS = 1000;
const POLL_MS = 26000;
const SEND_MS = 4000;
const SEND_TRIES = 4;

const token = location.hash.slice(1);
const headers = { Authorization: `Bearer ${encodeURIComponent(token)}` };
const pause = (ms) => new Promise((resume) => setTimeout(resume, ms));
let poll = null;

export const language = new URLSearchParams(location.search).get("lang") ?? "";

// A sleeping phone's request may be dead without knowing it.
document.addEventListener("visibilitychange", () => document.hidden || poll?.abort());
addEventListener("online", () => poll?.abort());
addEventListener("hashchange", () => location.reload());

async function ask(path, options, timeout, control = new AbortController()) {
  const timer = setTimeout(() => control.abort(), timeout);
  try {
    const url = `${path}lang=${encodeURIComponent(language)}`;
    const reply = await fetch(url, { headers, signal: control.signal, ...options });
    return { status: reply.status, tag: reply.headers.get("Tag"), body: reply.status === 200 && (await reply.json()) };
  } catch {
    return { status: 0 };
  } finally {
    clearTimeout(timer);
  }
}

export async function fetchWords() {
  for (;;) {
    const { body } = await ask("/words?", {}, SEND_MS);
    if (body) return body;
    await pause(RETRY_MS);
  }
}

// Calls `show` with each new state, and `report` with "offline", "badLink" or null.
export async function follow(show, report) {
  for (let seen = ""; ; ) {
    poll = new AbortController();
    const { status, tag, body } = await ask(`/api/state?seen=${seen}&`, {}, seen ? POLL_MS : SEND_MS, poll);
    if (status === 401) return report("badLink");
    if (body) {
      seen = tag;
      report(null);
      show(body);
    } else if (status !== 204) {
      // One failure is usual after sleep; only a second in a row is worth telling.
      if (!seen) {
        report("offline");
        await pause(RETRY_MS);
      }
      seen = "";
    }
  }
}

// The answer, or null. Every try carries the same request id, so the command acts once.
export async function send(command) {
  const request = crypto.getRandomValues(new Uint32Array(4)).join("-");
  for (let tries = 0; tries < SEND_TRIES; tries++) {
    const options = { method: "POST", body: JSON.stringify({ ...command, request }) };
    const { status, body } = await ask("/api/command?", options, SEND_MS);
    if (body || status === 401) return body || null;
    await pause(RETRY_MS);
  }
  return null;
}
