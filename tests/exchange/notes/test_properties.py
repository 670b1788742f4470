"""Seeded notes and dungeons: no sentence is lost, no secret is read aloud, and an export reads back."""

import random
import re
from html import escape

import pytest

from companion.exchange.notes.files import Source
from companion.exchange.notes.making import dungeon_of
from companion.model.state.campaign import FloorName, FloorNotes
from companion.model.state.condition import Condition
from companion.model.state.dungeon import Dungeon
from companion.model.state.scene import LootRow, LootTable, Scene, Target, Timer
from companion.reading.notes.parts import ROLES
from companion.resources import resource
from companion.storage.document import read_campaign
from companion.text.language import speaking
from companion.text.notes_export import as_markdown
from tests.exchange.notes.importing import notes_in, parts_in
from tests.reading import random_things

SENTENCES = [
    "Под плитой лежит {}, но об этом никто не знает.",
    "если шуметь, придёт {}",
    "The door hides {} behind a false wall.",
    "Гоблин: 6 хп, +1, к6, боится слова {}",
    "Rat 3 hp +1 d4. It carries {} in its teeth",
    "меч к8, на клинке выбито {}",
    "{} 12",
    "Сл 12 чтобы заметить {}",
    "через d4 раунда падает {}",
]
# `@` stands for a sentence. Those of the first list are the GM's alone.
SECRET_FORMS = [
    *["@", "- @", "1. @", "**@**", "Секрет: @", "%% @ %%", "<!-- @ -->", "> [!secret]\n> @", "> Мастеру: @"],
    *[
        "> [!warning] Осторожно\n> @",
        "> [!note]\n> @",
        "Враги: @",
        "Лут:\n- @",
        "**Ловушка:** @",
        "Таймер: @",
    ],
    *["Выходы: 1, @", "| a | b |\n|-|-|\n| 1 | @ |", "```\n@\n```", "### Секреты\n> @", "Boss: @", "NPC: @"],
    *["Сложность 13. @", "> Тихо.\n@", "Зачитать: Темно. Секрет: @", "~~@~~", "Тактика:\n*@*"],
]
OTHER_FORMS = ["> @", "*@*", "«@»", "Зачитать: @", "## @", "### 2. Зал (@)", "# @", "3) @", "Описание:\n@"]
HEADINGS = ["## Зал", "## 1. Вход", "**2) Склеп**", "# Этаж 2", "## Идеи", "Комната 3.", "КРИПТА"]


def random_notes(rng):
    """Each sentence has a word of its own, which can be looked for."""
    blocks, words, secrets = [], [], []
    for number in range(rng.randint(1, 14)):
        word = "зю" + "".join("бвгджзклмн"[int(digit)] for digit in f"{number:02}") + "ок"
        form = rng.choice(SECRET_FORMS + OTHER_FORMS)
        blocks += [rng.choice(HEADINGS)] if rng.random() < 0.3 else []
        blocks.append(form.replace("@", rng.choice(SENTENCES).format(word)))
        words.append(word)
        secrets += [word] if form in SECRET_FORMS else []
    return "\n\n".join(blocks), words, secrets


def lost_from(notes, words):
    stored = dungeon_of(notes, {}).model_dump_json(exclude={"scenes": {"__all__": {"origin"}}}).lower()
    return [word for word in words if word[:-2] not in stored]


@pytest.mark.parametrize("seed", range(10))
def test_no_sentence_is_lost_and_no_secret_is_read_aloud(seed):
    rng = random.Random(seed)
    for _case in range(30):
        text, words, secrets = random_notes(rng)
        notes = notes_in(text)
        aloud = " ".join(room.read_aloud for room in notes.rooms)
        assert (lost_from(notes, words), [word for word in secrets if word in aloud]) == ([], []), text


@pytest.mark.parametrize("seed", range(4))
def test_no_sentence_is_lost_from_a_page_or_by_any_correction(seed):
    rng = random.Random(seed)
    roles = [role for role in ROLES if role not in ("label", "table", "title")]
    for _case in range(30):
        text, words, _secrets = random_notes(rng)
        tags = ["p", "li", "h2", "blockquote", "td", "b", "div"]
        page = "".join(f"<{(tag := rng.choice(tags))}>{escape(line)}</{tag}>" for line in text.splitlines())
        assert lost_from(notes_in(Source("", page, is_html=True)), words) == [], page
        corrections = {part.key: rng.choice(roles) for part in parts_in(text) if rng.random() < 0.3}
        assert lost_from(notes_in(text, corrections), words) == [], (text, corrections)


def test_a_text_too_long_for_one_room_goes_on_in_others():
    sentences = [f"Стена номер {number} ничем не примечательна." for number in range(1_200)]
    notes = notes_in(" ".join(sentences))
    assert [room.name for room in notes.rooms] == ["Заметки", "Заметки (2)", "Заметки (3)"]
    assert " ".join(scene.notes for scene in dungeon_of(notes, {}).scenes) == " ".join(sentences)


# The export

ODD_TEXTS = [
    *[
        "",
        "",
        "Темно и сыро.",
        "Первая строка\nвторая\n\nтретья",
        "  с пробелами  ",
        "a | b *c* _d_ <e> &amp;",
    ],
    *["## Не комната", "Враги: 2 гоблина", "> цитата", "Сложность 5", "```\nкод\n````", "1. шаг\n2. шаг"],
    *["Орк 10 хп +2 к8", "Выходы: 1", "[[Зал]] %% тайна %% <!-- и ещё -->", "Этаж 9", "«В кавычках»", "\n"],
]
ODD_NAMES = [*random_things.NAMES, "Идеи", "Враги", "3. Зал", "Зал (копия)", "Этаж 2", "Зал", "Зал", "#1 *x*"]


def random_target(rng, number):
    spec, kind = random_things.foe(rng), rng.choice(["foe", "foe", "task", "person", "ally"])
    shared = {name: value for name, value in spec if name not in ("health", "ally")}
    shared |= {"description": rng.choice([spec.description, *ODD_TEXTS, "я" * 3_000])}
    poison = (Condition(id="poison", name="Яд", damage="d4"),) * (rng.random() < 0.2)
    hidden = rng.random() < 0.3
    return Target(
        id=f"t{number}",
        kind=kind,
        total=spec.health,
        left=spec.health,
        hidden=hidden,
        conditions=poison,
        **shared,
    )


def random_scene(rng, number, count):
    targets = [random_target(rng, place) for place in range(rng.randint(0, 3))]
    if targets and rng.random() < 0.5:
        pack = targets.pop()
        targets += [pack.but(id=f"p{n}", name=f"{pack.name} {n}") for n in range(1, rng.randint(2, 4))]
    timer = Timer(
        id="timer",
        name=rng.choice(ODD_NAMES),
        hidden=rng.random() < 0.5,
        power=rng.choice([None, random_things.power(rng)]),
        repeats=rng.choice([None, 1, "d4"]),
        ends_with=rng.choice([None, *(target.id for target in targets)]),
        **rng.choice([{"left": 0}, {"left": 3}, {"left": 0, "rounds": "d6", "unrolled": True}]),
    )
    return Scene(
        id=f"s{number}",
        name=rng.choice(["", *ODD_NAMES]),
        floor=1 + number // 2 * 2,
        difficulty=rng.randint(1, 30),
        read_aloud=rng.choice(ODD_TEXTS),
        notes=rng.choice(ODD_TEXTS),
        targets=tuple(targets),
        timers=(timer,) * rng.randint(0, 1),
        loot=tuple(random_item(rng).as_item(f"i{place}") for place in range(rng.randint(0, 3))),
        ways=tuple(f"s{way}" for way in rng.sample(range(count), rng.randint(0, min(count, 3)))),
    )


def random_item(rng):
    return random_things.item(rng).but(secret=rng.choice(ODD_TEXTS), icon=rng.choice([None, "ring"]))


def random_dungeon(rng):
    count = rng.randint(1, 5)
    scenes = tuple(random_scene(rng, number, count) for number in range(count))
    floors = sorted({scene.floor for scene in scenes})
    rows = tuple(
        LootRow(weight=rng.randint(1, 9), item=random_item(rng)) for _row in range(rng.randint(0, 2))
    )
    return Dungeon(
        name=rng.choice(ODD_NAMES),
        scenes=scenes,
        floor_names=tuple(
            FloorName(floor=one, name=rng.choice(ODD_NAMES)) for one in floors if rng.random() < 0.6
        ),
        floor_notes=tuple(
            FloorNotes(floor=one, text=text) for one in floors if (text := rng.choice(ODD_TEXTS))
        ),
        loot_tables=(LootTable(id="table", name=rng.choice(ODD_NAMES), rows=rows),) * rng.randint(0, 1),
    )


def without_ids(dungeon):
    """Each id becomes the place of what it names."""
    rooms = {scene.id: str(place) for place, scene in enumerate(dungeon.scenes)}
    scenes = []
    for scene in dungeon.scenes:
        things = [*scene.targets, *scene.timers, *scene.loot]
        places = {thing.id: str(place) for place, thing in enumerate(things)}
        ways = tuple(rooms[way] for way in scene.ways)
        scenes.append(scene.with_ids(places.get).but(id=rooms[scene.id], ways=ways, origin=None))
    tables = tuple(table.but(id="table") for table in dungeon.loot_tables)
    return dungeon.but(scenes=tuple(scenes), loot_tables=tables).model_dump()


@pytest.mark.parametrize("language", ["ru", "en"])
@pytest.mark.parametrize("seed", range(5))
def test_an_exported_dungeon_reads_back_equal(seed, language):
    rng = random.Random(f"{seed} {language}")
    for _case in range(12):
        dungeon = random_dungeon(rng)
        with speaking(language):
            text = as_markdown(dungeon, {})
        assert without_ids(dungeon_of(notes_in(text), {})) == without_ids(dungeon), text


@pytest.mark.parametrize("language", ["ru", "en"])
def test_the_sample_is_exported_as_plain_notes(language):
    dungeon = Dungeon.of(read_campaign(resource("sample", f"{language}.json")))
    with speaking(language):
        text = as_markdown(dungeon, {})
    assert without_ids(dungeon_of(notes_in(text), {})) == without_ids(dungeon)
    assert "```" not in text and not re.search(r"^###.*<!--", text, re.MULTILINE)
