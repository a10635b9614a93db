"""A player's phone: Chromium with its CPU slowed four times, against the real server."""

import sys
from itertools import cycle
from statistics import median
from typing import Any

import httpx
from playwright.sync_api import Browser, Page, sync_playwright

from tools.benchmarks import stack
from tools.benchmarks.players import CSRF
from tools.benchmarks.stack import Seat
from tools.programs import find_programs

ROLLS, SAMPLE, TAPS = 2000, 100, 10
WATCH = """
window.shifts = 0;
new PerformanceObserver((list) => {
  for (const { value, sources } of list.getEntries()) {
    // The feed's own cards make room for a new one.
    if (sources.some(({ node }) => !(node?.parentElement ?? node)?.closest?.("#feed"))) shifts += value;
  }
}).observe({ type: "layout-shift" });

window.cards = [];
let arrived;
addEventListener("news", () => (arrived = performance.now()), true);
addEventListener("load", () => document.addEventListener("news", () => {
  document.body.offsetHeight;
  cards.push(performance.now() - arrived);
}));

window.taps = [];
addEventListener("click", ({ target, timeStamp }) => {
  const button = target.closest("button");
  let sent = false;
  button.addEventListener("htmx:beforeSend", () => (sent = button.matches(".htmx-request")), { once: true });
  requestAnimationFrame(() => taps.push({ shown: sent, after: performance.now() - timeStamp }));
}, true);
"""


def visit(page: Page, address: str, sizes: list[float]) -> str:
    sizes.clear()
    page.goto(address, wait_until="networkidle")
    page.wait_for_selector("#connection[data-state=live]", state="attached")
    fetched = [size for size in sizes if size]
    return f"{sum(fetched) / 1000:.0f} KB in {len(fetched)} replies"


def tap(page: Page) -> str:
    for _ in range(TAPS):
        page.locator("#skill-open_locks > button").dispatch_event("click")
        page.wait_for_timeout(1000)
    taps = page.evaluate("taps")
    shown, after = sum(each["shown"] for each in taps), median(each["after"] for each in taps)
    return f"{shown} of {len(taps)} marked by the next frame, which began after {after:.0f} ms"


def roll_before(pages: list[Page], url: str, rollers: list[Seat], rolls: int) -> list[float]:
    """Gives the time that each page took over a card, towards the end."""
    for page in pages:
        page.evaluate("cards.length = 0")
    with httpx.Client(base_url=url, trust_env=False) as http:
        for number, roller in zip(range(1, rolls + 1), cycle(rollers)):
            cookies = f"tenfoot_session={roller['session']}; tenfoot_csrf={CSRF}"
            headers = {"Cookie": cookies, "X-CSRFToken": CSRF, "HX-Request": "true"}
            http.post(roller["roll"], headers=headers).raise_for_status()
            while number % 10 == 0 and min(page.evaluate("cards.length") for page in pages) < number:
                pages[0].wait_for_timeout(10)
    return [median(page.evaluate("cards")[-SAMPLE:]) for page in pages]


def phone(browser: Browser, url: str, player: Seat, sizes: list[Any]) -> Page:
    context = browser.new_context(viewport={"width": 360, "height": 640}, is_mobile=True, has_touch=True)
    context.add_cookies([{"name": "tenfoot_session", "value": player["session"], "url": url}])
    context.add_init_script(WATCH)
    page = context.new_page()
    devtools = context.new_cdp_session(page)
    devtools.send("Network.enable")
    devtools.on("Network.loadingFinished", lambda reply: sizes.append(reply["encodedDataLength"]))
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    return page


def main() -> None:
    chromium = find_programs().chromium or sys.exit("This needs Chromium: `apt install chromium`.")
    with stack.services() as environment, sync_playwright() as playwright:
        tenfoot = stack.tenfoot(environment, 1)
        _, player, *others = tenfoot.tables[0]
        with tenfoot.serving() as server:
            quiet = ["--disable-background-networking", "--disable-component-update"]
            browser = playwright.chromium.launch(executable_path=chromium, args=quiet)
            address, sizes = server.url + player["socket"].removesuffix("live"), list[Any]()
            page = phone(browser, server.url, player, sizes)
            print("First visit:", visit(page, address, sizes))
            page.wait_for_timeout(61_000)  # A file with no hash in its name is cached for a minute.
            print("Next visit:", visit(page, address, sizes))
            print("Taps:", tap(page))
            page.evaluate("shifts = 0")
            roll_before([page], server.url, others, ROLLS)
            print(f"Layout shift outside the feed, over {ROLLS:,} rolls: {page.evaluate('shifts'):.3f}")
            # Side by side, so that a slow spell of the machine falls on both.
            fresh = phone(browser, server.url, player, sizes)
            visit(fresh, address, sizes)
            old, new = roll_before([page, fresh], server.url, others, 2 * SAMPLE)
            print(f"A card then takes {old:.1f} ms on that page, and {new:.1f} ms on a newly opened one")
            browser.close()


if __name__ == "__main__":
    main()
