"""Every event and refusal that the model can give has its sentence, in both languages."""

import ast
import random
import re
from functools import cache
from pathlib import Path

import pytest

import companion.model
from companion.model.basics.dice import Dice
from companion.model.basics.refusal import Refusal
from companion.model.log.entry import Entry, read_event
from companion.model.log.event import EVENT_TYPES, Record
from companion.model.log.table_events import RoundBegan
from companion.text.language import speaking
from companion.text.log import entry_lines, event_line
from companion.text.refusals import explain
from companion.text.results import result_of
from tests.model.random_play import random_command
from tests.model.table import Table

CYRILLIC = re.compile("[а-яё]", re.IGNORECASE)


def calls(name):
    for path in Path(companion.model.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Call) and ast.unparse(node.func) == name:
                yield node


def literal_codes(call):
    code = call.args[0]
    choices = [code.body, code.orelse] if isinstance(code, ast.IfExp) else [code]
    return [choice.value for choice in choices if isinstance(choice, ast.Constant)]


@cache
def played():
    entries, refusals = [], []
    for rng in map(random.Random, range(45)):
        game = Table().game
        for _ in range(300):
            try:
                entries.append(game.apply(random_command(game.campaign, rng), Dice(rng=rng)))
            except Refusal as refusal:
                refusals.append(refusal)
        entries += [game.undo(), game.redo()]
    return entries, refusals


def test_random_play_meets_every_event():
    met = {event.code for entry in played()[0] for event in entry.events}
    assert len(EVENT_TYPES) > 30
    assert EVENT_TYPES.keys() - met == {"prepared", "restored", "taken_back", "amended"}


@pytest.mark.parametrize("language", ["en", "ru"])
def test_every_event_and_refusal_met_in_play_is_told(language):
    entries, refusals = played()
    with speaking(language):
        for entry in entries:
            stored = Entry.model_validate_json(entry.model_dump_json())
            assert stored.events and all(event_line(event).text for event in stored.events)
            assert all(event_line(event).text for event in stored.events)
            result = result_of(stored)
            assert result is None or result.headline
        assert all(map(explain, refusals))


def test_every_refusal_in_the_source_has_both_sentences():
    told = 0
    for call in calls("Refusal"):
        params = {keyword.arg: "x" for keyword in call.keywords}
        for code in set(literal_codes(call)) - {"invalid", "bad_expression"}:
            for language in ("en", "ru"):
                with speaking(language):
                    assert bool(CYRILLIC.search(explain(Refusal(code, **params)))) == (language == "ru")
            told += 1
    assert told > 30


@pytest.mark.parametrize(
    ("language", "line", "sums"),
    [
        (
            "en",
            "Аня → Огр: Strength, 12 vs 12, a tie succeeds, damage 3",
            "7 + 2 + 3 = 12 vs 12 · d4 → 3",
        ),
        (
            "ru",
            "Аня → Огр: Сила, 12 против 12, поровну — это успех, урон 3",
            "7 + 2 + 3 = 12 против 12 · d4 → 3",
        ),
    ],
)
def test_an_attack_in_words(language, line, sums):
    table = Table()
    [attack] = table.check(hero="anya", stat="str", target="ogre", easy=True, dice=[7, 3])
    with speaking(language):
        assert (event_line(read_event(attack)).text, result_of(table.entries[-1]).lines[0]) == (line, sums)


@pytest.mark.parametrize("name", ["{0}", "{hero}", "%s", "<img src=x>", "A&B", "🎲"])
def test_a_name_is_no_template(name):
    table = Table()
    [joined] = table.add_hero(name=name)
    with speaking("en"):
        assert event_line(read_event(joined)).text == f"{name} joins the party"
        assert explain(Refusal("no_coin", name=name)) == f"{name} has no coin."


@pytest.mark.parametrize(
    "odd",
    [Record(code="check"), Record(code="from_the_future"), Record(code="loot_found", data={"names": 5})],
)
def test_an_edited_log_line_hides_no_other(odd):
    entry = Entry(number=1, time=0, events=(read_event(odd), RoundBegan(number=2)))
    with speaking("en"):
        assert [line.text for line in entry_lines(entry)] == [odd.code, "Round 2"]
