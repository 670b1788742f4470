"""Commands that are likely to mean something in a given campaign, for the tests that play at random."""

from typing import get_args

from companion.model.basics.values import STATS
from companion.model.rules.script import parse_command
from companion.model.state.campaign import OPTIONS
from companion.model.state.condition import Until
from companion.model.state.item import KINDS, Refill
from companion.model.state.power import REACHES


def random_condition(rng):
    pick = rng.choice
    return {
        "name": pick(["Яд", "яд", "Удача"]),
        "rounds": pick([None, 1, 2, "d4-1"]),
        "checks": pick([None, "easy", "hard"]),
        "stat": pick([None, None, "dex"]),
        "attacked": pick([None, "easy", "hard"]),
        "once": pick([True, False]),
        "bonuses": pick([{}, {pick(STATS): rng.randint(-3, 9)}]),
        "stuns": rng.random() < 0.1,
        **pick([{}, {"damage": "d4"}, {"heal": "2d4-3"}]),
    }


def random_power(rng):
    pick = rng.choice
    return {
        "name": pick(["", "Вихрь"]),
        "at": pick(REACHES),
        "save": pick([None, None, "dex"]),
        "half": pick([True, False]),
        "condition": pick([None, random_condition(rng)]),
        "cures": pick([None, None, "ЯД"]),
        **pick([{}, {"damage": "d6+d4"}, {"damage": "2"}, {"heal": "d4-2"}]),
        **pick([{}, {}, {"every": 2}, {"below": 4}, {"on_hit": True}]),
    }


def commands_of_version_2(campaign, rng):
    """The fields of one command of every kind, by its name, as far as the second release knows them."""

    def some(things):
        return rng.choice([thing.id for thing in things if thing] or ["nothing"])

    def maybe(value):
        return rng.choice([value, None])

    scene, pick = campaign.scene, rng.choice
    hero, ally, target, item = (
        some(campaign.heroes),
        some(campaign.heroes),
        some(scene.targets),
        some(campaign.items()),
    )
    anyone, other_scene, loot = pick([hero, target]), some(campaign.scenes), some(campaign.loot_tables)
    sheet = campaign.find_hero(hero)
    at_home = sheet.model_dump(mode="json") if sheet else {"id": "guest", "name": "Гость"}
    marked = pick([one for one in campaign.heroes if one.conditions] or [None])
    named = {"name": pick(["Гоблин", "<img src=x>", "{0}", "%s", "🎲", "я" * 200])}
    spec = named | {
        "kind": pick([*KINDS, "weapon", "weapon"]),
        "bonuses": {pick(STATS): rng.randint(-3, 9)},
        "heals": maybe("d4-1"),
        "uses": pick([1, 2, 7]),
        "stat": pick([None, None, "dex"]),
        "die": pick([None, None, 8]),
        "power": maybe(random_power(rng)),
    }
    spec["charges"] = None if spec["kind"] == "consumable" else pick([None, None, 1])
    powers = [random_power(rng) for _ in range(rng.randrange(3))]
    everyone = [one.id for one in (*campaign.heroes, *scene.targets)]
    aimed = rng.sample(everyone, min(len(everyone), rng.randrange(4)))
    hidden = {"hidden": rng.random() < 0.2}
    likes = [one for one in campaign.items() if item != "nothing" and one.is_like(campaign.locate(item).item)]
    place = {
        "hero": pick([hero, hero, None]),
        "area": pick(["equipped", "backpack", "equipped", "stash"]),
        "slot": maybe(rng.randrange(10)),
    }
    shift = {"easy": pick([True, False]), "hard": pick([True, False])}
    attack = {"foe": target, "hero": hero, **shift}
    return {
        **{name: {} for name in ("start_rounds", "next_turn", "stop_rounds", "next_floor")},
        **{
            name: {"hero": hero}
            for name in ("patch_up", "death_roll", "revive", "award_coin", "act", "run", "remove_hero")
        },
        **{name: {"target": anyone, "amount": rng.randrange(14)} for name in ("damage", "heal")},
        **{
            name: {"scene": other_scene}
            for name in ("enter_scene", "copy_scene", "remove_scene", "reveal_loot", "reset_scene")
        },
        **{name: {"table": loot} for name in ("roll_loot", "remove_loot_table")},
        **dict.fromkeys(("add_hero", "add_scene", "rename_campaign"), named),
        "add_timer": named | hidden | {"power": maybe(random_power(rng)), "repeats": maybe("d4")},
        "add_person": named | hidden,
        "note": {"text": named["name"], "secret": pick([True, False])},
        "take_place": {"hero": hero, "target": ally},
        "set_picture": {"target": maybe(anyone), "picture": maybe("a" * 32 + ".jpg")},
        "show_players": {"text": pick(["", "Темно."])},
        "add_dungeon": {"dungeon": {"scenes": [named | {"id": "room", "loot": [spec | {"id": "find"}]}]}},
        "help": {"hero": hero, "target": ally},
        "use_power": {
            "targets": aimed,
            "failed": maybe(aimed[:1]),
            "take_out": True,
            **pick(
                [
                    {"power": random_power(rng)},
                    *({"source": one} for one in (item, target, some(scene.timers))),
                ]
            ),
            **shift,
        },
        "set_count": {"item": item, **pick([{"uses": rng.randrange(9)}, {"charges": 2}, {"by": -2}])},
        "split_item": {"item": item, "uses": 1, **place},
        "merge_items": {"item": item, "into": some(likes)},
        "share_item": {"item": item, "heroes": maybe([hero, ally])},
        "set_stat": {"hero": hero, "stat": pick(STATS), "value": rng.randint(-11, 11)},
        "edit_hero": {"hero": hero, "max_health": rng.randint(1, 15), **named},
        "return_hero": {
            "file": {"hero": at_home, "as_exported": at_home},
            "take": pick(["gear", "everything"]),
        },
        "seat_hero": {"hero": hero, "seat": rng.randrange(5)},
        "bench_hero": {"hero": hero, "benched": pick([True, False])},
        "set_difficulty": {"value": rng.randint(1, 22)},
        "set_option": {"option": pick(OPTIONS), "value": pick([True, False])},
        "add_item": spec | place,
        "add_items": {"items": [spec], "scene": maybe(other_scene)},
        "move_item": {"item": item, **place},
        "use_item": {"item": item, "target": maybe(ally), "take_out": pick([True, False])},
        "edit_item": {"item": item, "to": spec},
        "remove_item": {"item": item},
        "add_foe": named
        | hidden
        | {
            "health": rng.randint(1, 9),
            "boss": pick([True, False]),
            "count": maybe(2),
            "powers": powers,
            "damage": maybe("2d4"),
            "actions": pick([1, 1, 2]),
        },
        "add_task": named
        | hidden
        | {"effort": rng.randint(1, 9), "powers": powers, "scene": maybe(other_scene)},
        "edit_target": {
            "target": target,
            "total": rng.randint(1, 9),
            "kind": pick([None, "foe", "foe", "person"]),
        },
        "remove_target": {"target": target},
        "check": {
            "hero": hero,
            "stat": pick(STATS),
            "target": pick([target, target, ally, None]),
            "item": maybe(some(sheet.items() if sheet else ())),
            **shift,
        },
        "foe_attack": attack,
        "volley": {"attacks": [attack, attack]},
        "stabilize": {"hero": hero, "target": ally, "stat": pick(["int", "wis", "str"])},
        "rest": {"length": pick(["hours", "days"])},
        "give_coin": {"hero": hero, "to": ally},
        "spend_coin": {"hero": hero, "target": maybe(target)},
        "advance": {
            "hero": hero,
            "gift": maybe(spec),
            **pick([{"stat": pick(STATS)}, {"max_health": 5}, {"note": "Чутьё"}]),
        },
        "add_condition": random_condition(rng) | {"target": anyone},
        "remove_condition": {
            "target": some([marked]),
            "condition": some(marked.conditions if marked else ()),
        },
        "edit_timer": {"timer": some(scene.timers), "left": rng.randrange(3)},
        "remove_timer": {"timer": some(scene.timers)},
        "edit_scene": {"scene": other_scene, "position": rng.randrange(3), "floor": rng.randint(1, 9)},
        "name_floor": named | {"floor": rng.randint(1, 3)},
        "set_loot_table": named | {"rows": [{"item": spec}]},
        "roll": {"expression": "2d6-1"},
    }


def _add_endings(fields, rng):
    """To every condition among these fields, however deep."""
    if isinstance(fields, dict) and "stuns" in fields:
        fields |= {
            "until": rng.choice([None, "source", *get_args(Until)]),
            "text": rng.choice(["", "Жжётся"]),
        }
    elif isinstance(fields, dict | list):
        for part in fields.values() if isinstance(fields, dict) else fields:
            _add_endings(part, rng)


def _item_fields(spec, campaign, rng):
    pick = rng.choice
    carried = [item.name.upper() for hero in campaign.heroes for item in hero.items()]
    refill = None if spec["kind"] == "consumable" else pick([None, None, *get_args(Refill)])
    return {
        "lore": pick(["", "Дедов"]),
        "refill": refill,
        "max_charges": refill and pick([None, 2]),
        "ammo": pick([None, pick([spec["name"], *carried])]),
        "unknown": rng.random() < 0.2,
    }


def commands_for(campaign, rng):
    """The fields of one command of every kind, by its name."""
    commands, scene, pick = commands_of_version_2(campaign, rng), campaign.scene, rng.choice
    _add_endings(commands, rng)

    def some(things):
        return pick([thing.id for thing in things] or ["nothing"])

    def sometimes(value):
        return pick([value, None, None])

    def amounts(*keys):
        return {"amounts": sometimes({key: pick([0, 1, 9]) for key in keys if key})}

    everyone = [*campaign.heroes, *scene.targets]
    fighters = [one for one in scene.targets if one.side != "neutral"]
    attack = {"source": some(fighters), "target": some(everyone), "easy": pick([True, False])}
    commands["attack"] = attack | amounts(attack["target"])
    for name in ("check", "use_item", "damage", "heal", "spend_coin"):
        commands[name] |= amounts(commands[name]["target"])
    for name in ("foe_attack", "patch_up"):
        commands[name] = commands[name] | amounts(commands[name]["hero"])
    commands["use_power"] |= amounts(*commands["use_power"]["targets"][:2])
    commands["next_turn"] |= amounts(*(f"{one.id}/Яд" for one in everyone))
    commands["volley"]["attacks"][1] = pick([commands["attack"], commands["foe_attack"]])
    if dead := [hero for hero in campaign.heroes if hero.is_dead]:
        commands["revive"] = {"hero": some(dead)}
    commands["rest"]["heroes"] = sometimes([some(campaign.party)])
    # One spec is shared by all the commands that make an item but the first.
    spec = commands["edit_item"]["to"]
    spec |= _item_fields(spec, campaign, rng)
    commands["add_item"] |= spec
    for name in JOINING:
        commands[name] = commands[name] | {"join": pick([True, False])}
    commands["add_foe"] |= {
        "ally": rng.random() < 0.3,
        "lore": pick(["", "Из болот"]),
        # An id may be used again in another scene, unless it is an ally's.
        "id": sometimes(pick(["ogre", "dog"])),
        "scene": sometimes(some(campaign.scenes)),
    }
    if rng.random() < 0.2:
        commands["edit_target"] |= pick([{"kind": "ally"}, {"hidden": True}, {"hidden": False}])
    home = pick([scene, scene, pick(campaign.scenes)])
    timing = {"rounds": pick([None, 2, "d4"]), "ends_with": sometimes(some(home.targets)), "scene": home.id}
    commands["add_timer"] |= timing
    commands["set_premise"] = {"floor": home.floor, "text": pick(["", "Тайна этажа"])}
    (room,) = commands["add_dungeon"]["dungeon"]["scenes"]
    room = room | {"id": pick([home.id, "from the notes"]), "origin": {"text": pick("ab") * 12}}
    commands["merge_dungeon"] = {"dungeon": {"scenes": [room]}, "kept": pick([[], [home.id]])}
    if rng.random() < 0.5:
        commands["edit_timer"] = timing | {"timer": some(home.timers), "without": pick([[], ["ends_with"]])}
    return commands


JOINING = (
    *("add_item", "add_items", "split_item", "reveal_loot", "roll_loot"),
    *("advance", "remove_hero", "take_place"),
)
# Play is mostly these.
COMMON = (
    ["move_item"] * 12
    + ["add_item", "next_turn", "check", "damage"] * 5
    + ["add_foe", "use_item", "use_power", "advance"] * 3
)


def random_command(campaign, rng):
    commands = commands_for(campaign, rng)
    name = rng.choice([*commands, *COMMON, "attack", "attack", "death_roll", "revive"])
    return parse_command({"do": name, **commands[name]})
