"""The rules reference: written rules, and our rulings where those are silent."""

from typing import NamedTuple

from companion.model.basics.values import STATS
from companion.model.state.campaign import Option, Options
from companion.text.language import _
from companion.text.words import stat_name, stat_use


class Rule(NamedTuple):
    """`option` is the campaign option that switches this ruling."""

    code: str
    written: bool
    text: str
    option: Option | None = None


class Chapter(NamedTuple):
    title: str
    rules: list[Rule]


def _written(code: str, text: str) -> Rule:
    return Rule(code, True, text)


def _ruling(code: str, text: str, option: Option | None = None) -> Rule:
    return Rule(code, False, text, option)


def _for_one_order(is_free: bool) -> dict[str, str]:
    """By code, the rules whose full text speaks of the order of turns that this table doesn't use."""
    texts = {"T3": _("The game runs freely or in rounds.")}
    if is_free:
        texts["T4"] = _(
            "In rounds an action is spent on a check at a target, patching up, stabilizing, a "
            "consumable, unpacking a thing, or running. A check without a target might be a "
            "reaction, so the GM marks it by hand. Extra actions are pointed out but allowed."
        )
    else:
        texts["D8"] = _("A round has one roll for life, and one made by hand is that roll.")
    return texts


def in_force(rule: Rule, options: Options) -> str:
    """The rule as this table plays it, with no word of the other way."""
    if rule.option is None:
        return _for_one_order(options.free_order).get(rule.code, rule.text)
    when_on, when_off = {
        "tie_succeeds": (
            _("A sum equal to the difficulty is a success."),
            _("A sum equal to the difficulty is a failure."),
        ),
        "twenty_always_succeeds": (
            _("A 20 on the die always succeeds, for foes as well."),
            _("A 20 or a 1 on the die is just a number."),
        ),
        "foes_crit": (
            _("Foes get the extra d12 for a 20 as well."),
            _("Foes get no extra d12 for a 20."),
        ),
        "foe_tie_hits": (
            _(
                "Foes add their attack bonus to a d20 and hit on a tie, while heroes attack against the "
                "difficulty."
            ),
            _(
                "Foes add their attack bonus to a d20 and miss on a tie, while heroes attack against the "
                "difficulty."
            ),
        ),
        "stable_keeps_rolling": (
            _("A stable hero lies at 0 and keeps rolling for the 20."),
            _("A stable hero lies at 0 and no longer rolls for the 20."),
        ),
        "free_order": (
            _("In a round the heroes act in any order, and then the GM does."),
            _("In a round the living heroes act in the order they sit, and then the GM does."),
        ),
    }[rule.option]
    return when_on if getattr(options, rule.option) else when_off


def _turns() -> list[Rule]:
    return [
        _written(
            "T1",
            _("On your turn, do one thing and take a few steps, or spend it all on running somewhere far."),
        ),
        _written(
            "T2", _("Simple things, such as drinking a potion or swapping weapons, just happen: no roll.")
        ),
        _ruling(
            "T3",
            _(
                "The game runs freely or in rounds. In a round the living heroes go in the order they"
                " sit, and the GM goes last."
            ),
        ),
        _ruling(
            "T4",
            _(
                "In rounds an action is spent on a check at a target, patching up, stabilizing, a "
                "consumable, unpacking a thing, or running. A check without a target might be a "
                "reaction, so the GM marks it by hand. Extra and out-of-turn actions are pointed out "
                "but allowed."
            ),
        ),
        _ruling("T5", _("While a player is away, their hero gets no turns, rest or advancement.")),
        _ruling(
            "T6",
            _("With free order, the heroes act as they like and then the GM does: nobody is out of turn."),
            "free_order",
        ),
    ]


def _checks() -> list[Rule]:
    return [
        _written(
            "C1",
            _(
                "For anything difficult, roll a d20 and add a fitting stat. Beat the difficulty to "
                "succeed; fall short and you fail."
            ),
        ),
        _ruling(
            "C2",
            _("What happens when the sum equals the difficulty. Normally it is a success."),
            "tie_succeeds",
        ),
        _ruling(
            "C3",
            _(
                "Normally a 20 or a 1 on the die is just a number. If a 20 always succeeds, it does "
                "so for foes as well."
            ),
            "twenty_always_succeeds",
        ),
        _written(
            "C4", _("Everyone in a room rolls against the same difficulty, most often between 10 and 16.")
        ),
        _ruling("C5", _("The difficulty starts at 12, and can be set between 1 and 30.")),
        _written(
            "C6",
            _(
                "Add 3 to an easy roll: a second try, a friend's help, a weak spot. Take 3 from a hard "
                "one: fatigue, an obstacle, something never done before."
            ),
        ),
        _ruling(
            "C7",
            _(
                "Several reasons still give only 3, and easy and hard together give nothing. A failed"
                " task suggests easy for the next try."
            ),
        ),
    ]


def _damage() -> list[Rule]:
    return [
        _written(
            "E1",
            _(
                "When a success wounds a foe or advances a task, such as a lock or a trap, roll the "
                "damage die to see how far it got."
            ),
        ),
        _written(
            "E2",
            _(
                "d4: bare hands, or whatever is lying about. d6: a weapon or the right tool. d8: a "
                "huge weapon or an excellent tool. d10: magic."
            ),
        ),
        _written("E3", _("With a 20 on the d20, roll an extra d12 of damage.")),
        _ruling(
            "E4",
            _(
                "Damage is the dice alone, without a stat. At 0 a foe or task is finished, and the "
                "surplus goes nowhere."
            ),
        ),
        _ruling("E5", _("Normally foes get the extra d12 for a 20 as well."), "foes_crit"),
    ]


def _stats() -> list[Rule]:
    return [
        _written("S0", "\n".join(f"{stat_name(stat)}: {stat_use(stat)}." for stat in STATS)),
        _written("S1", _("A hero's defense is 10 plus armor. A foe has to roll higher than that.")),
        _ruling(
            "S2",
            _(
                "Foes add their attack bonus to a d20, and normally miss on a tie. Heroes' attacks go"
                " against the difficulty."
            ),
            "foe_tie_hits",
        ),
        _written("S3", _("+10 is the most that a stat can give.")),
        _ruling(
            "S4",
            _(
                "A stat adds up its base (−10 to +10), equipped items and absorbed spells. Anything "
                "over +10 is remembered but idle. The ±3 is added afterwards."
            ),
        ),
        _ruling("S5", _("Six points across the stats is the suggested start, not a requirement.")),
    ]


def _health() -> list[Rule]:
    return [
        _written("H1", _("A new hero has 10 health.")),
        _written(
            "H2",
            _("To patch up, spend an action on a constitution check. Success restores 1 + constitution."),
        ),
        _written("H3", _("Resting for hours restores 10 health; resting for days restores it all.")),
        _ruling(
            "H4",
            _(
                "A successful patch gives no less than 1, and no extra for a 20. Health never goes "
                "under 0 or over its maximum."
            ),
        ),
        _ruling("H5", _("After rest a stable hero is awake. It does nothing for the dying or the dead.")),
    ]


def _death() -> list[Rule]:
    return [
        _written("D1", _("A hero who drops to 0 blacks out. A d6 tells how many turns are left to live.")),
        _written("D2", _("On each of those turns, roll a d20: a 20 brings the hero back with 1 health.")),
        _written(
            "D3",
            _(
                "A friend close by can stabilize the hero: one action, an intelligence or wisdom "
                "check. It halts the count, and restores no health."
            ),
        ),
        _ruling(
            "D4",
            _(
                "Only the dying hero's turns count. Roll first, then lower the count: 3 turns mean "
                "three chances."
            ),
        ),
        _ruling(
            "D5",
            _("Once stable, a hero lies at 0, and normally keeps trying for the 20."),
            "stable_keeps_rolling",
        ),
        _ruling(
            "D6",
            _(
                "More damage does not hurry a dying hero. It restarts the dying of a stable one, with"
                " a fresh d6."
            ),
        ),
        _ruling(
            "D7",
            _(
                "Healing of any size gets a fallen hero up. Nothing affects the dead, unless the GM "
                "revives them with 1 health. The GM says who is close enough to help."
            ),
        ),
        _ruling(
            "D8",
            _(
                "A round has one roll for life, and one made by hand is that roll. In free order it comes "
                "when the heroes have finished."
            ),
        ),
    ]


def _loot() -> list[Rule]:
    return [
        _written("L1", _("A hero has 10 slots for equipped things and 10 in the backpack.")),
        _written("L2", _("Equipped things are at hand. Getting one from the backpack costs an action.")),
        _written("L3", _("No more than three of the equipped things can be weapons.")),
        _written("L4", _("An intelligence spell lives in a book, and the book needs a slot.")),
        _written("L5", _("A wisdom spell is absorbed, and needs no slot.")),
        _ruling(
            "L6",
            _(
                "Size does not matter: one thing, one slot. Shields and books are not weapons, and "
                "weapons in the backpack are not limited. "
                "Like things share a slot, and counting them off takes no action. Every weapon in a stack is "
                "one of the three, and a thing with charges needs a slot to itself."
            ),
        ),
        _ruling(
            "L7",
            _(
                "Weapons, tools and books do nothing from the backpack. In free play, consumables "
                "need no unpacking."
            ),
        ),
        _ruling(
            "L8",
            _(
                "A hero absorbs a wisdom spell on getting it, full slots or not. From then on only "
                "the GM can take it away."
            ),
        ),
        _ruling(
            "L9",
            _(
                "Unclaimed things go in the stash, which has no limit of slots. The limits on heroes "
                "have no exceptions, and a move that would break one does not happen."
            ),
        ),
        _ruling(
            "L10",
            _(
                "Potions and spells can heal their owner or an ally by a roll of dice. Only the spell"
                " calls for a check."
            ),
        ),
        _ruling("L11", _("Some things get their charges back after a rest, and some in every new room.")),
        _ruling(
            "L12",
            _(
                "A weapon can use up ammo, one piece each time. When it runs out you are told, and the "
                "weapon still works."
            ),
        ),
    ]


def _coin() -> list[Rule]:
    return [
        _written(
            "K1",
            _("Good play earns a coin from the GM. Nobody holds two, but a coin can be passed to a friend."),
        ),
        _written("K2", _("A spent coin is an extra d12 of damage.")),
        _ruling(
            "K3",
            _(
                "You may look at the damage before deciding. The coin works on foes and tasks, and "
                "stacks with a natural 20. Passing it costs no action."
            ),
        ),
    ]


def _advancement() -> list[Rule]:
    return [
        _written("A1", _("Every floor has a boss, and defeating it is how heroes grow.")),
        _ruling(
            "A2",
            _(
                "Once no boss is left standing in the room, each living hero earns an advancement. A"
                " floor gives only one."
            ),
        ),
        _ruling(
            "A3",
            _(
                "The GM picks it: a point in a base stat, more maximum health (usually 5, and present"
                " health too if the hero is conscious), or something written down, perhaps with an "
                "item or a spell. All are listed on the sheet."
            ),
        ),
    ]


def _powers() -> list[Rule]:
    return [
        _ruling(
            "P1",
            _(
                "An effect hurts, heals, or gives or ends a condition, for one target or more. Items, foes, "
                "traps and timers can have one, and the GM can invent one."
            ),
        ),
        _ruling(
            "P2",
            _(
                "An item with a stat takes one check for all its targets; other items simply work. A foe "
                "rolls an attack on each hero, unless the effect has the heroes check a stat instead."
            ),
        ),
        _ruling("P3", _("One roll of damage or healing serves every target.")),
        _ruling(
            "P4",
            _(
                "A condition can make rolls by or at its bearer easy or hard, change stats, or hurt or heal "
                "a standing bearer at the end of each round."
            ),
        ),
        _ruling(
            "P5",
            _(
                "Conditions act and count down as a round ends. One that came on the GM's turn, or after its "
                "hero had acted, waits for the next round."
            ),
        ),
        _ruling(
            "P6", _("A second condition of the same name replaces the first. Rest ends the counted ones.")
        ),
        _ruling("P7", _("Whatever the dice say, the GM may set any damage or healing to another number.")),
        _ruling(
            "P8",
            _(
                "A condition can end when the party leaves the room, when its bearer rests, or when the one "
                "who gave it falls."
            ),
        ),
        _ruling(
            "P9",
            _(
                "An ally has numbers like a foe's, fights for the heroes and follows them from room to room. "
                "Its defense is 10. At 0 health it is out of the fight, but never dies."
            ),
        ),
    ]


def rulebook() -> list[Chapter]:
    return [
        Chapter(_("Turns"), _turns()),
        Chapter(_("Checks"), _checks()),
        Chapter(_("Damage and progress"), _damage()),
        Chapter(_("Stats"), _stats()),
        Chapter(_("Health"), _health()),
        Chapter(_("Death"), _death()),
        Chapter(_("Loot"), _loot()),
        Chapter(_("The coin"), _coin()),
        Chapter(_("Advancement"), _advancement()),
        Chapter(_("Effects and conditions"), _powers()),
    ]
