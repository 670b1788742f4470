"""An unknown word marks its clause or changes nothing. It touches no other clause, and makes no thing.

A word before `armor +2` is left out, since "dragon armor +2" is a name with a number of its own.
"""

import random

import pytest

from tests.reading.answers import answer

# A line takes one clause from each of some of these groups. No clause here needs another to make sense.
MENUS = {
    ("foes", "ru"): (
        ["тролль 30", "3 гоблина по 5 хп", "Старый Грох: здоровье 12"],
        ["атака +4", "+2 к атаке"],
        ["урон 2к6", "к8", "к6 урона"],
        ["2 атаки", "3 действия"],
        ["босс", "скрыт", "за нас", "в засаде"],
        ["все лов или к10", "при попадании тел или яд к4 3 раунда", "лечит себя на к4 раз в 2 раунда"],
    ),
    ("foes", "en"): (
        ["troll 30", "2d4 goblins 5 hp", "Old Grokh: health 12"],
        ["attack +4", "+2 to hit"],
        ["2d6 damage", "d8", "dmg d6+1"],
        ["2 attacks", "3 actions"],
        ["boss", "hidden", "on our side"],
        ["everyone dex or d10", "on a hit con or poisoned for 3 rounds", "heals itself d4 every 2 rounds"],
    ),
    ("items", "ru"): (
        ["амулет", "старый жезл", "Кольцо зари"],
        ["+1 к силе", "+2 к броне", "-1 лов"],
        ["3 заряда", "раз в день", "дважды за бой"],
        ["не опознано"],
        ["лечит к8", "всем 2к6 урона", "снимает яд", "тел или оглушение на 2 раунда"],
    ),
    ("items", "en"): (
        ["amulet", "old wand", "Ring of dawn"],
        ["+1 to strength", "+2 armor", "-1 dex"],
        ["3 charges", "once a day", "twice per scene"],
        ["not identified"],
        ["heals d8", "2d6 damage to everyone", "cures poison", "con or stunned for 2 rounds"],
    ),
    ("power", "ru"): (
        ["Дыхание: на всех", "Вой: несколько целей"],
        ["лов или к10", "2к6 урона", "тел или яд к4 3 раунда", "лечит к4"],
        ["раз в 3 раунда", "при попадании", "ниже 10 хп"],
    ),
    ("power", "en"): (
        ["Breath: everyone", "Howl: several targets"],
        ["dex or d10", "2d6 fire damage", "con or poisoned for 3 rounds", "heals d4"],
        ["every 3 rounds", "on a hit", "below 10 hp"],
    ),
    ("condition", "ru"): (
        ["Порча: -1 к силе", "Хмель: +2 хар"],
        ["проверки ловкости трудные", "по нему легко попасть", "к4 урона за раунд"],
        ["до отдыха", "до конца сцены"],
    ),
    ("condition", "en"): (
        ["Hex: -1 to strength", "Ale: +2 cha"],
        ["dex checks are hard", "easy to hit", "d4 damage a round"],
        ["until a rest", "until the end of the scene"],
    ),
}
NEXT_THINGS = {"foes": {"ru": "; 2 волка", "en": "; 2 wolves"}, "items": {"ru": "; факел", "en": "; torch"}}
# Each language's look like a noun, an adjective and a verb.
STRAY_WORDS = {
    "ru": ["блорп", "куздра", "глокий", "будланул", "курдячит"],
    "en": ["blorp", "slithy", "gimbles"],
}
WORDS = {"description", "text", "name"}


def what_plays(thing):
    if isinstance(thing, list):
        return list(map(what_plays, thing))
    if not isinstance(thing, dict):
        return thing
    fields = {key: what_plays(part) for key, part in thing.items() if key not in WORDS}
    if "powers" in fields:
        fields["powers"] = list(filter(None, fields["powers"]))
    return {key: part for key, part in fields.items() if part not in ([], {})}


def parts_that_may_stand(words):
    """The whole clause is words, or else those of it that stand before its "or", or say when."""
    ends = [place + 1 for place, word in enumerate(words) if word in ("или", "or")]
    return [[], *(words[:end] for end in ends), words[:3], words[:4]]


@pytest.mark.parametrize(("what", "language"), MENUS)
def test_a_stray_word_marks_its_clause_or_changes_nothing(what, language):
    rng, marked = random.Random(what + language), 0
    for _ in range(150):
        first, *groups = MENUS[what, language]
        clauses = [rng.choice(first), *(rng.choice(group) for group in groups if rng.random() < 0.8)]
        if len(clauses) == 1:
            continue
        ending = rng.choice(["", NEXT_THINGS.get(what, {}).get(language, "")])
        chosen, stray = rng.randrange(1, len(clauses)), rng.choice(STRAY_WORDS[language])

        def with_clause(words, clauses=clauses, chosen=chosen, ending=ending):
            typed = [*clauses[:chosen], " ".join(words), *clauses[chosen + 1 :]]
            return ", ".join(filter(None, typed)) + ending

        words = clauses[chosen].split()
        place = rng.randint(0, len(words))
        text = with_clause([*words[:place], stray, *words[place:]])
        clean, got = answer(what, with_clause(words)), answer(what, text)
        assert clean["unread"] == [], with_clause(words)
        assert len(got["read"]) == len(clean["read"]), text
        if what_plays(got["read"]) == what_plays(clean["read"]):
            continue
        marked += 1
        assert len(got["unread"]) == 1 and stray in got["unread"][0], text
        stood = [*words[:place], stray, *words[place:]][: -len(got["unread"][0].split())]
        assert stood in parts_that_may_stand(words), text
        assert what_plays(got["read"]) == what_plays(answer(what, with_clause(stood))["read"]), text
    assert marked > 50
