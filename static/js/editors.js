// Forms that open in place, or in the dialog, and close again.

const FIELDS = "input:not([type=hidden]), textarea, select";

const dialog = document.getElementById("dialog");
const openers = new WeakMap();

// With a mouse there is a keyboard too, and none that would rise over the form.
function open(form) {
  dialog.showModal();
  if (matchMedia("(pointer: fine)").matches) form.querySelector(FIELDS)?.focus({ preventScroll: true });
}

function close(editor) {
  if (!editor.isConnected) return;
  if (dialog.contains(editor)) return dialog.close();
  const slot = editor.closest(".slot");
  if (!slot) return location.assign(document.getElementById("feed").dataset.home);
  editor.remove();
  slot.removeAttribute("data-editing");
  // Found by its address, as a refresh may have put a new link in the place of the one that was pressed.
  slot.querySelector(`[hx-get="${openers.get(slot)}"]`)?.focus({ preventScroll: true });
}

function today() {
  const now = new Date();
  return new Date(now - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

document.addEventListener("htmx:beforeRequest", ({ detail: { elt, target } }) => {
  if (target.matches(".slot")) openers.set(target, elt.getAttribute("hx-get"));
});

document.addEventListener("htmx:load", ({ target: form }) => {
  if (!form.matches("form")) return;
  if (form.matches(".slot > .editor")) form.parentElement.setAttribute("data-editing", "");
  for (const input of form.querySelectorAll("[data-today]")) input.value = today();
  if (form.parentElement === dialog && !dialog.open) return open(form);
  const first = form.matches(".editor") && form.querySelector(FIELDS);
  (form.querySelector("[aria-invalid=true]") || first || null)?.focus();
});

document.addEventListener("click", ({ target }) => {
  if (target.closest(".editor [data-cancel]")) close(target.closest(".editor"));
});

document.addEventListener("saved", ({ target }) => {
  const editor = target.closest(".editor");
  // Later, so that htmx finishes with the form while it is still on the page.
  if (editor) setTimeout(close, 0, editor);
});

dialog.addEventListener("close", () => dialog.open || dialog.replaceChildren());
