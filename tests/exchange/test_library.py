import re
from collections import Counter

import pytest

from companion.exchange.library import Library
from companion.exchange.starter import ReadyHero, starter_set
from companion.model.basics.dice import Dice
from companion.model.rules.play import resolve
from companion.model.state.campaign import Campaign
from companion.model.state.hero import ADVISED_POINTS
from companion.model.state.item import ItemSpec
from companion.model.state.scene import FoeSpec
from companion.storage.errors import StorageError
from companion.text.language import speaking
from companion.text.library import Catalogue

SWORD, OGRE = ItemSpec(name="Меч", kind="weapon"), FoeSpec(name="Огр")


def test_two_copies_of_the_program_keep_each_others_entries(tmp_path):
    first, second = Library(tmp_path / "library.json"), Library(tmp_path / "library.json")
    undo = first.save([SWORD])
    second.save([OGRE])
    assert Library(first.path).things == (SWORD, OGRE)
    undo()
    assert Library(first.path).things == (OGRE,)


def test_a_namesake_is_replaced_and_undo_brings_it_back(tmp_path):
    library = Library(tmp_path / "library.json")
    library.save([SWORD, FoeSpec(name="Меч")])
    better = SWORD.but(name="меч", die=8)
    undo = library.save([better])
    assert library.things == (better, FoeSpec(name="Меч"))
    undo()
    assert library.things == (SWORD, FoeSpec(name="Меч"))


@pytest.mark.parametrize(
    "content", [b'{"format": "companion-lib', b'{"format": "companion-library", "version": 9}']
)
def test_an_unreadable_file_is_never_overwritten(tmp_path, content):
    path = tmp_path / "library.json"
    path.write_bytes(content)
    library = Library(path)
    with pytest.raises(StorageError):
        library.save([SWORD])
    assert path.read_bytes() == content
    assert library.set_aside().read_bytes() == content
    library.save([SWORD])
    assert Library(path).things == (SWORD,)


def test_an_own_entry_hides_its_starter_namesake_and_is_found_on_either_layout():
    with speaking("ru"):
        found = Catalogue([SWORD.but(die=10)]).search("vtx", "items")
    assert [(entry.own, entry.thing.die) for entry in found if entry.thing.name == "Меч"] == [(True, 10)]
    assert "Двуручный меч" in [entry.thing.name for entry in found]


@pytest.mark.parametrize("language", ["ru", "en"])
def test_the_starter_set_is_whole_and_its_heroes_obey_the_rules(language):
    with speaking(language):
        shelves = Counter(entry.shelf for entry in Catalogue([]).search(""))
    assert shelves == {"items": 86, "spells": 24, "foes": 24, "traps": 5, "heroes": 6, "allies": 2}
    for ready in starter_set(language):
        if isinstance(ready, ReadyHero):
            (hero,) = resolve(Campaign(), ready.joining(), Dice()).campaign.heroes
            assert sum(hero.base.values()) == ADVISED_POINTS
            assert len(list(hero.items())) == len(ready.equipped + ready.backpack)


def test_starter_entries_play_their_numbers():
    for language in ("en", "ru"):
        things = [thing for thing in starter_set(language) if isinstance(thing, ItemSpec | FoeSpec)]
        powers = [thing.power for thing in things if isinstance(thing, ItemSpec) and thing.power]
        powers += [power for thing in things if isinstance(thing, FoeSpec) for power in thing.powers]
        texts = [thing.description for thing in things] + [power.text for power in powers]
        assert not [text for text in texts if re.search(r"(?i)[0-9]|\b(easy|hard|легко|трудно)\b", text)]
        assert {len(foe.powers) for foe in things if isinstance(foe, FoeSpec) and foe.boss} == {2, 3}


@pytest.mark.parametrize(
    ("language", "query"), [("ru", "книга"), ("ru", "книги"), ("en", "book"), ("en", "spellbook")]
)
def test_every_spellbook_is_found_as_a_book(language, query):
    with speaking(language):
        found = [entry.thing for entry in Catalogue([]).search(query)]
    books = [thing for thing in starter_set(language) if getattr(thing, "kind", "") == "int_spell"]
    assert found[0] in books
    assert [book for book in books if book not in found] == []


@pytest.mark.parametrize(("language", "query"), [("ru", "ловушка"), ("en", "trap")])
def test_traps_are_found_first_and_arrive_as_tasks_with_an_effect(language, query):
    with speaking(language):
        found = Catalogue([]).search(query)[:5]
    for entry in found:
        (task,) = resolve(Campaign(), entry.arrival(), Dice()).campaign.scene.targets
        assert (entry.shelf, task.kind, task.powers[0].has_effect) == ("traps", "task", True)
    assert len(found) == 5
