"""The words of the rules, in Russian and English. Those of things are in resources/library/words.txt.

A word stands for all its forms. `word.` is that form alone, and `word*` any word that begins so.
"""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from threading import Lock
from typing import Any, Generic, TypeVar

from companion.model.basics.values import Stat
from companion.model.state.item import Kind
from companion.reading.search import fold

T = TypeVar("T")

STAT_WORDS: dict[Stat, str] = {
    "str": "сила, сил., str., strength",
    "dex": "ловкость, лов., ловк., лвк., ловка., ловку., dex., dexterity., agility., agi., reflex",
    "con": "телосложение, тел., тело., телу., телос., выносливость, вын., стойкость, con., constitution."
    ", fortitude., stamina.",
    "int": "интеллект, инт., инта., инту., инте., int., intelligence., intellect.",
    "wis": "мудрость, муд., мудр., мдр., wis., wisdom.",
    "cha": "харизма, хар., воля., воли., волю., cha., charisma., willpower.",
    "armor": "броня, бро., брн., брон., защита., защиты., защите., защиту., кд., кб., класс доспеха"
    ", класс брони, arm., armor., armour., defense., defence., def., ac., armor class, protection.",
}
# An armor's kind is named by its stat's word too, and a spell's by `spell` with a stat.
KIND_WORDS: dict[Kind, str] = {
    "gear": "снаряжение, снаряга, экипировка, сокровище, украшение, gear, equipment, treasure",
    "weapon": "оружие, weapon",
    "tool": "инструмент, tool",
    "armor": "доспех, доспехи.",
    "consumable": "расходник, расходуемый, расходный, одноразовый, consumable, single use, single-use.",
}
_NUMBERS = (
    "один., одна., одно., одного., одному., одну., одной., one., single.",
    "два., две., двух., двум., двое., двоих., двоим., пара., пару., two., couple., pair of",
    "три., трех., трем., трое., троих., троим., three.",
    "четыре., четырех., четверо., четверых., four.",
    "пять., пяти., пятеро., five.",
    "шесть., шести., шестеро., six.",
    "семь., семи., семеро., seven.",
    "восемь., восьми., eight.",
    "девять., девяти., nine.",
    "десять., десяти., десяток., ten.",
    "одиннадцать., eleven.",
    "двенадцать., дюжина., twelve., dozen.",
)
NUMBER_WORDS = dict(enumerate(_NUMBERS, 1)) | {
    15: "пятнадцать., fifteen.",
    20: "двадцать., twenty.",
    30: "тридцать., thirty.",
    40: "сорок., forty.",
    50: "пятьдесят., fifty.",
    100: "сто., сотня., hundred.",
}
# How long a condition lasts, beside its rounds. With `never`, only they or the GM end it.
UNTIL_WORDS = {
    "scene": "до выхода из комнаты, до конца сцены, до конца боя, до конца комнаты"
    ", until the party moves on, until the scene ends, until the fight ends",
    "rest": "до отдыха, до привала, until a rest, until rest, until the next rest",
    "source": "пока жив источник, while its source stands",
    "never": "пока не снимут, в любой комнате, until removed, in any room",
}
REFILL_WORDS = {
    "rest": "отдых восполняет, a rest refills",
    "scene": "новая комната восполняет, a new room refills",
}
ORDINALS = {2: "второй, other., second.", 3: "третий, third.", 4: "четвертый, fourth.", 5: "пятый, fifth."}

WORDS = {
    # Whom
    "all": "все., всем., всех., всему., весь., вся., всей., по площади, по области, вокруг., массовый, аое."
    ", отряд., отряду., партия., партии., all., everyone., everybody., party., aoe., area.",
    "several": "несколько., нескольких., нескольким., группа., группе., группу., several., multiple., group.",
    "self": "себя., себе., сам., self., itself., himself., herself., yourself., themselves., caster.",
    "whom": "цель, герой, героев., враг, союзник, противник, существо, игрок, персонаж, жертва, друг."
    ", target, hero, heroes., foe, enemy, ally, creature, player, character, victim, pc, friend",
    # What
    "damage": "урон, дамаг, повреждения, ранит., damage, dmg.",
    "deals": "наносит, получает, получи., получить., бьет., бьют., теряет, отнимает, deal, take, suffer"
    ", inflict, lose, does.",
    "heal": "лечит, лечение, лечащ*, лечебн*, вылеч*, излеч*, подлеч*, исцел*, целебн*, целительн*, восстан*"
    ", хил., хилит., хилка., отхил*, реген*, heal, restore, regain, recover, regen*, mend",
    "health": "здоровье, хп., оз., хит., хиты., хитов., хита., жизни., жизней., пз., очков здоровья, hp."
    ", effort., прогресс., усилие, health., hit points, hits.",
    "cure": "снимает, снять., снятие., убирает, прекращает, нейтрализует, избавляет, тушит., cure, remove"
    ", ends., neutralize, neutralise, cleanse",
    "gives": "дает., дать., накладывает, наложить, вешает, состояние, становится, give, grant, apply, gain"
    ", become, condition",
    "save": "спас., спасбросок, спасброска., спасброски., сейв, испытание, save, saving throw",
    "check": "проверка, проверяет, бросок., броски., бросков., броскам., броска., бросает, кидает, чек."
    ", check, roll, test",
    "attack": "атака, атакует, атаковать, атк., удары., ударов., attack, atk., att.",
    "or": "или., иначе., либо., при провале, провал, or., else., otherwise., on a fail, on fail"
    ", on a failure, on failure, on a failed save, fail",
    "half": "половина, половинный, пополам., наполовину., вдвое меньше, полурона., пол., half., halved."
    ", halves.",
    "success": "успех, успешный, success, successful, pass",
    "easy": "легко., легкие., легкая., легкий., легка., легки., легче., преимущество, easy., easier., easily."
    ", advantage., adv.",
    "hard": "трудно., трудные., трудная., трудный., трудна., трудны., труднее., сложно., сложные., сложная."
    ", сложнее., тяжело., помеха, hard., harder., difficult., disadvantage., disadv.",
    "attacked": "по нему, по ней, по ним, по мне, по цели, по герою, по носителю, по себе, по владельцу"
    ", по заклинателю, против него, против нее, его атаковать, попасть., попадать., ударить., on it, on him"
    ", on her, on them, on me, on you, against it, against him, against her, against them, against you"
    ", against me, against the target, on the target, on the bearer, on the caster, at it, to hit"
    ", to be hit, to attack, attacked., incoming., attackers.",
    "once": "один раз, 1 раз, однократно., разово., единожды., однажды., once., one time, 1 time",
    "next": "следующий, след., ближайший, next.",
    "stuns": "не действует, не может действовать, не ходит, без действий, пропускает ход, пропуск хода"
    ", теряет ход, can't act, cannot act, no actions, skips a turn, skips turn, skips its turn"
    ", skips next turn, loses a turn, loses its turn, loses turn, misses a turn",
    "verb": "лечит., исцеляет., восстанавливает., наносит., снимает., дает., оглушает., поджигает."
    ", отравляет."
    ", ослепляет., усыпляет., замедляет., бьет., ранит., который, heals., restores., deals., does., cures."
    ", removes., gives., grants., stuns., poisons., blinds., that., which.",
    "extra": "дополнительно., дополнительный, доп., extra., additional.",
    "only": "только., only.",
    # Conditions beside the usual ones. Those that tick take the dice that follow them.
    "ticks": "кровотечение, кровоточит, истекает кровью, реген*, удушье, bleed, regen*, choking.",
    "out": "спит., сон., усыпл*, засыпает, парали*, окамене*, заморожен*, без сознания, asleep., sleep"
    ", paraly*, petrif*, frozen., unconscious., incapacitated.",
    "state": "ослеп*, слепота, испуг*, напуган*, страх., паника, ужас., опут*, связан*, схвачен*, обездвиж*"
    ", замедл*, ослабл*, слабость, проклят*, очарован*, невидим*, ускорен*, ярость., немота, болезнь, blind"
    ", frighten, fear, afraid., scared., panic, restrain, entangle, webbed., grapple, grabbed., stuck."
    ", slowed., slow., weakened., cursed., charmed., invisible., haste, dazed., confused., disease",
    # When
    "round": "раунд, ход., хода., ходов., ходу., р., рнд., round, turn, rd., rds., rnd., rnds., r.",
    "for": "на., в течение, длится., еще., for., lasts., lasting.",
    "each": "каждый, раз в, every., each., once every, once in, once per",
    "a_round": "за раунд, в раунд, за ход, в ход, ежеходно., в конце раунда, в конце хода, в начале хода"
    ", per round, per turn, a round, a turn",
    "one_round": "до конца раунда, до следующего хода, до следующего раунда, до конца хода, for a round"
    ", for a turn, until next turn, until its next turn, until the next round, until next round",
    "on_hit": "при попадании, после попадания, при ударе, после удара, при укусе, после укуса, если попал"
    ", on hit, on a hit, after a hit, when it hits, if it hits, after a bite",
    "below": "ниже., меньше., менее., below., under., less., lower., fewer., less than",
    "when": "при., когда., at., when., with.",
    # Things
    "charge": "заряд, зар., charge",
    "use": "применение, использование, исп., раз., раза., доза, порция, глоток, глотка., use, dose"
    ", times., sip",
    "piece": "шт., штука, штук., pcs., pc., piece",
    "money": "зм., зол., золото., золота., золотой., золотых., золотые., золотая., голды., см., серебро."
    ", серебра., серебряных., серебряные., серебряный., серебряник, мм., медь., меди., медных., медяк, монета"
    ", gp., gold., sp., silver., cp., copper., coin",
    "price": "стоит., стоимостью., ценой., цена., worth., cost, price., value.",
    "spell": "заклинание, закл., заклятие, заклятье, спелл, чары., spell, cantrip",
    "huge": "двуручн*, огромн*, two-handed., two handed, huge., great.",
    "property": "light., heavy., finesse., versatile., thrown., reach., loading., ammunition., martial."
    ", simple."
    ", ranged., melee., one-handed., magic., magical., cursed., rusty., broken., old., small., large., long."
    ", short., hand., silvered., wooden., steel., iron., hempen., silk., hooded., common., uncommon., rare."
    ", empty., greater., lesser., minor., major., masterwork., leather., war., studded., досягаемость."
    ", дальнобойное.",
    "thing": "вещь, предмет, прочее., разное., другое., item, misc., miscellaneous., other.",
    "sort": "легкие., легкая., легкий., легкое., средний, тяжелый, простой, воинский, рукопашный"
    ", дальнобойный"
    ", ближний, дальний, бой, магический, волшебный, обычный, редкий, метательный, medium., exotic."
    ", adventuring.",
    "boss": "босс., boss.",
    "ally": "союзник., ally.",
    "ammo": "тратит., spends.",
    "lore": "антураж., lore.",
    "unidentified": "не опознано, unidentified.",
    "task": "задача., task.",
    "timer": "таймер., отсчет., timer., countdown.",
    "npc": "нпс., нип., npc.",
    "person": "торговец., торговка., купец., купчиха., лавочник., трактирщик., трактирщица., староста."
    ", проводник., пленник., пленница., merchant., trader., shopkeeper., peddler., innkeeper."
    ", prisoner., villager.",
    "hidden": "скрыт., скрыта., скрыто., скрыты., спрятан., спрятана., спрятано., спрятаны., в засаде"
    ", прячется., прячутся., затаился., затаилась., затаились., hidden., hiding., lurking., in ambush",
    "hiding": "скрытый., скрытая., скрытое., скрытые., скрытых., спрятанн*, затаивш*, hidden., lurking.",
    "action": "действие, действий., атаки., атак., удара., action, attacks.",
    "heart": "сердце, сердец., heart",
    "article": "a., an., the., some.",
    "unknown": "flint and steel, mortar and pestle, block and tackle, ball and chain, needle and thread"
    ", ступка и пестик, кремень и огниво, кремень и кресало",
    # Words that only join others
    "and": "и., плюс., а также, а., затем., and., plus., then., also.",
    "to": "к., ко., to., на., on.",
    "from": "от., from., of.",
    "filler": "на., по., в., во., с., со., у., к., до., от., за., при., его., ее., их., это., должен, должны."
    ", делает, проходит, совершает, ед., единиц, очков., идут., a., an., the., to., on., of., at."
    ", in., is., are., be., get, has., have., it., its., their., his., her., your., you., must., make, by."
    ", with., for., up., as., much., point, fall, them., from., bonus., бонус., штраф., penalty.",
    "type": "рубящ*, колющ*, дробящ*, руб., кол., дроб., огнем., огня., огонь., огненного., холод, ядом."
    ", яда., кислотой., кислоты., молнией., электричеством., некротическ*, психическ*, излучением., звуком."
    ", slashing., piercing., bludgeoning., crushing., fire., cold., acid., lightning., thunder., necrotic."
    ", radiant., psychic., force., poison., frost.",
    # What the fields can't say. The rest of the clause is then not read either.
    "unless": "не., нет., без., кроме., если., пока., против., иммун*, невосприимчив*, сопротивл*, устойчив*"
    ", защищает, игнорирует, уязвим*, вместо., шанс, not., no., never., can't., cannot., doesn't., without."
    ", except., unless., if., while., until., against., vs., versus., immun*, resist*, ignore, vulnerab*"
    ", instead., chance., prevent, reduce, уменьшает, снижает, поглощает, absorb, block, блокирует",
    "rule": "сл., сложность, dc., difficulty., крит*, crit, critical., вдвое., дважды., двойной, удваивает"
    ", double, twice., переброс*, reroll, recharge, перезарядка, дальность., дистанция., скорость."
    ", радиус., вес., range., speed., radius., weight.",
    "daily": "в день, / день, за бой, / бой, за сцену, per day, a day, / day, per fight, per rest",
    "measure": "м., метр, метров., см., км., фт., фут, футов., клетка, клеток., шаг, кг., г., фунт, фнт., л."
    ", литр, мл., минута, мин., час, часов., день., дня., дней., секунда, уровень., уровня., ур., ft., foot."
    ", feet., m., meter, metre, yard, square, inch, mile, kg., lb., lbs., pound, oz., pint, gallon, minute"
    ", min., hour, hr., day, second, level, lvl., cr.",
}


@cache
def _stemmer(language: str) -> Any:
    import snowballstemmer  # type: ignore[import-untyped]  # It ships no py.typed marker.

    return snowballstemmer.stemmer(language)


_stemming = Lock()


@lru_cache(maxsize=20_000)
def stem(word: str) -> str:
    """Of a folded word.

    >>> stem("зелья") == stem("зелье"), stem("torches")
    (True, 'torch')
    """
    with _stemming:  # A stemmer keeps its word inside itself, and tables are read in the background.
        return str(_stemmer("english" if word.isascii() else "russian").stemWord(word))


class Lexicon(Generic[T]):
    """What words and phrases mean."""

    def __init__(self, entries: Iterable[tuple[T, str]]) -> None:
        self._words: dict[str, list[T]] = {}
        self._phrases: dict[str, list[tuple[list[str], T]]] = {}
        for meaning, phrases in entries:
            for phrase in fold(phrases).split(","):
                first, *rest = phrase.split()
                if rest:
                    self._phrases.setdefault(first, []).append((rest, meaning))
                else:
                    # A stemmer may cut a dictionary form shorter than its plural: «кинжа-л», «кинжал-ы».
                    for key in {first} if first[-1] in ".*" else {first, stem(first)}:
                        self._words.setdefault(key, []).append(meaning)

    def of_word(self, word: str) -> list[list[T]]:
        """The meanings of a folded word, the surest first: of its very form, its stem and its beginning."""
        keys = [f"{word}.", word, stem(word), *(f"{word[:end]}*" for end in range(min(len(word), 14), 2, -1))]
        return [self._words[key] for key in keys if key in self._words]

    def of_phrase(self, words: Sequence[str]) -> tuple[int, list[T]]:
        """The length and the meanings of the longest phrase that `words` begin with."""
        found = [
            (len(rest) + 1, meaning)
            for rest, meaning in self._phrases.get(words[0], ())
            if list(words[1 : len(rest) + 1]) == rest
        ]
        longest = max((length for length, _ in found), default=0)
        return longest, [meaning for length, meaning in found if length == longest]


Sense = tuple[str, str | int | None]


@cache
def rule_words() -> Lexicon[Sense]:
    """Each word's tags, with the stat or the number that it names."""
    entries: list[tuple[Sense, str]] = [((tag, None), words) for tag, words in WORDS.items()]
    entries += ((("stat", stat), words) for stat, words in STAT_WORDS.items())
    entries += ((("kind", kind), words) for kind, words in KIND_WORDS.items())
    entries += ((("until", until), words) for until, words in UNTIL_WORDS.items())
    entries += ((("refill", refill), words) for refill, words in REFILL_WORDS.items())
    entries += ((("number", number), words) for number, words in NUMBER_WORDS.items())
    entries += ((("ordinal", number), words) for number, words in ORDINALS.items())
    return Lexicon(entries)
