"""Filling in a page's form, as someone in a hurry would."""

from datetime import date, timedelta
from html.parser import HTMLParser

_ANYTHING = {"date": str(date.today() + timedelta(days=3)), "time": "19:00"}


class _Form(HTMLParser):
    def __init__(self, address: str) -> None:
        super().__init__()
        self.address, self.found, self.inside = address, False, False
        self.values: dict[str, list[str]] = {}
        self._select = self._textarea = ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {key: value or "" for key, value in attrs}
        name, value, kind = given.get("name", ""), given.get("value", ""), given.get("type", "")
        if tag == "form" and not self.found:
            posts_to = given.get("action", self.address) if given.get("method") == "post" else ""
            self.found = self.inside = self.address in (given.get("hx-post"), posts_to)
        elif not self.inside or "disabled" in given:
            return
        elif tag == "select":
            self._select = name
        elif tag == "option" and ("selected" in given or self._select not in self.values):
            self.values[self._select] = [value]
        elif tag == "textarea":
            self._textarea, self.values[name] = name, [""]
        elif kind == "checkbox":
            self.values.setdefault(name, []).extend([value or "on"] * ("checked" in given))
        elif name and (tag == "button" or kind == "radio"):
            if "checked" in given or name not in self.values:
                self.values[name] = [value]
        elif name and tag == "input":
            self.values[name] = [value or _ANYTHING.get(kind, "9") * ("required" in given)]

    def handle_data(self, data: str) -> None:
        if self._textarea:
            self.values[self._textarea][0] += data.removeprefix("\n")

    def handle_endtag(self, tag: str) -> None:
        self._textarea, self.inside = "", self.inside and tag != "form"


def filled_in(page: str, address: str) -> dict[str, list[str]] | None:
    """None if the page has no form that posts to this address."""
    form = _Form(address)
    form.feed(page)
    return form.values if form.found else None
