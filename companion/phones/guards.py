"""What every request must pass: the right Host and Origin, and a modest rate."""

import time

from aiohttp import web

HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self' blob:; font-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Server": "Companion",
}
REQUESTS_PER_SECOND = 30
BURST = 150
_MOST_SENDERS = 1_000


def require_own_site(request: web.Request, site: str) -> None:
    """Another Host is DNS rebinding; another Origin is some other page in the player's browser."""
    if request.headers.get("Host") != site or request.headers.get("Origin") not in (None, f"http://{site}"):
        raise web.HTTPForbidden


class RateLimit:
    """A token bucket for each sender."""

    def __init__(self) -> None:
        self._buckets: dict[object, tuple[float, float]] = {}

    def spend(self, sender: object) -> None:
        now = time.monotonic()
        left, then = self._buckets.pop(sender, (BURST, now))
        left = min(BURST, left + (now - then) * REQUESTS_PER_SECOND)
        self._buckets[sender] = (left - 1 if left >= 1 else left, now)
        if len(self._buckets) > _MOST_SENDERS:
            del self._buckets[next(iter(self._buckets))]
        if left < 1:
            raise web.HTTPTooManyRequests(headers={"Retry-After": "1"})
