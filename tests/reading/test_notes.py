"""How notes are divided and what each passage becomes, a habit at a time."""

import pytest

from tests.exchange.notes.importing import notes_in, told

TWO_ROOMS = [(1, "Вход"), (1, "Крипта")]
BODY = "\nТут сыро, и под плитой что-то лежит.\n\n"


@pytest.mark.parametrize(
    "heading",
    [
        "## {name}",
        "{n}. {name}",
        "{n}) {name}",
        "Комната {n}. {name}",
        "Зал №{n} — {name}",
        "**{name}**",
        "**{n}. {name}**",
        "{name}\n-----",
        "=== {name} ===",
        "### 🚪 A{n}: {name} (сл. 14)",
        "[{n}] {name}",
        "**Сцена {ordinal}. {name}**",
        "AREA {letter} - {name}      (target 15)",
        "{name}",
    ],
)
def test_a_line_that_acts_as_a_heading_begins_a_room(heading):
    text = BODY.join(
        [
            heading.format(n=1, ordinal="первая", letter="A", name="Вход"),
            heading.format(n=2, ordinal="вторая", letter="B", name="Крипта"),
            "",
        ]
    )
    assert [(room.floor.number, room.name) for room in notes_in(text).rooms] == TWO_ROOMS


@pytest.mark.parametrize(
    ("text", "rooms"),
    [
        ("1. Вход. Тут сыро и темно.\n2. Крипта: здесь спит король, не будить.", TWO_ROOMS),
        ("**1. Вход.** Тут сыро.\n\n**2. Крипта.** Спит король.", TWO_ROOMS),
        ("# Храм\n## Предыстория\nДавно.\n## Комнаты\n### Вход\nСыро.\n### Крипта\nСухо.", TWO_ROOMS),
        (
            "## Вход\nСыро.\n### Алтарь\nПуст.\n### Враги\n- крыса\n## Крипта\nСухо.\n### Гроб\nПуст.",
            TWO_ROOMS,
        ),
        ("## Вход\n1. Найти ключ\n2. Открыть\n## Крипта\nСухо.\n## Бестиарий\n### Гуль\nЗлой.", TWO_ROOMS),
        ("- **Вход**\n  - Сыро.\n  - Враги: крыса\n- **Крипта**\n  - Сухо.", TWO_ROOMS),
        ("1️⃣ Вход\nСыро.\n\nПетя, [03.02.2025 08:40]\n2️⃣ Крипта\nСухо.", TWO_ROOMS),
        ("| № | Комната | Зачитать |\n|-|-|-|\n| 1 | Вход | Сыро. |\n| 2 | Крипта | Сухо. |", TWO_ROOMS),
        (
            "1) вход\nчто в чаше к4\n1 - чай\n2 - лечит 2\n3-4 - песок\n\n2) крипта\nСухо.",
            [(1, "вход"), (1, "крипта")],
        ),
        ("**Вход**\n\n> Сыро.\n\n**Крипта**\n\nСл 9\n\n**ЯМА**\n\n> Пусто.", [*TWO_ROOMS, (1, "ЯМА")]),
        ("# Храм\n## Мои мысли\nНе спешить.\n## Вход\n> Сыро.\n## Крипта\n> Сухо.", TWO_ROOMS),
        ("## Вход\nСыро.\n## Крипта\nСложность 15\n\nКороль\n- 30 хп\n- Атака +4", TWO_ROOMS),
        ("# Верх\n## Вход\nСыро.\n# Низ\n## Крипта\nСухо.", [(1, "Вход"), (2, "Крипта")]),
        ("ЭТАЖ 2\n\n1. Вход\nСыро.\n\nЭТАЖ 3\n\n1. Крипта\nСухо.", [(2, "Вход"), (3, "Крипта")]),
        ("# Башня\n## Этаж 1. Вход\n> Сыро.\n## Этаж 2. Крипта\n> Сухо.", TWO_ROOMS),
        ("## 1. Вход\nСыро.\n\n**2. Крипта**\n\nСухо.\n## 3. Яма\nПусто.", [*TWO_ROOMS, (1, "Яма")]),
        ("Тут сыро.\n\n**Алтарь**\n\nОн пуст.\n1. Найти ключ\n2. Открыть дверь", [(1, "Заметки")]),
    ],
)
def test_floors_and_rooms(text, rooms):
    assert [(room.floor.number, room.name) for room in notes_in(text).rooms] == rooms


def room_of(body):
    return told(notes_in(f"## 1. Вход\n{body}\n\n## 2. Контора приказчика\n\n## 3. Крипта"))["rooms"][0]


@pytest.mark.parametrize(
    ("body", "aloud"),
    [
        ("> Темно.\n> Сыро.\n>\n> Тихо.", "Темно.\nСыро.\n\nТихо."),
        ("> Темно.\nПод полом клад.", "Темно."),
        ("> Темно.\n> Мастеру: тут клад.\n> И мимик.", "Темно."),
        ("> Если игроки медлят, гасите свет.", ""),
        ("*Тут очень темно.*\n\nПод полом клад.\n\n> Минут двадцать, не больше.", "Тут очень темно."),
        ("{{descriptive\nТемно.\n}}\n{{note\nТут клад.\n}}", "Темно."),
        ("> Бочки в ряд ||в левой порох||.", "Бочки в ряд."),
        ("Зачитать: Пыль (и голуби). // голуби шпионят", "Пыль (и голуби)."),
        ("Вслух: Скрипит балка [сейчас рухнет] (мастеру: не спешить).", "Скрипит балка."),
        ("«Стены мокрые, но тёплые».", "Стены мокрые, но тёплые."),
        ("Враги: 2 крысы\n\n> Статуи героев уронили щиты.", "Статуи героев уронили щиты."),
        ("Описание: Герои видят мост.", "Герои видят мост."),
        ("Описание: Мост, на самом деле мимик.", ""),
        ("> мне: пожать ладонь значит сделка", ""),
        ("> Темно.\n\nТаймер: рассвет\n\n> Он заберёт воспоминание.", "Темно."),
        ("> [!tip] Темп\n> Не затягивать.", ""),
        ("> [!info] Зачитать\n> Темно.", "Темно."),
        ("> [!danger] Описание\n> Пол провалится.", ""),
        ("> **Только для мастера**\n> Тут клад.", ""),
        ("*В зале темно и\nочень сыро.*", "В зале темно и очень сыро."),
        ("*(тут можно и пропустить)*", ""),
        ("*Падение наносит к6 и шум.*", ""),
        ("«Темно.»\n\n«Уходите», шепчет стена.", "Темно."),
        ("Тут клад.\n\n«Пароль: рыба-меч»", ""),
        ("Зачитать: Темно.\nПод полом клад.", "Темно."),
        ("Описание: Темно. Секрет: тут клад.", "Темно."),
        ("### Описание\nТемно.\n\nСыро.\n### Тактика\n> Ждут.", "Темно.\n\nСыро."),
        ("### Описание\nТемно.\n\nПод полом клад.", "Темно."),
        ("Зачитать: Темно. %% тут клад %%", "Темно."),
    ],
)
def test_what_is_read_aloud(body, aloud):
    assert room_of(body)["read_aloud"] == aloud


@pytest.mark.parametrize(
    ("body", "things", "loot"),
    [
        ("Враги: 2 скелета. Лут: меч, 5 золотых", ["foe Скелет ×2"], ["Меч ×1", "Золото ×5"]),
        ("Враги: нет\nЛут: ничего", [], []),
        (
            "Лут:\n- Кольцо мастера\n- Ловушка: игла\n- факел",
            ["task Игла ×1"],
            ["Кольцо мастера ×1", "Факел ×1"],
        ),
        ("Лут: веник к4, номерок от шкафа", [], ["Веник ×1", "Номерок от шкафа ×1"]),
        ("Лут:\n- меч\n\nЗа дверью висит щит.", [], ["Меч ×1"]),
        ("Ловушка: если наступить на плиту, Ловкость или к6", ["task Ловушка ×1"], []),
        ("Враги:\n- вожак 12 хп\n- вожак убегает при половине здоровья", ["foe Вожак ×1"], []),
        ("Союзники: пёс 6 хп, кот 3 хп", ["ally Пёс ×1", "ally Кот ×1"], []),
        ("Empty Ox, 12 HP, +3 to hit", ["foe Empty Ox ×1"], []),
        ("Важно: не шуметь\nГуль 9 хп +2 к6", ["foe Гуль ×1"], []),
        ("Добыча: ковш (к6), кусок мыла", [], ["Ковш ×1", "Кусок мыла ×1"]),
        ("Беркут хп 5 атака +3", ["foe Беркут ×1"], []),
        ("Гуль\nХП: 9\nАтака: +2\nУрон: к6", ["foe Гуль ×1"], []),
        ("| Имя | # | ХП | Атака |\n|-|-|-|-|\n| Шмыга | 3 | 2 | +1 |", ["foe Шмыга ×3"], []),
        ("Босс: Веспера\n- ХП: 30\n- Атака: +4\n- Фаза 2: гасит свет", ["foe Веспера ×1"], []),
        ("За бочкой прячутся 3 гоблина (6 хп, +1, к6).", [], []),
        ("Враги:\n- ~~3 орка~~\n- крыса", ["foe Крыса ×1"], []),
    ],
)
def test_what_is_made(body, things, loot):
    room = room_of(body)
    assert (room["things"], room["loot"]) == (things, loot)


@pytest.mark.parametrize(
    ("body", "ways", "notes"),
    [
        ("Выходы: 3, Контора приказчика", ["Крипта", "Контора приказчика"], ""),
        ("Выходы: в контору", ["Контора приказчика"], "Выходы: в контору"),
        ("Выходы: 2 двери (сл 2) в крипту", ["Крипта"], "Выходы: 2 двери (сл 2) в крипту"),
        ("Лаз [вниз](#3-крипта).", ["Крипта"], "Лаз вниз."),
        ("Дальше будет Крипта, через 2 часа.", [], "Дальше будет Крипта, через 2 часа."),
    ],
)
def test_the_ways_on(body, ways, notes):
    room = room_of(body)
    assert (room["ways"], room["notes"]) == (ways, notes)


def test_a_foe_has_the_numbers_that_the_notes_give_it_anywhere():
    notes = notes_in("## Вход\nВраги: 2 шмыги\n## Яма\nПусто.\n## Бестиарий\n- Шмыга: 7 хп, +3, к8")
    (foe,) = notes.rooms[0].things
    assert (foe.read.copies, foe.spec.health, foe.spec.attack) == (2, 7, 3)


def test_a_floors_difficulty_is_its_rooms_default():
    text = "# Этаж 1\n**Сложность**\n\n10\n## А\n## Б\nTarget 14. Тут темно.\n# Этаж 2 (сл 16)\n## В\n"
    assert [room.difficulty for room in notes_in(text).rooms] == [10, 14, 16]


def test_players_get_no_remark_on_a_rooms_name_a_lurker_or_the_truth_about_an_item():
    text = "## Погреб — тайник культистов\nВраги: жаба 4 хп (прячется под лавкой)"
    text += "\nЛут: гребень (на самом деле краденый)"
    (room,) = notes_in(text).rooms
    (toad,), (comb,) = room.things, room.loot
    assert (room.name, room.notes, toad.read.spec.hidden) == ("Погреб", "тайник культистов", True)
    assert (comb.spec.description, comb.spec.secret) == ("", "на самом деле краденый")


@pytest.mark.parametrize(
    "heading", ["## Ворота {}", "**1. Ворота {}**", "**1. Ворота** {}", "Зал 1. Ворота {}"]
)
@pytest.mark.parametrize(
    "remark",
    [
        "(засада)",
        "(ambush)",
        "[ловушка]",
        "— засада",
        "- лут",
        "#босс",
        "(зачитать)",
        "(выходы)",
        "(враги: 2 крысы)",
        "(тихо) (ловушка: игла)",
    ],
)
def test_a_remark_on_a_rooms_name_stays_a_secret_and_labels_nothing(heading, remark):
    other = heading.format("").replace("1", "2").replace("Ворота ", "Яма")
    room = told(notes_in(f"{heading.format(remark)}\n\nТемно и сыро.\n\n{other}\n\nТут пусто."))["rooms"][0]
    assert (room["name"], room["notes"]) == ("Ворота", f"{remark.lstrip('—- ')}\n\nТемно и сыро.")
    assert not (room["things"] or room["loot"] or room["read_aloud"] or room["ways"])


@pytest.mark.parametrize(
    ("rest", "difficulty", "things", "notes"),
    [
        ("(сл 14, засада)", 14, [], "(сл 14, засада)\n\nТемно."),
        ("(засада, сл 14)", 14, [], "(засада, сл 14)\n\nТемно."),
        ("(тихо) [target 15; ambush]", 15, [], "(тихо) [target 15; ambush]\n\nТемно."),
        ("(дверь: взлом, замок сл 15)", 12, [], "(дверь: взлом, замок сл 15)\n\nТемно."),
        ("— Засада", 12, [], "Засада\n\nТемно."),
        ("(гуль 9 хп +2 к6)", 12, [], "(гуль 9 хп +2 к6)\n\nТемно."),
        ("— Враги: 2 крысы", 12, ["foe Крыса ×2"], "Темно."),
        ("(сл 14) Враги: 2 крысы", 14, ["foe Крыса ×2"], "Темно."),
        ("— засада. Враги: 2 крысы", 12, ["foe Крыса ×2"], "засада.\n\nТемно."),
    ],
)
def test_what_runs_on_after_a_rooms_name(rest, difficulty, things, notes):
    room = told(notes_in(f"**1. Ворота** {rest}\n\nТемно.\n\n**2. Яма**\n\nТут пусто."))["rooms"][0]
    assert (room["difficulty"], room["things"], room["notes"]) == (difficulty, things, notes)


@pytest.mark.parametrize("remark", ["(секрет)", "(не зачитывать)"])
def test_a_remark_that_calls_a_room_secret_keeps_its_quote_from_the_players(remark):
    room = told(notes_in(f"## 1. Склад {remark}\n\n> За дверью клад.\n\n## 2. Яма\n\nТут пусто."))["rooms"][0]
    assert (room["read_aloud"], "За дверью клад." in room["notes"]) == ("", True)


@pytest.mark.parametrize("of_the_dungeon", [" (сл 11)", " (мрачно, сл 11)", "\n\nСложность: 11"])
@pytest.mark.parametrize("of_the_floor", [" (сл 13)", " (сыро, сл 13)", "\n\nСложность: 13"])
def test_a_floors_own_difficulty_comes_before_the_dungeons(of_the_dungeon, of_the_floor):
    upper = "### Двор\n\nВраги: 2 крысы\n\n### Яма (сл 15)\n\nТемно."
    lower = "## Этаж 2\n\n### Зал\n\nВраги: 3 крысы"
    notes = notes_in(f"# Замок{of_the_dungeon}\n\n## Этаж 1{of_the_floor}\n\n{upper}\n\n{lower}")
    assert [room.difficulty for room in notes.rooms] == [13, 15, 11]


def test_a_room_is_known_by_its_number_however_that_is_signed():
    first, _second = notes_in("N1. НАВЕС\nВыходы: 2.\n\nN2. ЯМА\nПусто.").rooms
    assert [way.name for way in first.ways] == ["ЯМА"]
