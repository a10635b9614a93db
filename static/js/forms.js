// Small helps for any form.

const on = (type, selector, handle) =>
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) handle(element, event);
  });

function fill(input, value) {
  input.value = value;
  input.dispatchEvent(new Event("input", { bubbles: true }));
}

on("click", "[data-step]", (button) => {
  const input = button.parentElement.querySelector("input");
  const now = parseFloat(input.value.replace(/[−–]/, "-").replace(",", ".")) || 0;
  fill(input, Number((now + Number(button.dataset.step)).toFixed(2)));
});

// Two may share a name, so the form also says which was picked.
function pick(form, key) {
  form.elements.picked.value = key;
  for (const chip of form.querySelectorAll("[data-picks]")) chip.setAttribute("aria-pressed", chip.dataset.picks === key);
}

on("click", "[data-fills]", ({ form, dataset, value }) => {
  fill(form.elements[dataset.fills], value);
  if (dataset.picks) pick(form, dataset.picks);
});

on("input", "[name=subject]", ({ form }) => form.elements.picked && pick(form, ""));

on("click", "[data-ticks]", ({ form, dataset, value }) => {
  for (const box of form.querySelectorAll(`[name="${dataset.ticks}"]`)) box.checked = value === "all";
});

on("click", "[data-copy]", (button) => {
  button.previousElementSibling.select();
  // navigator.clipboard needs HTTPS, which a LAN address lacks.
  if (!document.execCommand("copy")) return;
  button.textContent = "Copied";
  setTimeout(() => (button.textContent = "Copy"), 2000);
});

// A plain form has no idempotency key, so a double tap must not send it twice.
const RESUBMIT_AFTER_MS = 4000;
const submitted = new WeakMap();

on("submit", "form:not([hx-post])", (form, event) => {
  const tooSoon = Date.now() - (submitted.get(form) ?? 0) < RESUBMIT_AFTER_MS;
  if (tooSoon || (form.dataset.confirm && !confirm(form.dataset.confirm))) event.preventDefault();
  else submitted.set(form, Date.now());
});

on("click", "[data-prints]", () => print());

// A field that only some classes need. House rules decide which, so a style sheet cannot know.
function showWhatTheClassNeeds() {
  for (const part of document.querySelectorAll("[data-only-for]")) {
    part.hidden = !part.dataset.onlyFor.split("/").includes(part.closest("form").elements.class.value);
  }
}

for (const type of ["change", "htmx:load"]) document.addEventListener(type, showWhatTheClassNeeds);
showWhatTheClassNeeds();
