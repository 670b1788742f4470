"""A game served on loopback, and a phone without a browser."""

import json
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from itertools import count

from companion.model.basics.dice import Dice
from companion.model.rules.script import parse_command
from companion.model.state.campaign import Campaign
from companion.phones.links import Links
from companion.phones.server import PhoneServer
from companion.phones.site import Snapshot
from companion.session.game import Game


class ServedGame:
    """Like the window, it changes the game in one thread of its own."""

    def __init__(self, campaign=None):
        self.game, self.entries, self.may_roll = Game(campaign or Campaign()), [], True
        self._thread = ThreadPoolExecutor(1)
        links = Links(self.game.campaign.id)
        self.server = PhoneServer("127.0.0.1", 0, links, self._snapshot(), self._submit)

    def _snapshot(self):
        return Snapshot(self.game.campaign, self.entries[::-1], self.may_roll)

    def _submit(self, order):
        self._thread.submit(
            lambda: order.carry_out(self.game.campaign, self.entries[::-1], self.may_roll, self._apply)
        )

    def _apply(self, command, by=None, dice=()):
        self.entries.append(self.game.apply(command, Dice(dice), by))
        self.server.publish(self._snapshot())

    def gm(self, do, dice=(), **fields):
        self._thread.submit(self._apply, parse_command({"do": do, **fields}), None, dice).result()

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
            text = reply.read().decode()
        finally:
            connection.close()
        self.heard += text
        return reply.status, reply.headers, text

    def state(self):
        return json.loads(self.ask("/api/state")[2])

    def send(self, do, **fields):
        """The refusal's code, or None."""
        body = json.dumps({"do": do, "request": str(next(self._requests)), **fields})
        return json.loads(self.ask("/api/command", body)[2]).get("refused")
