// What is typed into any form outlives a visit to another page, and is there when the form next appears.
// The draft keeps the fingerprints that it began from, so it still cannot overwrite someone else's edit.
// A log saves itself, so its draft is only what autosave.js has not yet heard to be saved.

const FORMS = "form[method=post]";
const TYPED = "textarea, select, input:not([type=hidden], [type=password], [type=file])";
const FINGERPRINTS = "[name=seen], [name^=seen_], [data-drafted]";

// Only inside a campaign. It says whose drafts these are, as a tab can change hands.
const reminders = document.getElementById("drafts");
const prefix = `draft:${reminders?.dataset.seat ?? ""}:`;
const met = new WeakSet();

// An editor's id is new each time. Any other tells apart two forms with one address.
const keyFor = (address, id = "") => `${prefix}${address}#${id}`;
const keyOf = (form) =>
  keyFor(form.getAttribute("action") ?? location.pathname, form.matches(".editor") ? "" : form.id);
const draftAt = (key) => JSON.parse(sessionStorage.getItem(key));
const fieldsOf = (form) => [...form.querySelectorAll(`:is(${TYPED}, ${FINGERPRINTS})[name]:enabled:not([readonly])`)];
const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

function keep(form) {
  const given = new FormData(form);
  const values = Object.fromEntries(fieldsOf(form).map(({ name }) => [name, given.getAll(name)]));
  const isWholePage = form.closest("main") && !form.closest(".slot");
  const page = isWholePage && { href: location.href, textContent: document.querySelector("h1")?.textContent };
  sessionStorage.setItem(keyOf(form), JSON.stringify({ values, page, about: form.dataset.about }));
}

function forget({ target }) {
  const form = target.closest(FORMS);
  if (form) sessionStorage.removeItem(keyOf(form));
}

function fill(field, values) {
  if (field.matches("[type=checkbox], [type=radio]")) field.checked = values.includes(field.value);
  else if (field.matches("select")) for (const each of field.options) each.selected = values.includes(each.value);
  else field.value = values.shift() ?? field.value;
}

function refill(form) {
  const draft = draftAt(keyOf(form));
  const fields = fieldsOf(form).filter(({ name }) => draft?.values[name]);
  const first = fields.find((field) => field.matches(TYPED));
  if (!first) return;
  for (const field of fields) fill(field, draft.values[field.name]);
  if (form.matches("[data-autosaves]")) return form.dispatchEvent(new Event("draft-restored", { bubbles: true }));
  // For previews, and for fields that depend on others.
  for (const type of ["input", "change"]) form.dispatchEvent(new Event(type, { bubbles: true }));
  if (form.id !== "composer") explain(form, first);
}

function explain(form, firstField) {
  const note = element("p", { className: "notice draft", id: `${form.id}-draft` });
  if (form.querySelector("[data-cancel]")) note.append("This is your unsaved draft. Cancel discards it.");
  else note.append("This is your unsaved draft.", discardButton(keyOf(form), () => location.replace(location.href.split("#")[0])));
  const holder = [...form.children].find((each) => each.matches(".stack") && each.contains(firstField)) ?? form;
  [...holder.children].find((each) => each.contains(firstField)).before(note);
  firstField.setAttribute("aria-describedby", note.id);
}

function discardButton(key, then) {
  const button = element("button", { type: "button", className: "quiet", textContent: "Discard" });
  button.addEventListener("click", () => {
    sessionStorage.removeItem(key);
    then();
  });
  return button;
}

// A form that the server has sent back already holds what was typed, and may have newer fingerprints.
function meet(root, { sentBack = false } = {}) {
  for (const form of root.matches(FORMS) ? [root] : root.querySelectorAll(FORMS)) {
    if (met.has(form)) continue;
    met.add(form);
    // One address may ask about one thing after another, and answers about the last would be wrong.
    if (draftAt(keyOf(form))?.about !== form.dataset.about) forget({ target: form });
    if (draftAt(keyOf(form)) ? sentBack : form.querySelector(".error")) keep(form);
    else refill(form);
  }
}

// So that a draft is never mistaken for lost, or for saved: its editor reopens, or other pages lead back to it.
function pointToDrafts() {
  for (const link of document.querySelectorAll(".slot a[hx-get]")) {
    if (draftAt(keyFor(link.getAttribute("hx-get")))) link.click();
  }
  const here = [...document.querySelectorAll(FORMS)].map(keyOf);
  for (const key of Object.keys(sessionStorage)) {
    const page = key.startsWith(prefix) && !here.includes(key) && draftAt(key).page;
    if (!page) continue;
    const [note, words] = [element("p", { className: "notice draft" }), element("span")];
    words.append("Not saved yet: ", element("a", page));
    note.append(words, discardButton(key, () => note.remove()));
    reminders.append(note);
  }
}

document.addEventListener("input", ({ target }) => target.matches(TYPED) && target.form?.matches(FORMS) && keep(target.form));
document.addEventListener("htmx:afterSettle", ({ target, detail }) => meet(target, { sentBack: detail.requestConfig.verb === "post" }));

for (const type of ["saved", "autosaved"]) document.addEventListener(type, forget);
document.addEventListener("htmx:beforeOnLoad", (event) => event.detail.xhr.getResponseHeader("HX-Redirect") && forget(event));
document.addEventListener("click", (event) => event.target.closest("[data-cancel]") && forget(event), true);
// On the window, so that htmx has claimed the forms that it sends.
addEventListener("submit", (event) => event.defaultPrevented || forget(event));

// Escape cancels a dialog, but is too easily pressed to cost a long text.
document.getElementById("dialog")?.addEventListener("cancel", ({ target }) => {
  const form = target.querySelector(FORMS);
  if (form && !form.querySelector("textarea")) forget({ target: form });
});

// On the window, so that htmx is ready.
addEventListener("DOMContentLoaded", () => {
  meet(document.body);
  if (reminders) pointToDrafts();
});
