"""Powers, conditions and stacks in the window."""

import json
import random

import pytest

from companion.exchange.starter import starter_set
from companion.model.basics import dice
from companion.model.questions.players_view import has_turn
from companion.model.questions.show import show_table
from companion.model.rules.conditions import AddCondition
from companion.model.rules.gear import AddItem
from companion.model.rules.health import Damage, Heal
from companion.model.rules.party import BenchHero
from companion.model.rules.targets import AddFoe, EditTarget, RemoveTarget
from companion.model.rules.timers import AddTimer
from companion.model.rules.use_commands import UsePower
from companion.model.state.power import Power
from companion.reading.powers import read_power
from companion.storage.campaign_file import CampaignFile
from companion.storage.document import read_campaign
from companion.text.powers import usual_conditions
from companion.ui.parts.forms.item import ItemEditor
from companion.ui.parts.forms.power import PowerEditor
from companion.ui.tools.log_search import LogSearch
from tests.cli.program import start
from tests.ui.driver import settle
from tests.ui.test_input_counts import starter
from tests.ui.test_looks import assert_all_in_sight


def foe(name):
    return AddFoe.of(next(thing for thing in starter_set("ru") if thing.name == name), id="it")


def only(table, command):
    for step in (*(RemoveTarget(target=target.id) for target in table.campaign.scene.targets), command):
        assert table.desk.run(step)


def open_foes_turn(table):
    table.press("Space")
    table.press("Space")
    return table.foes_page


def throw_the_bomb(table):
    table.click(table.item("Пороховая бомба", "Тихон"))
    table.click(table.card("Гоблин 1"))
    table.click(table.card("Шаман"))
    table.enter("7")
    assert (table.target("Гоблин 1").left, table.target("Шаман").left) == (0, 3)
    return [
        {"do": "start_rounds"},
        {"do": "use_power", "source": "it", "take_out": True, "targets": ["s1", "s6"], "dice": [7]},
    ]


def bless(table):
    table.click(table.item("Благословение", "Забава"))
    table.click(table.sheet("Тихон", "health"))
    table.enter("15")
    dexterity = table.docks.heroes["tikhon"].sheet.spots["dex"]
    assert (dexterity.looks.face, "Благословение: легко" in dexterity.about) == ("5+", True)
    return [{"do": "use_power", "source": "it", "targets": ["tikhon"], "dice": [15]}]


def be_bitten(table):
    open_foes_turn(table)
    table.enter("19 2")
    assert table.desk.call.odds.keys() == {"yaropolk"}
    table.enter("3")
    assert [one.name for one in table.hero("Ярополк").conditions] == ["Яд"]
    return [
        *({"do": do} for do in ("start_rounds", "next_turn")),
        {"do": "foe_attack", "foe": "it", "hero": "yaropolk", "dice": [19, 2]},
        {"do": "use_power", "source": "it", "targets": ["yaropolk"], "dice": [3]},
        {"do": "next_turn"},
    ]


def be_breathed_on(table):
    table.click(table.card("it"))
    table.click(table.tray("power:0"))
    table.enter("20 2 20 2 20 5")
    assert [hero.health for hero in table.campaign.heroes] == [6, 5, 5, 4, 8]
    everyone = [hero.id for hero in table.campaign.heroes]
    return [
        {"do": "start_rounds"},
        {"do": "use_power", "source": "it", "targets": everyone, "dice": [20, 2, 20, 2, 20, 5]},
    ]


def without_ids(campaign):
    table = show_table(campaign)
    for one in (*table["heroes"].values(), *table["targets"].values()):
        one["conditions"] = list(one["conditions"].values())
    return table


@pytest.mark.parametrize(
    ("name", "owner", "play"),
    [
        ("Пороховая бомба", "tikhon", throw_the_bomb),
        ("Благословение", "zabava", bless),
        ("Пещерный паук", None, be_bitten),
        ("Печной змей", None, be_breathed_on),
    ],
)
def test_a_starter_entry_plays_the_same_in_the_window_and_a_script(table, tmp_path, name, owner, play):
    table.desk.run(starter(name, id="it", hero=owner)) if owner else only(table, foe(name))
    table.use_real_dice("heroes", "foes")
    CampaignFile.create(tmp_path / "copy.json", table.campaign).close()
    script = "".join(json.dumps(line) + "\n" for line in play(table))
    start("run", "-", "--campaign", tmp_path / "copy.json").communicate(script.encode())
    assert without_ids(read_campaign(tmp_path / "copy.json")) == without_ids(table.campaign)


@pytest.mark.parametrize("language", ["ru", "en"])
def test_five_heroes_with_three_conditions_each_fit_a_small_laptop(open_table, language):
    table = open_table(demo=True, language=language)
    for hero in table.campaign.heroes:
        for condition in usual_conditions()[2:5]:
            table.desk.run(AddCondition.of(condition, hero.id))
    settle()
    assert_all_in_sight(table)
    for dock in table.docks.heroes.values():
        chips = [spot.looks.role for key, spot in dock.sheet.spots.items() if key.startswith("condition:")]
        folded = dock.sheet.spots.get("more conditions")
        assert chips and chips == ["bad", "bad", "good"][: len(chips)]
        assert len(chips) + (int(folded.looks.text) if folded else 0) == 3


def test_a_consumable_with_a_die_and_a_stat_is_rolled_and_not_just_destroyed(table):
    table.desk.run(
        AddItem(id="it", name="Склянка", kind="consumable", die=8, stat="dex", uses=2, hero="tikhon")
    )
    table.click(table.item("Склянка", "Тихон"))
    table.enter()
    assert table.campaign.locate("it").item.uses == 2
    table.write("15 6")
    table.click(table.card("Шаман"))
    assert (table.target("Шаман").left, table.campaign.locate("it").item.uses) == (4, 1)


def test_a_healing_spell_dropped_on_a_foe_heals_it(table):
    table.desk.run(Damage(target="s6", amount=6))
    table.write("15 4")
    table.drag(table.item("Исцеление", "Забава"), table.card("Шаман"))
    assert table.target("Шаман").left == 8


def test_a_hidden_foes_wound_is_in_the_gms_search_and_not_in_the_panel(table, qtbot):
    table.desk.run(AddFoe(id="it", name="Упырь", health=9, hidden=True))
    table.desk.run(Damage(target="it", amount=2))
    assert "Упырь" not in str(table.docks.log.view.lines)
    table.press("Ctrl+F")
    search = table.dialog(LogSearch)
    qtbot.waitUntil(search.export.isEnabled)
    table.write("Упырь")
    assert search.count.text() == "2 строки"


@pytest.mark.parametrize(("typed", "health"), [("4+3", 3), ("-4-3", 3), ("5-2", 7)])
def test_the_health_field_adds_up(table, typed, health):
    table.click(table.sheet("Лютик", "health"))
    table.enter(typed)
    assert table.hero("Лютик").health == health


def test_a_line_that_is_not_understood_does_nothing_and_stays(table):
    table.enter("все лов или к6 и ещё 17 чего-то")
    assert ("17" in table.said, table.desk.call, bool(table.docks.tray.field.text())) == (
        True,
        None,
        True,
    )


def test_like_things_merge_and_a_stack_is_split(table):
    for hero, uses in (("tikhon", 5), ("lyutik", 7)):
        table.desk.run(AddItem(name="Стрелы", uses=uses, hero=hero))
    table.drag(table.item("Стрелы", "Тихон"), table.item("Стрелы", "Лютик"))
    assert table.last_lines == ["Тихон → Лютик: Стрелы ×5"]
    table.right_click(table.item("Стрелы", "Лютик"))
    table.choose("Отделить часть", "Забава")
    table.enter("4")
    carried = [item for hero in table.campaign.heroes for item in hero.backpack if item]
    assert [item.uses for item in carried if item.name == "Стрелы"] == [4, 8]


def test_the_power_editor_follows_its_sentence_and_its_fields(table):
    table.desk.tools.edit_item(table.hero("Тихон").equipped[1])
    form = table.dialog(ItemEditor)
    table.click(form.powers.add)
    editor = table.dialog(PowerEditor)
    table.write("несколько целей, 2к6")
    assert (editor.at.value(), editor.dice.text()) == ("several", "2d6")
    table.click(editor.save.buttons["dex"])
    assert read_power(editor.sentence.text()).spec == (power := Power(at="several", save="dex", damage="2d6"))
    table.click(editor.confirm)
    table.click(form.confirm)
    assert table.hero("Тихон").equipped[1].power == power


def test_the_sheets_show_who_has_yet_to_act_and_helping_is_an_action(table):
    table.press("Space")
    table.click(table.title("Лютик", "menu"))
    table.choose("Помочь союзнику", "Тихон")
    waiting = [hero.name for hero in table.campaign.heroes if has_turn(table.campaign.round, hero)]
    assert waiting == ["Ярополк", "Мирослава", "Тихон", "Забава"]
    assert table.docks.heroes["tikhon"].sheet.spots["dex"].looks.face == "5+"


def test_a_foes_text_is_folded_until_asked_for(table):
    table.desk.session.perform(EditTarget(target="s6", description="Прячется за чужими спинами."))
    page = open_foes_turn(table)
    assert "Прячется" not in str([table.said, *((spot.looks, spot.about) for spot in page.spots.values())])
    table.click(table.foes("text:s6"))
    assert table.said == "Шаман: Прячется за чужими спинами."


def heroes_act(table):
    for name in [hero.name for hero in table.campaign.living]:
        standing = table.campaign.scene.standing
        if standing and table.hero(name).state == "up":
            table.click(table.card(min(standing, key=lambda target: target.left).id))
            # Lucky dice, so that the party lives to see every room.
            table.write("19 3")
            table.click(table.sheet(name, "str"))


def finish_the_round(table, number):
    while table.campaign.round and table.campaign.round.number == number:
        waiting = table.desk.foes.line.waiting
        if table.desk.rolls.is_gm_rolling:
            table.enter()
        elif table.window.drawer_page != "foes":
            table.press("Space")
        elif waiting and waiting.move.which is None:
            table.write("1 ")
        else:
            table.enter()


def test_the_sample_is_played_to_its_last_boss_with_nothing_patched_by_hand(table, monkeypatch):
    monkeypatch.setattr(dice._RANDOM, "randint", random.Random(3).randint)
    for _scene in table.campaign.scenes:
        table.press("Space")
        # The party dawdles, so that timers and bosses' powers have their time.
        for _round in range(3 if table.campaign.scene.timers else 0):
            finish_the_round(table, table.campaign.round.number)
        while table.campaign.scene.standing:
            assert any(hero.state == "up" for hero in table.campaign.heroes)
            current = table.campaign.round
            heroes_act(table)
            if current:
                finish_the_round(table, current.number)
        if table.campaign.round:
            table.click(table.bar("stop"))
        table.click(table.bar("rest"))
        table.choose("Несколько дней")
        table.press("Ctrl+Shift+D")
    commands = [step.command for step in table.desk.session.game.steps_back()]
    assert table.campaign.beaten_floors == (1, 2, 3)
    assert not [command for command in commands if isinstance(command, Damage | Heal | AddCondition)]
    assert {"millstones-timer", "s18", "s41", "s61"} <= {
        getattr(command, "source", None) for command in commands
    }


def test_a_timer_that_runs_out_offers_its_effect_and_then_has_had_it(table):
    only(table, AddTimer(id="tide", name="Прилив", rounds=1, power=Power(at="all", damage="1")))
    for _turn in range(2):
        table.press("Space")
    table.click(table.bubble.buttons[0])
    table.enter()
    assert (table.hero("Лютик").health, table.desk.foes.moves) == (9, [])


def test_one_d20_that_blesses_three_is_one_line_in_the_log(table):
    table.desk.run(starter("Благословение", id="it", hero="zabava"))
    before = len(table.docks.log.view.lines)
    table.desk.run(UsePower(source="it", targets=("tikhon", "lyutik", "yaropolk")), [19])
    lines = [logged.line.text for logged in table.docks.log.view.lines][before:]
    assert (sum("успех" in line for line in lines), len(lines)) == (1, 5)


def test_a_hero_who_leaves_the_table_is_no_longer_picked(table):
    table.click(table.item("Праща", "Тихон"))
    table.desk.run(BenchHero(hero="tikhon"))
    assert table.desk.picks.aim.hero is None
