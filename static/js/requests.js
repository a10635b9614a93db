// What every change sends, and what a person is told when it fails.

import "./counters.js";
import "./taps.js";

const DOUBLE_TAP_MS = 700;
const RETRY_MS = 60_000;
const TOAST_MS = 8000;
// Too fast, no database, or a full disk. An earlier try may have landed, and the feed may be unable to say.
const NOT_NOW = [429, 503, 507];

const csrfToken = document.querySelector("meta[name=csrf-token]").content;
const toast = document.getElementById("toast");
const attempts = new WeakMap();
let toastTimer, toastShownAt;

// crypto.randomUUID needs HTTPS, which a LAN address lacks.
const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
const isChange = ({ verb, elt }) => verb === "post" && !elt.matches("[data-reads]");

function hideToast() {
  toast.hidePopover?.();
  toast.hidden = true;
}

function showToast(message) {
  hideToast();
  toast.textContent = message;
  toast.hidden = false;
  toast.showPopover?.(); // So that it shows above an open dialog.
  toastShownAt = performance.now();
  clearTimeout(toastTimer);
  toastTimer = setTimeout(hideToast, TOAST_MS);
}

toast.addEventListener("click", hideToast);

// The same request from the same control keeps its key until the server has answered, and for a moment
// more. A retry or a double tap is then a repeat, and the server makes the change once.
document.addEventListener("htmx:configRequest", ({ detail }) => {
  detail.headers["X-CSRFToken"] = csrfToken;
  if (!isChange(detail)) return;
  const request = `${detail.path}?${new URLSearchParams(detail.formData)}`;
  let attempt = attempts.get(detail.elt);
  if (attempt?.request !== request || Date.now() >= attempt.expires) {
    attempt = { request, key: newKey() };
    attempts.set(detail.elt, attempt);
  }
  attempt.expires = Infinity;
  detail.headers["Idempotency-Key"] = attempt.key;
});

function answered({ xhr, requestConfig }) {
  const { elt } = requestConfig;
  if (xhr.status >= 400 && xhr.status !== 422) showToast(explain(xhr));
  if (!isChange(requestConfig) || NOT_NOW.includes(xhr.status)) return;
  if (xhr.status >= 500) return awaitRetry(elt);
  // Counted from the first answer. If each repeat began it again, steady tapping would never count twice.
  const attempt = attempts.get(elt);
  attempt.expires = (attempt.answeredAt ??= Date.now()) + DOUBLE_TAP_MS;
  if (xhr.status === 204) {
    // A tap that was already waiting says nothing about the one that failed.
    if (requestConfig.triggeringEvent?.timeStamp > toastShownAt) hideToast();
    elt.dispatchEvent(new Event("saved", { bubbles: true }));
  }
}

// Once the feed has had time to show whether it landed, the next tap is a new change, and no retry.
function awaitRetry(control) {
  const attempt = attempts.get(control);
  const startCounting = () => (attempt.expires = Math.min(attempt.expires, Date.now() + RETRY_MS));
  if (attempt) document.addEventListener("caught-up", startCounting, { once: true });
}

function explain(xhr) {
  if (xhr.getResponseHeader("Content-Type")?.startsWith("text/plain")) return xhr.responseText;
  if (xhr.status === 404) return "That is no longer there, or you are signed out. Reload the page.";
  if (xhr.status < 500) return "That was too large, or made no sense to the server.";
  return "The server had trouble with that. Try again: it will count only once.";
}

function unanswered({ elt }) {
  showToast("No connection, so that may not have arrived. Tap it again: it will count only once.");
  awaitRetry(elt);
}

const ENDINGS = { "htmx:beforeOnLoad": answered, "htmx:sendError": unanswered, "htmx:timeout": unanswered };
const ended = ({ type, target, currentTarget, detail }) => target === currentTarget && ENDINGS[type](detail);

// htmx tells only the control, and news may have taken that off the page by then, so that nothing bubbles.
document.addEventListener("htmx:beforeSend", ({ target }) => {
  for (const type in ENDINGS) target.addEventListener(type, ended);
});
