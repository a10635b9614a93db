// Text that runs into other text, out of its button, or out of sight with nothing to say so.
async () => {
  const FLOATING = ".tabs, #connection, .purse-bar, .workbench > .actions";
  const UNSEEN = ".visually-hidden, option, textarea, .die, .brand";
  for (const each of document.querySelectorAll("details:not(#view-as)")) each.open = true;
  for (let frames = 0; frames < 3; frames++) await new Promise(requestAnimationFrame);

  const scrollerOf = (element) =>
    element && (getComputedStyle(element).overflowX === "visible" ? scrollerOf(element.parentElement) : element);
  const runsOutOf = (line, element) => line.right > element.getBoundingClientRect().right + 1.5;
  const shared = (a, b, from, to) => Math.min(a[to], b[to]) - Math.max(a[from], b[from]);

  const [faults, lines] = [new Set(), []];
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const [text, parent] = [texts.currentNode, texts.currentNode.parentElement];
    const words = text.data.trim();
    if (!words || !parent.checkVisibility({ opacityProperty: true }) || parent.closest(`${FLOATING}, ${UNSEEN}`)) continue;
    const range = new Range();
    range.selectNodeContents(text);
    const [scroller, box] = [scrollerOf(parent), parent.closest("button, .button, .figure")];
    for (const line of range.getClientRects()) {
      if (scroller && runsOutOf(line, scroller) && !scroller.matches("[data-more-to-the-right]")) faults.add(`“${words}” is cut off`);
      if (box && runsOutOf(line, box)) faults.add(`“${words}” runs out of its box`);
      for (const other of lines) {
        const meets = shared(line, other.line, "left", "right") > 1.5 && shared(line, other.line, "top", "bottom") > line.height / 2;
        if (meets && other.text !== text && other.scroller === scroller) faults.add(`“${words}” overlaps “${other.words}”`);
      }
      lines.push({ line, text, words, scroller });
    }
  }
  const { scrollWidth, clientWidth } = document.documentElement;
  if (scrollWidth > clientWidth) faults.add("The page scrolls sideways");
  return [...faults];
}
