"""The GM's own lines in the log, and the entries that “Last time” is told from."""

from companion.model.rules.journal import MAX_NOTE, Note
from companion.text.language import _
from companion.ui.desk.desk import Desk
from companion.ui.kit.bubble import Place
from companion.ui.kit.inline import InlineField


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
