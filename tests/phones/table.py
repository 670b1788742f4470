"""A game served on loopback, and a phone without a browser."""

import json
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from itertools import count

from companion.model.rules.script import parse_command
from companion.model.state.campaign import Campaign
from companion.phones import Allowed
from companion.phones.links import Links
from companion.phones.server import PhoneServer
from companion.phones.snapshot import Snapshot
from companion.session.dice_table import DiceTable
from companion.session.session import Session


class ServedGame:
    """Like the window, it changes the game in one thread of its own."""

    def __init__(self, campaign=None, saving=None):
        self.session = Session(campaign or Campaign(), saving)
        self.may_roll, self.may_type = True, False
        self.game, self.entries, self.dice = self.session.game, self.session.entries, DiceTable(self.session)
        self.picks = self.dice.picks
        self._thread = ThreadPoolExecutor(1)
        links = Links(self.game.campaign.id)
        self.server = PhoneServer("127.0.0.1", 0, links, self._snapshot(), self._submit)
        self.session.on_entry.append(self._publish)
        self.dice.rolls.on_change.append(self._publish)

    def _allowed(self):
        return Allowed(self.may_roll, self.may_type)

    def _snapshot(self):
        return Snapshot.of(self.dice, self._allowed())

    def _publish(self, _entry=None):
        self.server.publish(self._snapshot())

    def _submit(self, order):
        self._thread.submit(lambda: order.carry_out(self.dice, self._allowed()))

    def gm(self, do, dice=(), **fields):
        self._thread.submit(self.session.perform, parse_command({"do": do, **fields}), dice).result()

    def phone(self, hero_id):
        return Phone(self.server.host, self.server.links.token(hero_id))

    def close(self):
        self.server.stop()
        self._thread.shutdown()


class Phone:
    _requests = count()

    def __init__(self, host, token):
        self.host, self.token, self.heard = host, token, ""

    def ask(self, path, body=None, **headers):
        """The status, the headers and the text."""
        if self.token is not None:
            headers["Authorization"] = f"Bearer {self.token}"
        connection = HTTPConnection(self.host, timeout=10)
        try:
            connection.request("GET" if body is None else "POST", path, body, headers)
            reply = connection.getresponse()
            text = reply.read().decode(errors="replace")
        finally:
            connection.close()
        self.heard += text
        return reply.status, reply.headers, text

    def state(self, language=""):
        return json.loads(self.ask(f"/api/state?lang={language}")[2])

    def answer_to(self, do, **fields):
        body = json.dumps({"do": do, "request": str(next(self._requests)), **fields})
        return json.loads(self.ask("/api/command?lang=en", body)[2])

    def send(self, do, **fields):
        """The refusal's code, or None."""
        return self.answer_to(do, **fields).get("refused")
