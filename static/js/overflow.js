// Marks a table or a row of links that is wider than its place, so that the style sheet can say so.

const SCROLLERS = ".grid, .prose table, .prose pre, .switcher, .demo, .shorthand, #aim";

function mark(box) {
  box.toggleAttribute("data-too-wide", box.scrollWidth > box.clientWidth + 1);
  box.toggleAttribute("data-more-to-the-right", box.scrollWidth - box.scrollLeft > box.clientWidth + 1);
}

// In the next frame, because the mark changes the size that is being observed.
const sizes = new ResizeObserver((entries) => requestAnimationFrame(() => entries.forEach(({ target }) => mark(target))));

// Observing anew reports each size once, also for one whose content alone has changed.
function watch() {
  sizes.disconnect();
  for (const box of document.querySelectorAll(SCROLLERS)) sizes.observe(box);
}

document.addEventListener("scroll", ({ target }) => target.matches?.(SCROLLERS) && mark(target), true);
for (const type of ["htmx:afterSettle", "cards-shown"]) document.addEventListener(type, watch);
watch();
