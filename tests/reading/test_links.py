"""What in a GM's prose is a link, and what stays text."""

import re

import pytest

from companion.exchange.library import known_things
from companion.model.basics.values import MAX_TEXT
from companion.model.state.power import Power
from companion.reading.links.finding import find_links
from companion.reading.links.link import Arrival, DiceRoll, Save, StatCheck, Way
from companion.reading.links.surroundings import Room, Surroundings

ROOMS = (
    Room("here", "Зал стражи", 1),
    Room("hall", "Зал", 1),
    Room("pool", "Чёрный омут", 2),
    Room("lair", "Логово гоблинов", 1),
    Room("crypt", "Крипта", 1),
    Room("deep crypt", "Крипта", 3),
    Room("way 1", "Коридор", 2),
    Room("way 2", "Коридор", 3),
    Room("bridge", "Chain bridge", 1),
)
AROUND = Surroundings(ROOMS[0], ROOMS, (), frozenset(), ("Жаба-сторож",), known_things([]))


def save(stat, **fields):
    return Save(Power(at="all", save=stat, **fields))


def assert_links(marked, meanings, around=AROUND, owner=""):
    """The links are those in square brackets."""
    text = re.sub(r"[\[\]]", "", marked)
    found = [(text[start:end], meaning) for start, end, meaning in find_links(text, around, owner)]
    assert found == list(zip(re.findall(r"\[(.*?)\]", marked), meanings, strict=True))
    assert [type(meaning) for _text, meaning in found] == list(map(type, meanings))


@pytest.mark.parametrize(
    ("marked", "meanings"),
    [
        ("Осушит за [d6] раундов, урон [2к6+3].", [DiceRoll("d6"), DiceRoll("2d6+3")]),
        ("[+к4] по нежити", [DiceRoll("d4")]),
        ("На бегу — [ловкость или d6]. Тихо.", [save("dex", damage="d6")]),
        ("Тогда [все проверяют Ловкость или получают d6], и всё.", [save("dex", damage="d6")]),
        ("Газ ([тело или к4]), потом тишина.", [save("con", damage="d4")]),
        ("Rotten: [Dex save or take 2d6, half on a success].", [save("dex", damage="2d6", half=True)]),
        ("[Ловкость] или [d6] за каждый этаж.", [StatCheck("dex"), DiceRoll("d6")]),
        ("[Ловкость] или падает в яму.", [StatCheck("dex")]),
        ("Чтобы заговорить, нужна [харизма].", [StatCheck("cha")]),
        ("Проверка [Мудрости] найдёт тайник.", [StatCheck("wis")]),
        ("A DC 14 [Wisdom] (Perception) check, or a [Strength] check.", [StatCheck("wis"), StatCheck("str")]),
        ("призывает [скелета]", [Arrival("Скелет", 1)]),
        ("Each round it summons a [skeleton] to fight.", [Arrival("Skeleton", 1)]),
        ("Из ила поднимаются [2d4 пиявки].", [Arrival("Пиявка", "2d4")]),
        ("[2к4] огромных скелета", [DiceRoll("2d4")]),
        ("При тревоге прибегут [два волка] и [пара крыс].", [Arrival("Волк", 2), Arrival("Крыса", 2)]),
        ("Спят [3 гоблина-лучника] и [скелет x3].", [Arrival("Гоблин-лучник", 3), Arrival("Скелет", 3)]),
        ("У входа сидят [две жабы-сторожа].", [Arrival("Жаба-сторож", 2)]),
        ("[Two goblin archers] wait with [three wolves].", [Arrival("Goblin archer", 2), Arrival("Wolf", 3)]),
        ("Если убить гоблина, появится [огр].", [Arrival("Огр", 1)]),
        ("Лаз ведёт к [чёрному омуту], дверь — в [крипту].", [Way("pool"), Way("crypt")]),
        ("См. [«Логово гоблинов»] and the [chain bridge].", [Way("lair"), Way("bridge")]),
    ],
)
def test_what_is_understood_whole_is_a_link(marked, meanings):
    assert_links(marked, meanings)


@pytest.mark.parametrize(
    "text",
    [
        "Сила удара такова, что тело отлетает. Он бросает тело в воду. Проверка силы воли.",
        "Сила или хитрость тут не помогут. Перстень Силы.",
        "The strength of the current. A con man tests strength of ropes. Wisdom or folly?",
        "Шанс 1 к 6. Приходят в 6 утра, к 10 часам. Комната К4.",
        "Здесь гоблины делят муку. Гоблин 2 убегает. Гоблинский нож, два хобгоблина.",
        "Если убить гоблина, будет тихо. Если падут два гоблина, тоже. У двух гоблинов ключи.",
        "Можно подкупить двух разбойников. Призывает скелетов. Призывает скелет дракона.",
        "Two goblin corpses. It never summons a rat. It summons a wolf spider. If two goblins die, run.",
        "Тут 5000 крыс.",
        "Это Зал стражи. Большой зал пуст. Дальше Коридор.",
    ],
)
def test_other_text_stays_text(text):
    assert_links(text, [])


def test_a_hidden_foe_needs_no_count_unless_its_kin_are_in_sight():
    around = AROUND._replace(hidden=("Мимик", "Гоблин", "Гоблин", "Гигантская пиявка"))
    assert_links(
        "Ящик — [мимик]. В бочках сидят [гоблины].", [Arrival("Мимик", 1), Arrival("Гоблин", 2)], around
    )
    assert_links("В иле [три пиявки].", [Arrival("Гигантская пиявка", 3)], around)
    assert_links("Следы мимика. Вождь гоблинов. Если тронуть мимика, он укусит.", [], around)
    assert_links(
        "A [leech] rises.", [Arrival("Giant leech", 1)], AROUND._replace(hidden=("Giant leech",) * 3)
    )
    around = around._replace(in_sight=frozenset(["Гоблин"]))
    assert_links("Гоблины спорят. На свист сбегаются [гоблины].", [Arrival("Гоблин", 2)], around)


def test_a_foes_own_name_is_a_link_only_with_a_count():
    text = "Слизень появляется из щели и делится на [2 слизня]."
    assert_links(text, [Arrival("Слизень", 2)], owner="Слизень 3")
    assert_links(text.replace("Слизень", "[Слизень]"), [Arrival("Слизень", 1), Arrival("Слизень", 2)])


@pytest.mark.parametrize("filler", ["Тихо капает вода. ", "вода ", "ы", "🐀 ("])
def test_a_link_is_found_at_the_end_of_the_longest_text(filler):
    text = filler * ((MAX_TEXT - 20) // len(filler)) + "\nЕщё [d6] раундов."
    assert_links(text, [DiceRoll("d6")])
