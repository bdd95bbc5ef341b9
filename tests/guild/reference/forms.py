"""The homebrew form, filled in and sent as a browser would."""

from html.parser import HTMLParser

from guild.fifth_edition import library
from tests.support.sitting import words


class Fields(HTMLParser):
    """What a browser would send for the first form in some HTML."""

    def __init__(self, html):
        super().__init__()
        self.sent, self._open = {}, None
        self.feed(html.partition("</form>")[0])

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "input" and attrs.get("type") == "checkbox":
            self.sent |= {attrs["name"]: "on"} if "checked" in attrs else {}
        elif tag == "input":
            self.sent[attrs["name"]] = attrs.get("value", "")
        elif tag == "option" and self._open:
            if "selected" in attrs or self._open[1] not in self.sent:
                self.sent[self._open[1]] = attrs["value"]
        elif tag in ("select", "textarea"):
            self._open = tag, attrs["name"]
            self.sent |= {attrs["name"]: ""} if tag == "textarea" else {}

    def handle_data(self, data):
        if self._open and self._open[0] == "textarea":
            self.sent[self._open[1]] += data.replace("\n", "\r\n")

    def handle_endtag(self, tag):
        if tag in ("select", "textarea"):
            self._open = None


class Form:
    def __init__(self, guild, name, query):
        self.client, self.url = guild.client(name), f"{guild.base(name)}reference/write/?{query}"
        self._show(self.client.get(self.url))

    def _show(self, response):
        assert response.status_code == 200
        self.html, self.fields = response.text, Fields(response.text).sent

    @property
    def reads(self):
        return words(self.html)

    def fill(self, typed):
        """A name with no row or cell is the field's first."""
        for name, value in typed.items():
            name += "" if name in self.fields else ".0.0"
            assert name in self.fields, f"the form has no {name}"
            self.fields[name] = value
        return self

    def send(self, do):
        return self.client.post(self.url, self.fields | {"do": do})

    def press(self, do):
        assert f'value="{do}"' in self.html, f"the form has no button for {do}"
        self._show(self.send(do))
        return self

    def done(self, do="save"):
        response = self.send(do)
        assert response.status_code == 302, words(response.text)[:400]


def own(guild):
    """The guild's entries, newest first."""
    return library.homebrew_in(guild.snapshot.keepsakes)
