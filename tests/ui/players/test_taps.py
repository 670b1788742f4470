"""No tap lands on something else, and nothing that a player should see is covered or gone too soon."""

import pytest

from companion.model.state.power import Power
from tests.ui.players.browser import button, by_players, face, gm, on_card, slot, tile

LYUTIK = ".ally:has-text('Лютик')"
POTION = {"id": "tea", "name": "Чай", "kind": "consumable", "heals": "2", "hero": "tikhon"}
_WHAT_IS_AT = "([x, y]) => document.elementFromPoint(x, y).className"


def centre(phone, selector):
    box = phone.do(phone.page.locator(selector).bounding_box)
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_a_double_tap_on_a_potion_only_opens_its_card(table, tikhon):
    phone = tikhon
    gm(table, "add_item", **POTION)
    phone.tap(tile("Чай"))
    _x, use_y = centre(phone, "#picked .primary")
    phone.tap("#close-card")
    # The tile is brought to the very place where the card's "Use" will be.
    phone.asks(f"scrollBy(0, {centre(phone, tile('Чай'))[1] - use_y})")
    assert centre(phone, tile("Чай"))[1] == pytest.approx(use_y, abs=2)
    phone.hammer(tile("Чай"), 3)
    phone.sees("#picked b", "Чай")
    phone.settle()
    assert by_players(table) == []


def test_a_card_that_goes_leaves_a_shield_and_one_whose_item_is_taken_stays(table, tikhon):
    phone = tikhon
    phone.tap("#stash " + tile("Копьё"))
    take = centre(phone, on_card("В рюкзак"))
    phone.hold_timers()
    spear = next(item for item in table.campaign.items() if item.name == "Копьё")
    gm(table, "move_item", item=spear.id, hero="zabava", area="backpack")
    phone.sees("#picked", "уже забрали")
    assert "shield" in phone.do(lambda: phone.page.evaluate(_WHAT_IS_AT, take))
    phone.release_timers()
    phone.asks("scrollTo(0, 9999)")
    phone.hammer("#close-card", 3)
    assert (phone.asks("[location.search, choice.open]"), by_players(table)) == (["", False], [])


def test_whoever_is_asked_how_many_of_what_is_gone_is_told(table, tikhon):
    gm(table, "add_item", id="gold", name="Золото", uses=90)
    tikhon.tap(tile("Золото"), on_card("В рюкзак"))
    tikhon.fill(30)
    gm(table, "set_count", item="gold", uses=50)
    tikhon.sees("dialog", "Всё: 50")
    assert tikhon.asks("document.activeElement.value") == "30"
    gm(table, "move_item", item="gold", hero="lyutik", area="backpack")
    tikhon.sees("dialog", "уже забрали")


def test_the_stashs_heading_takes_no_tap_and_its_empty_slot_does(table, tikhon):
    tikhon.tap(tile("Рубин"), "#stash .heading")
    tikhon.settle()
    assert by_players(table) == []
    tikhon.tap("#stash .slot:not(.item)")
    tikhon.sees("#stash", "Рубин")


def test_a_slot_at_the_bottom_edge_waits_for_a_drag(table, tikhon):
    phone, goal, first = tikhon, slot("backpack", 9), table.hero("Тихон").equipped[0]
    height = round(centre(phone, goal)[1]) + 10
    phone.do(lambda: phone.page.set_viewport_size({"width": 360, "height": height}))
    phone.drag(slot("equipped", 0), goal, rest_ms=1_000)
    phone.sees(goal, first.name)
    assert phone.asks("scrollY") == 0


@pytest.mark.parametrize("way", ["tap", "drag"])
def test_a_potion_that_is_brought_to_a_fallen_hero_is_used(table, tikhon, way):
    gm(table, "add_item", **POTION)
    gm(table, "damage", [3], target="lyutik", amount=10)
    tikhon.sees(LYUTIK, "Умирает")
    if way == "tap":
        tikhon.tap(tile("Чай"), LYUTIK)
    else:
        tikhon.asks("scrollTo(0, 200)")
        tikhon.drag(tile("Чай"), LYUTIK)
    tikhon.sees(LYUTIK, "2/10")
    assert table.campaign.find_item("tea") is None


def test_a_drag_to_a_fallen_hero_tells_what_it_costs_or_why_it_cannot_be(table, tikhon):
    gm(table, "add_item", **POTION)
    gm(table, "start_rounds")
    gm(table, "damage", [3], target="lyutik", amount=10)
    tikhon.sees(LYUTIK, "Умирает")
    tikhon.asks(f"scrollBy(0, {centre(tikhon, LYUTIK)[1] - 130})")
    tikhon.drag("#stash " + tile("Копьё"), LYUTIK)
    tikhon.sees("#toast", "Сначала возьмите")
    tikhon.asks("scrollTo(0, 200)")
    tikhon.drag(tile("Чай"), LYUTIK)
    tikhon.tap(button("два действия"))
    tikhon.sees(LYUTIK, "2/10")


def test_a_face_that_the_gm_typed_for_a_player_who_was_quicker_goes_to_nobody(
    table, dialog, tikhon, monkeypatch
):
    monkeypatch.setattr("companion.ui.desk.desk._SECONDS_TO_NOTICE", 600)
    table.click(dialog.may_type)
    dialog.close()
    table.activate(table.window)
    table.use_real_dice("heroes")
    gm(table, "start_rounds")
    for hero in ("tikhon", "lyutik"):
        gm(table, "damage", [3], target=hero, amount=10)
    gm(table, "next_turn")
    table.write("7")
    tikhon.tap("#life-die", face(20))
    tikhon.sees("#turn", "Ждём: Лютик")
    assert (table.docks.tray.field.text(), tikhon.texts(".own-turn")) == ("", [])
    table.enter()
    assert table.hero("Лютик").turns_left == 3
    table.enter("20")
    assert table.hero("Лютик").health == 1


def test_a_page_follows_the_laptop_into_another_language(table, tikhon):
    table.window.switch(language="en")
    tikhon.sees("#vitals", "Difficulty")


def test_a_call_takes_the_place_of_an_attacks_pad_and_the_hit_waits(table, dialog, tikhon):
    phone = tikhon
    table.click(dialog.may_type)
    phone.tap(tile("Праща"), on_card("Шаман"))
    phone.sees("dialog h2", "Праща → ШаманНужно 8+")
    phone.tap(face(19))
    phone.sees("#prompt", "d6")
    phone.settle()
    phone.do(lambda: phone.page.touchscreen.tap(180, 90))
    assert phone.asks("choice.open")
    table.desk.picks.make_up(Power(save="dex", damage="1", at="all"))
    phone.lacks("dialog")
    phone.tap("#half-typed button")
    phone.sees("#toast", "которого ждёт мастер")
    phone.tap("[data-stat=dex]")
    phone.sees("dialog h2", "Проверка: Ловкость")
    phone.tap(face(4))
    phone.sees("#call", "4: провалЖдём: Ярополк")
    phone.tap("#half-typed button", face(5))
    phone.sees("#toast", "урон 5")
    assert (table.desk.call.faces, table.target("Шаман").left) == ({"tikhon": 4}, 5)


def test_a_typed_hit_whose_target_falls_is_not_lost_in_silence(table, dialog, tikhon):
    table.click(dialog.may_type)
    tikhon.tap(tile("Праща"), on_card("Шаман"), face(19))
    tikhon.sees("#prompt", "d6")
    tikhon.settle()
    gm(table, "damage", target=table.target("Шаман").id, amount=99)
    tikhon.sees("#toast .refusal", "Праща → Шаман")


def test_a_pad_for_the_roll_for_life_stays_open_as_the_heroes_turn_ends(table, dialog, tikhon):
    table.click(dialog.may_type)
    gm(table, "start_rounds")
    gm(table, "damage", [3], target="tikhon", amount=10)
    tikhon.tap("#life .primary")
    tikhon.sees("dialog h2", "Бросок на жизньНужно 20")
    gm(table, "next_turn")
    tikhon.sees("#life-die", "Бросок на жизнь")
    tikhon.tap(face(20))
    tikhon.sees("#health", "1/10")
    assert table.campaign.round.turn == "gm"


def test_a_locked_phone_and_a_page_loaded_anew_show_what_they_missed(table, dialog, tikhon):
    phone, goblin = tikhon, table.target("Гоблин 1").id

    def lock(is_locked):
        phone.asks(
            f"Object.defineProperty(document, 'hidden', {{value: {is_locked}, configurable: true}}), 0"
        )
        phone.asks("document.dispatchEvent(new Event('visibilitychange'))")

    gm(table, "heal", target="tikhon", amount=1)
    phone.sees("#toast", "Здоровье +1")
    lock("true")
    gm(table, "foe_attack", [19, 2], foe=goblin, hero="tikhon")
    phone.sees("#health", "6/10")
    lock("false")
    phone.do(lambda: phone.page.goto("about:blank"))
    gm(table, "add_condition", target="tikhon", name="Яд")
    phone.open(dialog.code.link)
    assert phone.texts("#missed .told") == ["По вам попали: урон 2", "Тихон: Яд"]
    phone.tap(button("Понятно", "#missed"))
    phone.do(lambda: (phone.page.reload(), phone.page.wait_for_selector(".slot")))
    phone.lacks("#missed")
    phone.sees("#history", "урон 2")


def test_buttons_are_large_names_differ_and_the_offline_line_covers_no_stat(table, dialog, tikhon):
    phone = tikhon
    small = (
        "[...document.querySelectorAll('button')].filter(b => b.offsetHeight && b.offsetHeight < 44).length"
    )
    table.click(dialog.may_roll)
    gm(table, "start_rounds")
    gm(table, "add_condition", target="tikhon", name="Яд")
    for element in ("огня", "холода"):
        gm(table, "add_item", name=f"Зелье великой защиты от стихии {element}", hero="tikhon")
    phone.tap(tile("холода"))
    assert phone.asks(small) == 0
    assert phone.texts(tile("Зелье") + " .name") == ["Зелье… огня", "Зелье… холода"]
    phone.asks("scrollTo(0, 0)")
    phone.network(offline=True)
    phone.sees("#trouble", "Нет связи")
    line, stats = (phone.do(phone.page.locator(one).bounding_box) for one in ("#trouble", ".stats"))
    assert line["y"] + line["height"] <= stats["y"]


def test_an_older_browser_gets_a_message(table, dialog, tikhon):
    page = tikhon.page
    tikhon.lacks("#too-old")
    tikhon.do(lambda: (page.add_init_script("delete window.HTMLDialogElement"), page.reload()))
    tikhon.has_in_view("#too-old [lang=ru]", "#too-old [lang=en]")
    assert tikhon.texts(".slot") == []
