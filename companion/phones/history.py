"""What has happened to a hero, as their phone is sent it."""

from collections.abc import Iterable
from itertools import islice

from companion.model.questions.hero_logs import LoggedPart
from companion.model.questions.players_view import PlayersView
from companion.model.state.hero import Hero
from companion.phones.buttons import Json
from companion.text.hero_log import happenings, news_for
from companion.text.players import own_roll

_OWN_ROLLS = 5
_NEWS = 12


def page_history(hero: Hero, logged: Iterable[LoggedPart]) -> list[Json]:
    return [
        {
            "number": one.number,
            "heading": one.heading,
            "face": one.face,
            "lines": [line._asdict() for line in one.lines],
            "isUndone": one.is_undone,
            "isNews": one.is_news,
        }
        for one in happenings(hero, logged)
    ]


def rolls_and_news(view: PlayersView, hero: Hero) -> Json:
    """Released keys. The page itself shows `history`."""
    rolls = ((entry.number, own_roll(entry)) for entry in view.own_rolls(hero.id))
    return {
        "rolls": list(islice(({"key": key, **roll._asdict()} for key, roll in rolls if roll), _OWN_ROLLS)),
        "news": [news._asdict() for news in islice(news_for(hero, view.recent), _NEWS)],
    }
