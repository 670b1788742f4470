"""The library as a desk uses it: searched, and changed with a word to the GM and a way back."""

from collections.abc import Callable
from typing import TypeVar, cast

from PySide6.QtCore import QObject, Signal

from companion.exchange.library import Library, Spec, Undo
from companion.model.log.gear_events import ItemAdded
from companion.model.state.item import ItemSpec
from companion.text.language import _, language
from companion.text.library import Catalogue, Shelf, Shelved
from companion.ui.desk.desk import Desk
from companion.ui.kit.bubble import WayOut

S = TypeVar("S", bound=Spec)


class DeskLibrary(QObject):
    """The library is no part of a campaign, so it has a history of its own."""

    changed = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.library = Library()
        self.history: list[Undo] = []
        self._desk = desk
        self._catalogue: Catalogue | None = None

    def search(self, query: str, *shelves: Shelf) -> list[Shelved]:
        self.library.refresh()
        own, known = self.library.things, self._catalogue
        if known is None or known.own is not own or known.language != language():
            known = self._catalogue = Catalogue(own)
        return known.search(query, *shelves)

    def recent_items(self, most: int) -> list[ItemSpec]:
        """The latest that the GM added and the campaign still has, each name once.

        They come without their secrets, and an unknown item not at all, as its row would tell what it does.
        """
        recent: dict[str, ItemSpec] = {}
        for entry in self._desk.session.standing_entries():
            for event in () if entry.by else reversed(entry.events):
                if isinstance(event, ItemAdded) and (place := self._desk.campaign.find_item(event.item.id)):
                    spec = place.item.as_spec().but(uses=event.count or 1, secret="")
                    if not spec.unknown:
                        recent.setdefault(spec.name, spec)
                if len(recent) == most:
                    return list(recent.values())
        return list(recent.values())

    def latest(self, spec: S) -> S:
        """One of the GM's own things as it is now: itself, unless a namesake has replaced it."""
        self.library.refresh()
        namesakes = self.library.namesakes([spec])
        return spec if spec in namesakes or not namesakes else cast(S, namesakes[0])

    def save(self, things: list[Spec], instead_of: Spec | None = None) -> bool:
        replaced = 0 if instead_of else len(self.library.namesakes(things))
        what = things[0].name if len(things) == 1 else len(things)
        news = _("Saved to the library: {what}.").format(what=what)
        if replaced:
            news += " " + _("Namesakes replaced: {count}.").format(count=replaced)
        return self._change(lambda: self.library.save(things, instead_of), news)

    def remove(self, thing: Spec) -> bool:
        news = _("Removed from the library: {what}.").format(what=thing.name)
        return self._change(lambda: self.library.remove([thing]), news)

    def undo(self) -> None:
        if self.history and self._desk.attempt(self.history[-1]):
            self.history.pop()
        self.changed.emit()

    def set_aside(self) -> None:
        self._desk.attempt(self.library.set_aside)
        self.changed.emit()

    def _change(self, change: Callable[[], Undo], news: str) -> bool:
        is_done = self._desk.attempt(lambda: self.history.append(change()))
        self.changed.emit()
        if is_done:
            self._desk.say(news, [WayOut(_("Undo"), self.undo)], "notice")
        return is_done
