// Saves a log while it is typed, and never touches its text. Each save names its editor and a rising
// revision, so the server can make sense of saves that are repeated, overtaken or never answered.

import { say } from "./announcer.js";
import { fetchText } from "./fetching.js";

const PAUSE_MS = 1000;
const RETRY_MS = 3000;
const KEEPALIVE_BYTES = 60_000; // Browsers refuse to send more than 64 KiB on behalf of a closing page.

const timers = new WeakMap();
const unsaved = new WeakSet();

function show(form, words) {
  const status = form.querySelector("[data-status]");
  const trouble = words.startsWith("Not saved");
  // Only trouble is read out: "Saved" at every pause would talk over the typing.
  if (trouble && status.textContent !== words) say(words);
  status.textContent = words;
  form.querySelector("[data-cancel]").hidden = !trouble;
}

function saveIn(delay, form) {
  clearTimeout(timers.get(form));
  timers.set(form, setTimeout(save, delay, form));
}

async function save(form) {
  clearTimeout(timers.get(form));
  if (!form.isConnected || !unsaved.has(form)) return;
  const revision = form.elements.revision.value;
  const { saved, retry, why } = await send(form);
  // Typing has gone on, or another try has got through, so this answer is out of date.
  if (!form.isConnected || !unsaved.has(form) || form.elements.revision.value !== revision) return;
  show(form, saved ? "Saved" : `Not saved: ${why}`);
  if (retry) saveIn(RETRY_MS, form);
  if (!saved) return;
  unsaved.delete(form);
  for (const error of form.querySelectorAll(".error")) error.remove();
  form.querySelector("[aria-invalid]")?.removeAttribute("aria-invalid");
  form.dispatchEvent(new Event("autosaved", { bubbles: true }));
}

async function send(form) {
  const body = new URLSearchParams(new FormData(form));
  const keepalive = String(body).length < KEEPALIVE_BYTES;
  const answer = await fetchText(form.action, { method: "POST", body, headers: { "HX-Request": "true" }, keepalive });
  if (!answer) return { retry: true, why: "no connection, will retry" };
  const { status } = answer.response;
  if (status === 204) return { saved: true };
  if (status === 429) return { retry: true, why: "too many changes at once, will retry" };
  if (status >= 500) return { retry: true, why: "the server had trouble, will retry" };
  return { why: explain(answer) };
}

function explain({ response, text }) {
  if (response.headers.get("Content-Type")?.startsWith("text/plain")) return text;
  if (response.status === 404) return "the session is gone, or you are signed out.";
  if (response.status !== 422) return "that was too large, or made no sense to the server.";
  const reply = new DOMParser().parseFromString(text, "text/html");
  if (reply.querySelector("[name=held]").value) return "someone else changed this log. Press Done to see theirs.";
  return reply.querySelector(".error").textContent;
}

function awaitPause(form) {
  if (form.elements.held.value) {
    form.querySelector(".primary").textContent = "Save";
    return show(form, "Not saved: Save replaces someone else’s edit.");
  }
  unsaved.add(form);
  // Trouble stays in view until a save has got through.
  if (form.querySelector("[data-cancel]").hidden) show(form, "Saving…");
  saveIn(PAUSE_MS, form);
}

function typed({ target }) {
  if (!target.matches("[data-autosaves] textarea")) return;
  const { editor, revision } = target.form.elements;
  editor.value ||= crypto.getRandomValues(new Uint32Array(4)).join("-");
  // By the clock, so that a duplicated tab, which inherits the draft, does not count the same numbers.
  revision.value = Math.max(Number(revision.value) + 1, Date.now());
  awaitPause(target.form);
}

const saveAll = () => document.querySelectorAll("[data-autosaves]").forEach(save);

// In the capture phase, so that the draft is kept with its new revision.
document.addEventListener("input", typed, true);
document.addEventListener("draft-restored", ({ target }) => awaitPause(target));
document.addEventListener("visibilitychange", () => document.hidden && saveAll());
addEventListener("pagehide", saveAll);
addEventListener("online", saveAll);
