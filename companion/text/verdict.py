"""A verdict on a fight, in words."""

from collections.abc import Sequence

from companion.model.questions.unplayed_words import UnplayedWords
from companion.model.questions.verdict import Hardness, Verdict
from companion.text.language import _, ngettext
from companion.text.words import condition_name

_MOST_QUOTED = 6


def hardness_name(hardness: Hardness) -> str:
    names = {
        "easy": _("Easy fight"),
        "fair": _("Fair fight"),
        "hard": _("Hard fight"),
        "deadly": _("Deadly fight"),
    }
    return names[hardness]


def length_of(verdict: Verdict) -> str:
    if verdict.outlook.stalled.value >= 0.5:
        return _("no end in sight")
    return ngettext("about {n} round", "about {n} rounds", verdict.rounds).format(n=verdict.rounds)


def chances_behind(verdict: Verdict) -> str:
    outlook = verdict.outlook
    return _("Win {win:.0%} · someone falls {falls:.0%} · someone dies {dies:.0%}").format(
        win=outlook.win.value, falls=outlook.someone_falls.value, dies=outlook.someone_dies.value
    )


def whose_words(unplayed: Sequence[UnplayedWords]) -> str:
    first, *others = dict.fromkeys(words.name for words in unplayed)
    names = _("{name} and {count} more").format(name=first, count=len(others)) if others else first
    return _("rule words not played: {names}").format(names=names)


def quoted_words(unplayed: Sequence[UnplayedWords]) -> list[str]:
    if not unplayed:
        return []
    quotes = [f"{words.name}: {condition_name(words.text)}" for words in unplayed[:_MOST_QUOTED]]
    more = ["…"] if len(unplayed) > _MOST_QUOTED else []
    return [_("The forecast can't play these words, and they may matter:"), *quotes, *more]
