"""The web application: the page's files, a long poll for the state, and commands.

The token travels in the link's fragment and then in a header, so it is in no URL that a server sees.
"""

import asyncio
import hashlib
import json
import time
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from aiohttp import web

from companion.model.basics.refusal import Refusal
from companion.model.questions.odds import NO_SWITCHES, RollCall, Switches
from companion.model.questions.players import PlayersView, players_view
from companion.model.state.campaign import Campaign
from companion.model.state.log import Entry
from companion.phones.choices import Choices
from companion.phones.guards import HEADERS, RateLimit, require_own_site
from companion.phones.links import Links
from companion.phones.orders import MAX_REQUEST_BYTES, Order, parse_request
from companion.phones.page import page_state, page_words
from companion.resources import resource
from companion.text.language import LANGUAGES, language, speaking
from companion.text.refusals import explain

POLL_SECONDS = 20
MOST_POLLS = 8
_REMEMBERED_REQUESTS = 500
# Lets the window finish drawing first, and makes one reply of a burst of changes.
_SETTLE_SECONDS = 0.1
_BETWEEN_POLLS_SECONDS = 2
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
_TYPES |= {".svg": "image/svg+xml", ".otf": "font/otf"}
Handler = Callable[[web.Request], Awaitable[web.StreamResponse]]


class Snapshot:
    """The game at one moment. It is filtered in the server's thread, and only if a phone asks."""

    def __init__(
        self,
        campaign: Campaign,
        recent: Sequence[Entry],
        may_roll: bool,
        switches: Switches = NO_SWITCHES,
        call: RollCall | None = None,
    ) -> None:
        self._switches, self._call = switches, call
        self._campaign, self._recent, self._may_roll = campaign, recent, may_roll
        self._states: dict[tuple[str, str], tuple[str, bytes]] = {}

    @cached_property
    def _view(self) -> PlayersView:
        return players_view(self._campaign, self._recent, self._call)

    def has_hero(self, hero_id: str) -> bool:
        return self._campaign.find_hero(hero_id) is not None

    def state(self, hero_id: str, tongue: str) -> tuple[str, bytes]:
        """A tag and the JSON. The tag is of the content, so a hidden change wakes no phone."""
        if (hero_id, tongue) not in self._states:
            hero = next(hero for hero in self._view.heroes if hero.id == hero_id)
            choices = Choices(self._campaign, hero_id, self._recent, self._switches, self._may_roll)
            with speaking(tongue):
                body = _json(page_state(self._view, hero, choices))
            self._states[hero_id, tongue] = hashlib.sha256(body).hexdigest()[:16], body
        return self._states[hero_id, tongue]


def _json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode(errors="replace")


def _reply(body: bytes, **headers: str) -> web.Response:
    return web.Response(body=body, content_type="application/json", charset="utf-8", headers=headers)


def _tongue(request: web.Request) -> str:
    asked = request.query.get("lang", "")
    return asked if asked in LANGUAGES else language()


def _public_files() -> dict[str, Path]:
    files = {f"/{file.name}": file for file in resource("phone").iterdir()}
    for folder in ("icons/game", "icons/ui", "fonts"):
        files |= {f"/{folder}/{file.name}": file for file in resource(folder).iterdir()}
    return {"/": files["/index.html"]} | {path: file for path, file in files.items() if file.suffix in _TYPES}


class Site:
    """`snapshot` may be replaced and `is_connected` asked from any thread; the rest is the server's."""

    def __init__(
        self, host: str, links: Links, snapshot: Snapshot, submit: Callable[[Order], object]
    ) -> None:
        self.snapshot = snapshot
        self._host, self._links, self._submit = host, links, submit
        self._files = _public_files()
        self._rate = RateLimit()
        self._changed = asyncio.Event()
        self._polls: Counter[str] = Counter()
        self._last_seen: dict[str, float] = {}
        self._outcomes: dict[str, dict[str, Future[Refusal | None]]] = defaultdict(dict)

    def application(self) -> web.Application:
        application = web.Application(middlewares=[self._guard], client_max_size=MAX_REQUEST_BYTES)
        application.on_response_prepare.append(self._add_headers)
        application.router.add_get("/api/state", self._state)
        application.router.add_post("/api/command", self._command)
        application.router.add_get("/words", self._words)
        application.router.add_get("/{file:.*}", self._file)
        return application

    def wake(self) -> None:
        changed, self._changed = self._changed, asyncio.Event()
        changed.set()

    def is_connected(self, token: str) -> bool:
        is_between_polls = time.monotonic() - self._last_seen.get(token, -1e9) < _BETWEEN_POLLS_SECONDS
        return self._polls[token] > 0 or is_between_polls

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        require_own_site(request, self._host)
        token = _token(request)
        # A player's polls and commands count apart, so a busy table never slows their own moves.
        self._rate.spend((token, request.method) if self._links.hero_of(token) else request.remote)
        return await handler(request)

    async def _add_headers(self, request: web.Request, response: web.StreamResponse) -> None:
        response.headers.update(HEADERS)
        response.headers.setdefault("Cache-Control", "no-store")

    def _hero(self, token: str, snapshot: Snapshot | None = None) -> str:
        hero_id = self._links.hero_of(token)
        if hero_id is None or not (snapshot or self.snapshot).has_hero(hero_id):
            raise web.HTTPUnauthorized
        return hero_id

    async def _file(self, request: web.Request) -> web.Response:
        file = self._files.get(request.path)
        if file is None:
            raise web.HTTPNotFound
        headers = {"Cache-Control": "max-age=86400"} if file.suffix in (".svg", ".otf") else {}
        return web.Response(body=file.read_bytes(), content_type=_TYPES[file.suffix], headers=headers)

    async def _words(self, request: web.Request) -> web.Response:
        with speaking(_tongue(request)):
            return _reply(_json(page_words()))

    async def _state(self, request: web.Request) -> web.Response:
        """Answers as soon as the state differs from the one tagged `seen`; else, in the end, 204."""
        token = _token(request)
        self._hero(token)
        if self._polls[token] >= MOST_POLLS:
            raise web.HTTPTooManyRequests
        self._polls[token] += 1
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(POLL_SECONDS):
                    return await self._next_state(token, _tongue(request), request.query.get("seen"))
            return web.Response(status=204)
        finally:
            self._polls[token] -= 1
            self._last_seen[token] = time.monotonic()

    async def _next_state(self, token: str, tongue: str, seen: str | None) -> web.Response:
        while True:
            if seen:
                await asyncio.sleep(_SETTLE_SECONDS)
            snapshot = self.snapshot
            tag, body = snapshot.state(self._hero(token, snapshot), tongue)
            if tag != seen:
                return _reply(body, Tag=tag)
            await self._changed.wait()

    async def _command(self, request: web.Request) -> web.Response:
        token = _token(request)
        hero_id = self._hero(token)
        try:
            refusal = await self._outcome(token, hero_id, await request.read())
        except Refusal as unreadable:
            refusal = unreadable
        if refusal is None:
            return _reply(_json({"ok": True}))
        with speaking(_tongue(request)):
            return _reply(_json({"ok": False, "refused": refusal.code, "message": explain(refusal)}))

    async def _outcome(self, token: str, hero_id: str, body: bytes) -> Refusal | None:
        """A request that comes again gets the first one's outcome, even while that is under way."""
        request_id, command = parse_request(body)
        outcomes = self._outcomes[hero_id]
        if request_id not in outcomes:
            order = Order(hero_id, command, lambda: self._links.hero_of(token) == hero_id)
            outcomes[request_id] = order.outcome
            if len(outcomes) > _REMEMBERED_REQUESTS:
                del outcomes[next(iter(outcomes))]
            self._submit(order)
        # Shielded, or a phone that lost its connection would cancel the outcome that its retry needs.
        return await asyncio.shield(asyncio.wrap_future(outcomes[request_id]))


def _token(request: web.Request) -> str:
    return request.headers.get("Authorization", "").removeprefix("Bearer ")
