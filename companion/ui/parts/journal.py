"""The GM's own lines in the log, and the entries that “Last time” is told from."""

from collections.abc import Callable

from companion.model.log.entry import Entry
from companion.model.questions.evening import MOST_ENTRIES
from companion.model.rules.journal import MAX_NOTE, Note
from companion.session.session import Session
from companion.text.language import _
from companion.ui.desk.desk import Desk
from companion.ui.kit.bubble import Place
from companion.ui.kit.inline import InlineField


def latest_entries(session: Session) -> Callable[[], list[Entry]]:
    """What it returns reads the disk, and any thread may call it."""
    file, at_hand = session.saving.file, list(session.entries)

    def read() -> list[Entry]:
        saved = file.recent_entries(MOST_ENTRIES) if file else []
        return saved + [entry for entry in at_hand if not saved or entry.number > saved[-1].number]

    return read


def ask_note(desk: Desk, place: Place, secret: bool) -> None:
    def write(text: str) -> bool:
        desk.note_place(place)
        is_written = desk.run(Note(text=text, secret=secret))
        if is_written and secret:
            desk.say(
                _("Written down, out of the players' sight. The log's search (Ctrl+F) shows it."),
                look="notice",
            )
        return is_written

    field = InlineField(place, _("A secret line…") if secret else _("A line for the log…"), write)
    field.setMaxLength(MAX_NOTE)
    field.keeps_on_leaving = True
    desk.typed_wanted.connect(field.leave)
