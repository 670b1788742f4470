"""Runs the site in a thread of its own."""

import asyncio
import socket
import threading
from collections.abc import Callable
from contextlib import suppress

from aiohttp import web

from companion.phones.links import Links
from companion.phones.orders import Order
from companion.phones.site import Site
from companion.phones.snapshot import Snapshot


class PhoneServer:
    """Listens from the moment it is made, on one address. Raises OSError if it can't.

    `submit` is called in the server's thread, and must pass the order to the game's. Port 0 is any free one.
    `give_way` is called there as each state is worked out, and may wait so many seconds while the
    game's thread is busy.
    """

    def __init__(
        self,
        address: str,
        port: int,
        links: Links,
        snapshot: Snapshot,
        submit: Callable[[Order], object],
        give_way: Callable[[float], object] = lambda _seconds: None,
    ) -> None:
        self._socket = socket.create_server((address, port))
        self.port: int = self._socket.getsockname()[1]
        self.host = f"{address}:{self.port}"
        self.links = links
        self._site = Site(self.host, links, snapshot, submit, give_way)
        # Windows' usual loop closes the listening socket after one accept that fails.
        self._loop = asyncio.SelectorEventLoop()
        self._stopping = asyncio.Event()
        self._thread = threading.Thread(target=self._run, name="phones", daemon=True)
        self._thread.start()

    @property
    def is_listening(self) -> bool:
        return self._thread.is_alive() and self._socket.fileno() >= 0

    def link(self, hero_id: str) -> str:
        return f"http://{self.host}/#{self.links.token(hero_id)}"

    def is_connected(self, hero_id: str) -> bool:
        return self._site.is_connected(self.links.token(hero_id))

    def has_joined(self, hero_id: str) -> bool:
        token = self.links.find_token(hero_id)
        return token is not None and self._site.has_joined(token)

    def publish(self, snapshot: Snapshot) -> None:
        self._site.snapshot = snapshot
        self._soon(self._site.wake)

    def revoke(self, hero_id: str) -> None:
        try:
            self.links.renew(hero_id)
        finally:
            self._soon(self._site.wake)

    def stop(self) -> None:
        self._soon(self._stopping.set)
        self._thread.join()

    def _soon(self, work: Callable[[], object]) -> None:
        with suppress(RuntimeError):  # The loop has ended, and `is_listening` tells of that.
            self._loop.call_soon_threadsafe(work)

    def _run(self) -> None:
        with self._socket, asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve())

    async def _serve(self) -> None:
        runner = web.AppRunner(
            self._site.application(),
            access_log=None,
            handler_cancellation=True,
            shutdown_timeout=0.05,
            keepalive_timeout=75,
        )
        await runner.setup()
        await web.SockSite(runner, self._socket).start()
        await self._stopping.wait()
        await runner.cleanup()
