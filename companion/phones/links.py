"""Each hero's secret token. Tokens are kept apart from the campaign, so that no export or backup has one."""

import hashlib
import secrets
from contextlib import suppress
from typing import Annotated

from pydantic import StringConstraints

from companion.model.basics.values import Frozen, Id
from companion.storage.atomic import write_atomically
from companion.storage.errors import StorageError
from companion.storage.formats import Format
from companion.storage.paths import data_dir

_FORMAT = Format("companion-phone-links")
_TOKEN_BYTES = 16


class _Tokens(Frozen):
    by_hero: dict[Id, Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9_-]{22}$")]]


class Links:
    """Changed in the window's thread and read in the server's, so `_tokens` is only ever replaced whole."""

    def __init__(self, campaign_id: str) -> None:
        self._path = data_dir() / "phones" / f"{hashlib.sha256(campaign_id.encode()).hexdigest()[:16]}.json"
        self._tokens: dict[str, str] = {}
        with suppress(StorageError):  # Without the file, players just scan new codes.
            self._tokens = _FORMAT.read(self._path).part("tokens", _Tokens).by_hero

    def token(self, hero_id: str) -> str:
        if hero_id not in self._tokens:
            with suppress(StorageError):  # The link still works until the program closes.
                self.renew(hero_id)
        return self._tokens[hero_id]

    def find_token(self, hero_id: str) -> str | None:
        return self._tokens.get(hero_id)

    def renew(self, hero_id: str) -> None:
        """Revokes the old link at once. Raises StorageError if it would work again after a restart."""
        self._tokens = self._tokens | {hero_id: secrets.token_urlsafe(_TOKEN_BYTES)}
        write_atomically(self._path, _FORMAT.dump(self._path, tokens=_Tokens(by_hero=self._tokens)))

    def hero_of(self, token: str) -> str | None:
        if not token.isascii():
            return None
        return next((hero for hero, own in self._tokens.items() if secrets.compare_digest(own, token)), None)
