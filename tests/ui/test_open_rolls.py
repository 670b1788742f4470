"""Open rolls and what is hidden, as the window shows them."""

import random

import pytest

from companion.model.rules.health import Damage, DeathRoll
from companion.model.rules.journal import Note
from companion.model.rules.play import refusal_of
from companion.model.rules.targets import AddFoe
from companion.model.rules.timers import AddTimer
from companion.model.rules.use_commands import Check, UsePower
from companion.model.state.power import Power
from companion.storage.backups import list_backups
from companion.text.recap import as_text, recap
from tests.model.secret_play import command_with_secrets
from tests.ui.driver import settle
from tests.ui.test_powers import open_foes_turn
from tests.ui.test_tray import shown, strike

HOWL = Power(name="Вой", text="Из склепа", at="all", damage="d6")


def phone(table, hero, *numbers, target="s6"):
    item = next(item for item in table.hero(hero).equipped if item and item.kind == "weapon")
    attack = Check(hero=hero, stat=item.usual_stat, item=item.id, target=target)
    table.desk.table.phones.send(hero, attack, numbers, may_roll=True)
    settle()


def call_for_saves(table):
    table.enter("все лов или к6")
    table.desk.table.calls.answer("lyutik", [2])
    settle()


def test_space_does_not_drop_a_half_answered_call_and_offers_the_ways_out(table):
    call_for_saves(table)
    table.click(table.bar("next"))
    assert (table.campaign.round, table.desk.call.faces) == (None, {"lyutik": 2})
    assert [button.text() for button in table.bubble.buttons][-1] == "Отменить проверку"
    table.click(table.bubble.buttons[1])
    assert table.hero("Лютик").health < 10 and table.desk.call is None


def test_an_attack_is_made_in_the_middle_of_a_call_which_then_comes_back(table):
    call_for_saves(table)
    table.click(table.item("Двуручный меч", "Ярополк"))
    assert shown(table, "waiting").text == "1"
    table.write("14 7")
    table.click(table.card("Шаман"))
    assert (table.target("Шаман").left, table.desk.call.faces) == (3, {"lyutik": 2})
    assert table.docks.tray.field.placeholderText() == "Что выпало на d20, слева направо"


def test_the_tray_says_whose_dying_die_it_asks_for(table):
    table.use_real_dice("heroes", "foes")
    table.desk.run(UsePower(power=Power(damage="10"), targets=("lyutik", "tikhon")))
    assert shown(table)[3:5] == ("Ходы до смерти", "Лютик")
    table.enter("3")
    assert shown(table)[3:5] == ("Ходы до смерти", "Тихон")


def test_a_phones_roll_is_offered_had_plus_three_and_is_not_repeated_by_enter(table):
    phone(table, "yaropolk", 7)
    assert "roll" not in table.docks.tray.tray.spots
    table.use_real_dice("heroes")
    table.click(table.tray("had_easy"))
    table.enter("5")
    assert (table.target("Шаман").left, table.desk.session.entries[-1].by) == (5, "Ярополк")


def test_a_phones_half_typed_roll_is_in_the_tray_and_leaves_the_gm_alone(table):
    table.use_real_dice("heroes")
    table.click(table.sheet("Тихон", "wis"))
    table.write("1")
    phone(table, "yaropolk", 15)
    assert (table.docks.tray.field.text(), table.desk.need.label.owner) == ("1", "tikhon")
    table.click(table.tray("waiting"))
    table.choose("Ярополк: Двуручный меч → Шаман, выпало 15, теперь d8", "Пусть бросит программа")
    assert table.target("Шаман").left < 10 and "waiting" not in table.docks.tray.tray.spots


def test_a_roll_that_loses_its_only_target_says_so_with_its_faces(table):
    table.use_real_dice("heroes")
    strike(table, "15")
    phone(table, "yaropolk", 20, 8, 12)
    assert (table.desk.need, table.said) == (
        None,
        "Бросок (15) не сыгран. С целью «Шаман» уже покончено.",
    )


def test_escape_asks_before_it_drops_a_call_that_has_faces(table):
    call_for_saves(table)
    table.press("Esc")
    assert table.desk.call.faces == {"lyutik": 2}
    table.click(table.bubble.buttons[-1])
    assert table.desk.call is None


@pytest.mark.parametrize(("d20s_first", "typed"), [(False, "18 5 3 4"), (True, "18 3 4")])
def test_a_foe_that_falls_in_the_foes_turn_takes_its_own_dice_and_no_target_shifts(table, d20s_first, typed):
    table.use_real_dice("foes")
    table.desk.foes.set_order(d20s_first)
    page = open_foes_turn(table)
    aimed = {move.key: move.targets for move in table.desk.foes.moves[1:]}
    table.write(typed)
    phone(table, "yaropolk", 15, 8, target="s1")
    assert page.field.text() == "3 4 "
    assert {move.key: move.targets for move in table.desk.foes.moves} == aimed


def test_a_hidden_foe_attacks_from_its_menu_and_a_hidden_timer_is_recalled(table):
    table.use_real_dice("foes")
    table.desk.run(AddFoe(id="it", name="Упырь", health=9, hidden=True))
    table.right_click((table.window.strip, "hidden"))
    table.choose("Упырь", "Атак", "Лютик")
    assert shown(table, "who")[0] == "Нечто невидимое → Лютик"
    table.enter("19 3")
    assert table.last_lines == ["Нечто невидимое → Лютик: попадание, урон 3"]
    table.desk.run(AddTimer(name="Потоп", rounds=1, hidden=True))
    table.press("Space")
    assert table.window.drawer_page == "foes"
    table.press("Space")
    assert (table.campaign.round.number, "таймер" in table.said) == (2, True)


def seen_on_the_laptop(table):
    """All that is drawn or said with no click on a secret. Tooltips of the foes' cards are the GM's own."""
    tray, drawn = table.docks.tray, []
    canvases = [tray.tray, table.docks.log.view, table.window.top_bar]
    if table.window.drawer_page == "foes":
        canvases.append(table.foes_page)
        drawn += [table.foes_page.prompt.text, table.foes_page.field.placeholderText()]
    for canvas in canvases:
        drawn += [(spot.looks, spot.about) for spot in canvas.spots.values()]
    buttons = [button.text() for button in table.bubble.buttons] if table.bubble else []
    cards = [spot.looks for spot in table.window.strip.spots.values()]
    return str([drawn, tray.field.placeholderText(), table.said, buttons, cards])


def test_a_hidden_foes_power_with_real_dice_shows_neither_its_name_nor_its_text(table):
    table.use_real_dice("foes")
    table.desk.run(AddFoe(id="it", name="Упырь", health=9, hidden=True, powers=(HOWL.but(save="con"), HOWL)))
    seen = []
    for index, faces in ((0, "20 20 20 20 1"), (1, "")):
        table.desk.attempt(table.desk.picks.pick_power, "it", index)
        settle()
        seen.append(seen_on_the_laptop(table))
        table.enter(faces)
        seen.append(seen_on_the_laptop(table))
        table.enter("1")
        seen.append(seen_on_the_laptop(table))
    assert "Нечто невидимое" in seen[0]
    assert not [word for word in ("Упырь", "Вой", "склеп") if word in str(seen)]


@pytest.mark.parametrize("seed", range(2))
def test_nothing_hidden_reaches_the_tray_a_reminder_the_log_or_the_foes_turn(table, seed):
    rng, desk, unseen = random.Random(seed), table.desk, 0
    table.use_real_dice("heroes", "foes")
    for _ in range(250):
        command = command_with_secrets(table.campaign, rng)
        is_refused = refusal_of(table.campaign, command)
        desk.attempt(desk.picks.roll, command)
        if is_refused:
            # A volley may ask for a d20 before it comes to the attack that can't be made.
            desk.table.cancel_all()
        while True:
            settle()
            seen = seen_on_the_laptop(table)
            assert "HIDDEN" not in seen and "UNKNOWN" not in seen
            unseen += "Нечто невидимое" in seen
            if not desk.picks.in_front:
                break
            assert desk.attempt(desk.picks.confirm)
    assert unseen > 3


def test_the_recap_after_a_restore_tells_only_what_still_happened(table):
    table.desk.run(Damage(target="s6", amount=1))
    table.desk.run(Note(text="У брода"))
    table.desk.session.back_up_before_import()
    path = table.desk.session.path
    backup = next(one for one in list_backups(path) if one.reason == "import")
    table.desk.run(Damage(target="lyutik", amount=10), [1])
    table.desk.run(DeathRoll(hero="lyutik"), [2])
    table.window.campaigns.restore(path, backup)
    told = as_text(recap(table.campaign, table.desk.session.latest_entries(1_000)()))
    assert "У брода" in told and "Лютик" not in told
