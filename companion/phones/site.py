"""The web application: the page's files, a long poll for the state, and commands.

The token travels in the link's fragment and then in a header, so it is in no URL that a server sees.
"""

import asyncio
import time
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from pathlib import Path

from aiohttp import web

from companion.model.basics.refusal import Refusal
from companion.model.questions.doubts import Doubt
from companion.phones.dice import page_need
from companion.phones.guards import HEADERS, RateLimit, require_own_site
from companion.phones.links import Links
from companion.phones.orders import MAX_REQUEST_BYTES, Answer, FaceWanted, Order, clock, parse_request
from companion.phones.page import page_rules
from companion.phones.page_words import page_words
from companion.phones.snapshot import Snapshot, as_json
from companion.resources import resource
from companion.storage.pictures import read_pictures
from companion.text.language import LANGUAGES, language, speaking
from companion.text.refusals import explain

POLL_SECONDS = 20
_WAITS = {str(seconds): seconds for seconds in range(1, POLL_SECONDS)}
MOST_POLLS = 8
_REMEMBERED_REQUESTS = 500
# Lets the window finish drawing first, and makes one reply of a burst of changes.
_SETTLE_SECONDS = 0.1
# How long one state may wait in all for a window that is busy.
_LONGEST_WAIT_SECONDS = 0.05
_BETWEEN_POLLS_SECONDS = 2
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
_TYPES |= {".svg": "image/svg+xml", ".otf": "font/otf"}
Handler = Callable[[web.Request], Awaitable[web.StreamResponse]]


def _reply(body: bytes, **headers: str) -> web.Response:
    return web.Response(body=body, content_type="application/json", charset="utf-8", headers=headers)


def _language(request: web.Request) -> str:
    asked = request.query.get("lang", "")
    return asked if asked in LANGUAGES else language()


def _public_files() -> dict[str, Path]:
    files = {f"/{file.name}": file for file in resource("phone").iterdir()}
    for folder in ("icons/game", "icons/ui", "fonts"):
        files |= {f"/{folder}/{file.name}": file for file in resource(folder).iterdir()}
    return {"/": files["/index.html"]} | {path: file for path, file in files.items() if file.suffix in _TYPES}


class Site:
    """Any thread may replace `snapshot`, and ask who is connected or has joined. The rest is the server's."""

    def __init__(
        self,
        host: str,
        links: Links,
        snapshot: Snapshot,
        submit: Callable[[Order], object],
        give_way: Callable[[float], object],
    ) -> None:
        self.snapshot = snapshot
        self._host, self._links, self._submit, self._give_way = host, links, submit, give_way
        self._files = _public_files()
        self._rate = RateLimit()
        self._changed = asyncio.Event()
        self._polls: Counter[str] = Counter()
        self._last_seen: dict[str, float] = {}
        self._answers: dict[str, dict[str, Future[Answer]]] = defaultdict(dict)

    def application(self) -> web.Application:
        application = web.Application(middlewares=[self._guard], client_max_size=MAX_REQUEST_BYTES)
        application.on_response_prepare.append(self._add_headers)
        application.router.add_get("/api/state", self._state)
        application.router.add_post("/api/command", self._command)
        application.router.add_get("/api/rules", self._rules)
        application.router.add_get("/api/picture/{name}", self._picture)
        application.router.add_get("/words", self._words)
        application.router.add_get("/{file:.*}", self._file)
        return application

    def wake(self) -> None:
        changed, self._changed = self._changed, asyncio.Event()
        changed.set()

    def is_connected(self, token: str) -> bool:
        is_between_polls = time.monotonic() - self._last_seen.get(token, -1e9) < _BETWEEN_POLLS_SECONDS
        return self._polls[token] > 0 or is_between_polls

    def has_joined(self, token: str) -> bool:
        """Its phone may be asleep in a pocket now."""
        return self._polls[token] > 0 or token in self._last_seen

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        require_own_site(request, self._host)
        token = _token(request)
        # A player's polls and commands count apart, so a busy table never slows their own moves.
        self._rate.spend((token, request.method) if self._links.hero_of(token) else request.remote)
        return await handler(request)

    async def _add_headers(self, request: web.Request, response: web.StreamResponse) -> None:
        response.headers.update(HEADERS, Clock=str(clock()))
        response.headers.setdefault("Cache-Control", "no-store")

    def _hero(self, token: str, snapshot: Snapshot | None = None) -> str:
        hero_id = self._links.hero_of(token)
        if hero_id is None or not (snapshot or self.snapshot).view.campaign.find_hero(hero_id):
            raise web.HTTPUnauthorized
        return hero_id

    async def _file(self, request: web.Request) -> web.Response:
        file = self._files.get(request.path)
        if file is None:
            raise web.HTTPNotFound
        headers = {"Cache-Control": "max-age=86400"} if file.suffix in (".svg", ".otf") else {}
        return web.Response(body=file.read_bytes(), content_type=_TYPES[file.suffix], headers=headers)

    async def _words(self, request: web.Request) -> web.Response:
        with speaking(_language(request)):
            return _reply(as_json(page_words()))

    async def _rules(self, request: web.Request) -> web.Response:
        self._hero(_token(request))
        with speaking(_language(request)):
            return _reply(as_json(page_rules(self.snapshot.view.campaign.options)))

    async def _picture(self, request: web.Request) -> web.Response:
        self._hero(_token(request))
        snapshot, name = self.snapshot, request.match_info["name"]
        found = await asyncio.to_thread(
            read_pictures, snapshot.path, {name} & snapshot.view.campaign.pictures()
        )
        if name not in found:
            raise web.HTTPNotFound
        kind = "image/png" if name.endswith(".png") else "image/jpeg"
        return web.Response(
            body=found[name], content_type=kind, headers={"Cache-Control": "private, max-age=86400"}
        )

    async def _state(self, request: web.Request) -> web.Response:
        """Answers once the state differs from the one tagged `seen`; else, after `wait` seconds, 204."""
        token, wait = _token(request), _WAITS.get(request.query.get("wait", ""), POLL_SECONDS)
        self._hero(token)
        if self._polls[token] >= MOST_POLLS:
            raise web.HTTPTooManyRequests
        self._polls[token] += 1
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(wait):
                    return await self._next_state(token, _language(request), request.query.get("seen"))
            return web.Response(status=204)
        finally:
            self._polls[token] -= 1
            self._last_seen[token] = time.monotonic()

    async def _next_state(self, token: str, language_code: str, seen: str | None) -> web.Response:
        while True:
            if seen:
                await asyncio.sleep(_SETTLE_SECONDS)
            give_way = partial(self._give_way_until, time.monotonic() + _LONGEST_WAIT_SECONDS)
            give_way()
            snapshot = self.snapshot
            tag, body = snapshot.state(self._hero(token, snapshot), language_code, give_way)
            if tag != seen:
                return _reply(body, Tag=tag)
            await self._changed.wait()

    def _give_way_until(self, end: float) -> None:
        if (seconds := end - time.monotonic()) > 0:
            self._give_way(seconds)

    async def _command(self, request: web.Request) -> web.Response:
        token = _token(request)
        hero_id = self._hero(token)
        try:
            answer = await self._answer(token, hero_id, await request.read())
        except Refusal as unreadable:
            answer = unreadable
        if answer is None:
            return _reply(as_json({"ok": True}))
        with speaking(_language(request)):
            if isinstance(answer, FaceWanted):
                return _reply(as_json({"ok": False, "need": page_need(*answer)}))
            refused = {"ok": False, "refused": answer.code, "message": explain(answer)}
            return _reply(as_json(refused | {"mayInsist": isinstance(answer, Doubt)}))

    async def _answer(self, token: str, hero_id: str, body: bytes) -> Answer:
        """A request that comes again gets the first one's answer, even while that is under way."""
        envelope, command = parse_request(body)
        answers, request_id = self._answers[hero_id], envelope.request
        if request_id not in answers:
            order = Order(hero_id, envelope, command, lambda: self._links.hero_of(token) == hero_id)
            answers[request_id] = order.answer
            if len(answers) > _REMEMBERED_REQUESTS:
                del answers[next(iter(answers))]
            self._submit(order)
        # Shielded, or a phone that lost its connection would cancel the answer that its retry needs.
        return await asyncio.shield(asyncio.wrap_future(answers[request_id]))


def _token(request: web.Request) -> str:
    return request.headers.get("Authorization", "").removeprefix("Bearer ")
