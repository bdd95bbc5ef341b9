"""A browser with no seat, at the join page."""

from django.test import Client

from games.table.commit.applying import seat_of
from games.table.views.identity import SEAT_COOKIE
from tests.support.sitting import words


def join(table, name, client=None, **form):
    path = f"/j/{table.snapshot.table.code}"
    return (client or Client()).post(path, {"name": name, **form}, follow=True)


class Asker:
    """It has asked to be let in under a name or, with none, as the shared screen."""

    def __init__(self, table, name="", address="192.0.2.1"):
        self.table, self.client = table, Client(REMOTE_ADDR=address)
        if name:
            page = join(table, name, self.client, claim="1")
        else:
            page = self.client.post("/tv", {"code": table.snapshot.table.code}, follow=True)
        self.path = page.request["PATH_INFO"]
        assert self.path.startswith("/claim/")
        claim = table.snapshot.table.claims[-1]
        self.number, self.word = claim.number, claim.word.upper()

    def poll(self):
        return self.client.get(self.path, follow=True)

    def reads(self):
        return words(self.poll().text)

    @property
    def seat(self):
        """The seat that it holds, having looked again."""
        self.poll()
        cookie = self.client.cookies.get(SEAT_COOKIE + self.table.snapshot.table.slug)
        return seat_of(self.table.snapshot, cookie.value) if cookie else None

    def answer(self, sender, allow=True, **envelope):
        self.table.tap(sender, "table.answer_claim", claim=self.number, allow=allow, **envelope)

    def refused(self, sender, allow=True):
        return self.table.refused(sender, "table.answer_claim", claim=self.number, allow=allow)
