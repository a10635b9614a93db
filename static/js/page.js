// Keeps the page current. When news concerns it, the page is fetched again and morphed into place, which
// leaves focus, scroll and anything marked data-keep as they were.

import { fetchText } from "./fetching.js";
import { reload } from "./reload.js";
import { holdStill } from "./scroll.js";

const RETRY_MS = 3000;

const page = document.getElementById("page");
let stale = false;
let fetching = false;

const isKept = (node) => node instanceof Element && node.hasAttribute("data-keep");

// What the server cannot know of a page.
function isOwnState(name, node) {
  if (name === "open") return node.matches("details");
  if (name === "data-editing") return node.querySelector(":scope > .editor") !== null;
  return ["data-too-wide", "data-more-to-the-right"].includes(name);
}

const callbacks = {
  beforeNodeMorphed: (node) => !isKept(node),
  beforeNodeRemoved: (node) => !isKept(node),
  beforeAttributeUpdated: (name, node) => !isOwnState(name, node),
  afterNodeAdded: (node) => node.matches?.("[data-entrance]") && node.classList.add("fresh"),
};

async function refresh() {
  stale = true;
  if (fetching) return;
  fetching = true;
  try {
    while (stale) {
      stale = false;
      const answer = await fetchText(location.href, { headers: { "HX-Request": "true" } });
      if (!answer || answer.response.status >= 500 || answer.response.status === 429) return setTimeout(refresh, RETRY_MS);
      if (!answer.response.ok || answer.response.redirected) return reload();
      show(withEarlierCards(answer.text));
    }
  } finally {
    fetching = false;
  }
}

// A long list of cards comes back as its newest page alone. Those that the reader has below it must stay.
function withEarlierCards(html) {
  const fresh = document.createElement("template");
  fresh.innerHTML = html;
  const cardIn = (list, { dataset }) => list?.querySelector(`[data-card="${dataset.card}"]`);
  for (const older of fresh.content.querySelectorAll(".cards[id] > .older")) {
    const list = older.parentElement;
    const shown = document.getElementById(list.id);
    // With more than a page of news the two do not meet, and joining them would hide the gap.
    if (!cardIn(shown, older.previousElementSibling)) continue;
    const earlier = [...shown.children].filter((each) => !cardIn(list, each));
    older.replaceWith(...earlier.map((each) => each.cloneNode(true)));
  }
  return fresh.innerHTML;
}

function show(html) {
  const entering = [...page.querySelectorAll("[data-entrance].fresh")];
  const focusedLink = document.activeElement.closest("#page [hx-get]")?.getAttribute("hx-get");
  const landmarks = scrollY ? ["form :focus", "[data-repeats]:hover", "#page [id], #feed > *"] : [];
  holdStill(
    document.scrollingElement,
    landmarks.flatMap((selector) => [...document.querySelectorAll(selector)]),
    () => Idiomorph.morph(page, html, { morphStyle: "innerHTML", callbacks }),
  );
  // Morphing resets classes, which would cut an entrance short.
  for (const element of entering) element.classList.add("fresh");
  // It can also replace a link, and drop the focus with it.
  if (focusedLink) page.querySelector(`[hx-get="${focusedLink}"]`)?.focus({ preventScroll: true });
  htmx.process(page);
  document.dispatchEvent(new Event("cards-shown"));
}

document.addEventListener("news", ({ detail: { topics, html } }) => {
  // A part that comes and goes, such as a retainer, names its own topics.
  const watched = [page, ...page.querySelectorAll("[data-watch]")].flatMap((each) => each.dataset.watch.split(" "));
  if (topics.some((topic) => watched.includes(topic)) || (html && watched.includes("cards"))) refresh();
});

// With the feed down, a person should still see their own change.
document.addEventListener("saved", () => {
  if (document.getElementById("connection").dataset.state !== "live") refresh();
});
