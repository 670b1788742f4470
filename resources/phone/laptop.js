// Talks to the GM's laptop.

const RETRY_MS = 700;
// The laptop answers a poll this soon even with no news, so that silence means trouble.
const HEARTBEAT_SECONDS = 2;
const SILENCE_MS = 4500;
const POLL_MS = 7000;
const SEND_MS = 3500;
// The laptop drops a command that reaches it later than this; the page waits a little longer for the answer.
const COMMAND_LIFE_MS = 5000;
const PATIENCE_MS = 7000;

const token = location.hash.slice(1);
const headers = { Authorization: `Bearer ${encodeURIComponent(token)}` };
/** @type {Map<string, Promise<string | null>>} */
const pictures = new Map();
/** @type {AbortController | null} */
let poll = null;
// The laptop's clock less the phone's. Lag only makes it smaller, and so a command's life shorter.
let clockAhead = 0;

// It tells this link from another hero's on the same phone, and is too short to act as the hero.
export const linkName = token.slice(0, 6);
/** @param {number} ms */
export const pause = (ms) => new Promise((resume) => setTimeout(resume, ms));
const language = new URLSearchParams(location.search).get("lang") ?? "";

// A sleeping phone's request may be dead without knowing it.
document.addEventListener("visibilitychange", () => document.hidden || poll?.abort());
addEventListener("online", () => poll?.abort());
addEventListener("hashchange", () => location.reload());

/**
 * @param {string} path @param {RequestInit} options @param {number} timeout
 * @returns {Promise<{status: number, tag?: string | null, body?: any}>}
 */
async function ask(path, options, timeout, control = new AbortController()) {
  const timer = setTimeout(() => control.abort(), timeout);
  try {
    const url = `${path}lang=${encodeURIComponent(language)}`;
    const reply = await fetch(url, { headers, signal: control.signal, ...options });
    clockAhead = Number(reply.headers.get("Clock")) - Date.now();
    return { status: reply.status, tag: reply.headers.get("Tag"), body: reply.status === 200 && (await reply.json()) };
  } catch {
    return { status: 0 };
  } finally {
    clearTimeout(timer);
  }
}

/** @returns {Promise<Words>} */
export async function fetchWords() {
  for (;;) {
    const { body } = await ask("/words?", {}, POLL_MS);
    if (body) return body;
    await pause(RETRY_MS);
  }
}

/** @returns {Promise<Chapter[] | undefined>} */
export const fetchRules = async () => (await ask("/api/rules?", {}, PATIENCE_MS)).body;

/** @param {string} name */
async function fetchPicture(name) {
  try {
    const reply = await fetch(`/api/picture/${name}`, { headers });
    return reply.ok ? URL.createObjectURL(await reply.blob()) : null;
  } catch {
    pictures.delete(name);
    return null;
  }
}

/** The address of a picture, or null. It is fetched, since an <img> can't send the token. @param {string} name */
export function pictureAddress(name) {
  const address = pictures.get(name) ?? fetchPicture(name);
  pictures.set(name, address);
  return address;
}

/**
 * Calls `show` with each new state, and then `report`. It never gives up.
 * @param {(state: State) => void} show @param {(problem: Problem) => void} report
 */
export async function follow(show, report) {
  let silence = 0;
  /** @param {Problem} problem */
  const hear = (problem) => {
    clearTimeout(silence);
    silence = setTimeout(() => report("offline"), SILENCE_MS);
    report(problem);
  };
  hear(null);
  for (let seen = ""; ; ) {
    poll = new AbortController();
    const { status, tag, body } = await ask(`/api/state?seen=${seen}&wait=${HEARTBEAT_SECONDS}&`, {}, POLL_MS, poll);
    if (body || status === 204) {
      if (body) show(body);
      hear(null);
      seen = tag ?? seen;
      continue;
    }
    if (status === 401) hear("badLink");
    // One failure is usual after sleep; only a second in a row is worth telling.
    else if (!seen) report("offline");
    if (!seen) await pause(RETRY_MS);
    seen = "";
  }
}

/**
 * Every try carries the same request id, so the command acts once.
 * @param {Command} command @returns {Promise<Answer | null>}
 */
export async function send(command) {
  const request = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const before = Date.now() + clockAhead + COMMAND_LIFE_MS;
  const options = { method: "POST", body: JSON.stringify({ ...command, request, before }) };
  for (const end = Date.now() + PATIENCE_MS; Date.now() < end; ) {
    const began = Date.now();
    const { status, body } = await ask("/api/command?", options, Math.min(SEND_MS, end - began));
    if (body || status === 401) return body || null;
    await pause(began + RETRY_MS - Date.now());
  }
  return null;
}
