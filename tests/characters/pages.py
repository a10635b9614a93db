"""Reading a page and filling in its form, as a browser does."""

import re
from html import unescape
from html.parser import HTMLParser


def text(response):
    html = response if isinstance(response, str) else response.text
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", html)).split())


def main_part(person, route, *args):
    """A page without the feed beside it."""
    response = person.client.get(person.url(route, *args), headers={"HX-Request": "true"})
    assert response.status_code == 200
    return response


def read(person, route, *args):
    return text(main_part(person, route, *args))


class _Controls(HTMLParser):
    def __init__(self):
        super().__init__()
        self.values, self.open = {}, None

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if (
            tag == "input"
            and "name" in attrs
            and (attrs.get("type") not in ("radio", "checkbox") or "checked" in attrs)
        ):
            self.values[attrs["name"]] = attrs.get("value", "on" if "checked" in attrs else "")
        elif tag in ("select", "textarea") and "name" in attrs:
            self.open = (tag, attrs["name"])
        elif tag == "option" and self.open and ("selected" in attrs or self.open[1] not in self.values):
            self.values[self.open[1]] = attrs["value"]

    def handle_data(self, data):
        if self.open and self.open[0] == "textarea":
            self.values[self.open[1]] = data.removeprefix("\n")

    def handle_endtag(self, tag):
        if tag in ("select", "textarea"):
            self.open = None


def values_in(response):
    """What a browser would send if nothing were touched."""
    controls = _Controls()
    controls.feed(response if isinstance(response, str) else response.text)
    return controls.values


def errors_in(response):
    """The message beside each field. One that belongs to no field is under None."""
    assert response.status_code == 422
    found = re.findall(r'<p class="error"(?: id="form-\w+-(\w+)_error")?[^>]*>(.*?)</p>', response.text, re.S)
    return {field or None: text(message) for field, message in found}


class OpenForm:
    """A form that someone has opened, and may save much later."""

    def __init__(self, person, route, *args):
        self.person, self.address = person, (route, *args)
        self.values = values_in(main_part(person, route, *args))

    def send(self, key=None, **typed):
        response = self.person.post(*self.address, data=self.values | typed, key=key)
        if response.status_code == 422:
            self.values = values_in(response)
        return response

    def save(self, **typed):
        accepted(self.send(**typed))


def accepted(response):
    assert response.status_code == 204 or "HX-Redirect" in response.headers, text(response)
    return response


def refusal(response, status=409):
    assert response.status_code == status, text(response)
    return response.text


def fresh(row):
    return type(row).objects.get(pk=row.pk)
