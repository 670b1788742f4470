"""The GM's own lines in the log."""

from typing import Annotated

from pydantic import StringConstraints

from companion.model.log.table_events import Noted, SecretlyNoted
from companion.model.rules.play import Command, Play

MAX_NOTE = 2_000


class Note(Command):
    do = "note"
    text: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_NOTE)]
    secret: bool = False

    def apply(self, play: Play) -> None:
        play.emit(SecretlyNoted(text=self.text) if self.secret else Noted(text=self.text))
