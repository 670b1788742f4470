"""The page tells the truth: in a real Chromium with touch, at 360×560, through lag and lost connections."""

import threading
from contextlib import contextmanager

from PySide6.QtGui import QImage

from companion.model.basics.refusal import Refusal
from companion.model.rules.pictures import SetPicture
from companion.model.state.power import Power
from companion.text.refusals import explain
from tests.ui.players.browser import button, by_players, gm, on_card, slot, tile

PATCH_UP = "#aid :text('Подлататься')"


@contextmanager
def asleep(dialog):
    """The laptop's sockets take what comes, and nothing answers."""
    woken = threading.Event()
    dialog.host.server._loop.call_soon_threadsafe(woken.wait)
    try:
        yield
    finally:
        woken.set()


def test_what_matters_stays_in_view_and_a_silent_laptop_shows(table, dialog, tikhon):
    phone = tikhon
    gm(table, "add_items", items=[{"name": f"Камень {number}"} for number in range(30)])
    phone.sees("#stash .heading", "34")
    phone.asks("scrollTo(0, 9999)")
    phone.has_in_view("#health", "#turn", "#coin", "#link")
    # The page's own clock is wound on, so that this asks nothing of the machine's speed.
    phone.do(phone.page.clock.install)
    phone.do(lambda: (phone.page.reload(), phone.page.wait_for_selector(".slot")))
    phone.asks("scrollTo(0, 9999)")
    with asleep(dialog):
        phone.do(lambda: phone.page.wait_for_timeout(200))
        phone.do(lambda: phone.page.clock.run_for(4_700))
        assert phone.asks("!trouble.hidden && trouble.getBoundingClientRect().top > 0 && scrollY > 300")
    phone.lacks("#trouble")


def test_a_double_tap_rolls_once(table, dialog, tikhon):
    table.click(dialog.may_roll)
    gm(table, "set_difficulty", value=30)
    tikhon.sees("#difficulty", "30")
    tikhon.hammer(PATCH_UP, 3)
    tikhon.settle()
    assert by_players(table) == ["patch_up"]
    tikhon.tap(slot("equipped", 0))
    tikhon.hammer(on_card("Просто бросить"), 3)
    tikhon.settle()
    assert by_players(table) == ["patch_up", "check"]


def test_a_slow_network_shows_waiting_and_drinks_one_potion(table, tikhon):
    phone = tikhon
    gm(
        table,
        "add_item",
        id="tea",
        name="Чай",
        kind="consumable",
        heals="1",
        uses=3,
        hero=table.hero("Тихон").id,
    )
    phone.tap(tile("Чай"))
    phone.network(lag_ms=1_200)
    phone.tap("#picked .primary")
    assert phone.asks("!waiting.hidden")
    phone.asks("""import("/orders.js").then(({run}) => run({do: "use_item", item: "tea"}))""")
    phone.sees(tile("Чай"), "×2")
    phone.settle()
    assert (by_players(table), phone.asks("trouble.hidden")) == (["item_used"], True)


def test_an_answer_that_is_lost_is_asked_for_again_and_acts_once(table, dialog, tikhon):
    table.click(dialog.may_roll)
    tikhon.do(
        lambda: tikhon.page.route("**/api/command*", lambda route: (route.fetch(), route.abort()), times=1)
    )
    tikhon.tap(PATCH_UP)
    tikhon.settle()
    tikhon.sees("#toast", "Подлататься")
    assert by_players(table) == ["patch_up"]


def test_taps_made_with_no_connection_never_land(table, dialog, tikhon):
    phone = tikhon
    table.click(dialog.may_roll)
    phone.sees("#aid", "Подлататься")
    with asleep(dialog):
        phone.tap(PATCH_UP)
        phone.sees("#toast", "Ноутбук мастера не ответил")
        phone.tap(PATCH_UP)
        phone.sees("#toast", "ничего не отправлено")
    phone.lacks("#trouble")
    phone.network(offline=True)
    phone.sees("#trouble", "Нет связи")
    phone.hammer(PATCH_UP, 3)
    phone.network()
    phone.lacks("#trouble")
    phone.tap(tile("Рубин"), button("Экипировать", "#picked"))
    phone.settle()
    assert by_players(table) == ["item_moved"]


def test_an_ally_at_the_edge_waits_for_a_drag_and_the_edge_still_scrolls(table, tikhon):
    phone, ally = tikhon, ".ally:has-text('Лютик')"
    for number in range(4):
        gm(table, "add_item", id=f"gift{number}", name=f"Дар{number}", hero=table.hero("Тихон").id)
    gm(table, "add_items", items=[{"name": f"Камень {number}"} for number in range(30)])
    phone.sees("#stash .heading", "34")
    phone.do(lambda: phone.page.set_viewport_size({"width": 360, "height": 480}))
    for number in range(4):
        phone.settle()
        phone.asks("document.querySelector('.party').scrollIntoView({block: 'end'})")
        phone.drag(tile(f"Дар{number}"), ally, rest_ms=700)
        phone.lacks(tile(f"Дар{number}"))
        assert table.campaign.locate(f"gift{number}").owner.name == "Лютик"
    phone.settle()
    phone.asks("scrollTo(0, 0)")
    top = phone.do(phone.page.locator(slot("equipped", 0)).bounding_box)["y"]
    phone.drag(slot("equipped", 0), 480 - top - 25, rest_ms=1_500)
    assert phone.asks("scrollY") > 100


def test_own_rolls_stay_whoever_else_rolls_and_the_page_keeps_still(table, dialog, tikhon):
    phone, hero, foe = tikhon, table.hero("Тихон").id, table.target("Шаман").id
    table.click(dialog.may_roll)
    phone.tap("[data-stat=wis]")
    phone.sees("dialog", "Основа")
    phone.tap(button("Просто бросить"))
    phone.sees("#toast", "Мудрость")
    assert phone.asks("scrollY") == 0
    gm(table, "check", [19, 1], hero=hero, stat="str", target=foe)
    gm(table, "check", [3], hero=table.hero("Лютик").id, stat="cha")
    phone.sees("#roll", "Лютик")
    assert phone.texts("#history .happening p:first-child") == ["Сила → Шаман", "Мудрость"]


def test_gifts_tell_both_sides_and_reading_gives_nothing_away(table, dialog, tikhon):
    phone, before, own, other = tikhon, table.campaign, table.hero("Тихон").id, table.hero("Забава").id
    phone.tap(tile("Топор"), ".ally:has-text('Забава')")
    phone.sees("dialog", "Топор → Забава")
    phone.tap(button("Закрыть"))
    assert table.campaign is before
    phone.tap(tile("Топор"), button("Отдать", "#picked"), button("Забава"))
    phone.sees("#toast", "Забава получает от вас: Топор")
    phone.tap("#coin", button("Передать"), button("Забава"))
    phone.sees("#toast", "Забава получает от вас: монетка")
    gm(table, "give_coin", hero=other, to=own)
    phone.sees("#toast", "Забава передаёт вам: монетка")
    gm(table, "move_item", item=table.hero("Забава").equipped[0].id, hero=own, area="backpack")
    phone.sees("#toast", f"Забава передаёт вам: {before.hero(other).equipped[0].name}")

    gm(table, "damage", [1], target=other, amount=99)
    gm(table, "death_roll", [2], hero=other)
    phone.sees(".ally:has-text('Забава')", table.hero("Забава").name)
    phone.tap(slot("equipped", 0), button("Отдать", "#picked"))
    phone.sees(button("Забава") + ":disabled", "не может ничего взять")
    phone.tap(button("Закрыть"))
    before = table.campaign
    phone.asks("scrollTo(0, 150)")
    phone.drag(slot("backpack", 1), ".ally:has-text('Забава')")
    phone.sees("#toast", "не может ничего взять")
    assert table.campaign is before


def test_it_tells_of_the_turn_the_action_and_a_hit(table, tikhon):
    phone, hero = tikhon, table.hero("Тихон").id
    phone.sees("#turn", "Свободная игра")
    gm(table, "start_rounds")
    phone.sees("#toast", "ваш ход")
    gm(table, "act", hero=hero)
    phone.sees("#turn", "ваш ход сделан")
    gm(table, "next_turn")
    phone.sees("#turn", "ходит мастер")
    gm(table, "foe_attack", [19, 2], foe=table.target("Гоблин 2").id, hero=hero)
    phone.sees("#toast", "По вам попали: урон 2")


def test_a_benched_hero_is_told_why_and_a_link_comes_back_by_itself(table, dialog, tikhon):
    phone, hero, path = tikhon, table.hero("Тихон").id, table.desk.session.path
    table.click(dialog.may_roll)
    gm(table, "bench_hero", hero=hero, benched=True)
    phone.sees("#barred", "в запасе")
    phone.tap("#stash .item >> nth=0")
    assert phone.texts("#picked .action") == []
    phone.tap("#close-card", "[data-stat=str]")
    assert phone.texts("dialog button")[1:] == ["Закрыть"]
    phone.sees("dialog .dimmed", "в запасе")

    gm(table, "remove_hero", hero=hero)
    phone.sees("#trouble", "не работает")
    phone.lacks("#sheet")
    table.desk.undo()
    phone.lacks("#trouble")
    phone.has_in_view("#health")

    table.window.campaigns.open_sample()
    phone.sees("#trouble", "Нет связи")
    table.window.campaigns.open(path)
    phone.lacks("#trouble")


def test_the_coin_is_offered_only_on_this_rounds_hit(table, tikhon):
    phone, hero = tikhon, table.hero("Тихон").id
    gm(table, "start_rounds")
    gm(table, "check", [19, 1], hero=hero, stat="str", target=table.target("Шаман").id)
    phone.tap("#coin")
    phone.sees("dialog", "+d12 → Шаман")
    number = table.campaign.round.number
    while table.campaign.round.number == number:
        gm(table, "next_turn")
    phone.lacks(button("Шаман"))
    phone.sees("dialog", "за столом")


def test_long_names_keep_their_numbers_and_there_are_equip_and_the_rules(table, dialog, tikhon):
    phone, long = tikhon, "Очень длинное название для одной вещи или врага, которое не помещается"
    table.click(dialog.may_roll)
    gm(table, "add_foe", name=long, health=3, count=2)
    gm(table, "add_item", id="long", name=long, uses=20, hero=table.hero("Тихон").id)
    phone.sees("[data-item=long] .count", "×20")
    phone.tap("[data-item=long]")
    phone.sees("#picked b", f"{long} ×20")
    phone.tap(button("Экипировать", "#picked"))
    phone.sees("[data-item=long][data-area=equipped]", "×20")
    phone.tap(tile("Топор"))
    phone.sees(on_card("три оружия") + ":disabled", "Экипировать")
    phone.tap("#close-card", "[data-stat=str]")
    phone.asks("choice.scrollTo(0, 9999)")
    phone.has_in_view(button(f"{long} 2") + " .grow", button(f"{long} 2") + " .accent")
    assert phone.asks("document.documentElement.scrollWidth") == 360
    phone.tap(button("Закрыть"), "#help-rules")
    phone.sees("#rules", "Монетка")


def test_real_dice_are_typed_for_an_attack_and_for_a_roll_call(table, dialog, tikhon):
    phone, hero, foe = tikhon, table.hero("Тихон").id, table.target("Шаман")
    table.click(dialog.may_type)
    phone.tap("[data-stat=dex]", button("Шаман"))
    phone.sees("dialog", "d20")
    assert "программ" not in "".join(phone.texts("dialog"))
    phone.hammer("[data-face='18']")
    phone.sees("dialog", "урон")
    phone.tap("[data-face='2']")
    phone.sees("#toast .face", "18")
    assert table.target("Шаман").left == foe.left - 2
    assert "ввод: Тихон" in table.last_lines[0]

    inputs, health = table.inputs, table.hero("Тихон").health
    table.desk.picks.make_up(Power(save="dex", damage="3"))
    table.desk.picks.pick_target(hero)
    phone.tap("#call", "[data-face='1']")
    phone.sees("#toast", "Провал · урон 3")
    assert (table.hero("Тихон").health, table.inputs) == (health - 3, inputs)


def test_portraits_and_what_the_gm_shows_and_a_missing_picture(table, tikhon):
    phone, image = tikhon, QImage(300, 200, QImage.Format.Format_RGB32)
    image.fill("teal")
    assert table.desk.tools.set_picture(SetPicture(target=table.hero("Тихон").id), image)
    phone.has_in_view("#vitals .portrait")
    phone.asks("scrollTo(0, 9999)")
    gm(table, "show_players", text="<b>Темно</b>\nи сыро", picture=table.hero("Тихон").picture)
    phone.has_in_view("#showing img", "#showing p")
    assert phone.texts("#showing p") == ["<b>Темно</b>\nи сыро"]
    gm(table, "show_players", text="Пусто", picture="0" * 32 + ".png")
    phone.sees("#showing", "Пусто")
    phone.lacks("#showing img")
    gm(table, "show_players")
    phone.lacks("#showing")


def test_a_weapon_and_then_a_foe_is_an_attack(table, dialog, tikhon):
    table.click(dialog.may_roll)
    tikhon.do(lambda: tikhon.page.wait_for_selector("#aid .accent"))
    tikhon.tap(tile("Праща"))
    tikhon.asks("scene.scrollIntoView({ block: 'start' }), scrollBy(0, -100)")
    tikhon.tap("#scene .chip:has-text('Шаман')")
    tikhon.sees("#roll", "Тихон → Шаман")
    assert table.desk.session.game.last_step.command.item == table.hero("Тихон").equipped[2].id


def test_a_roll_that_was_left_half_typed_goes_on_from_its_face(table, dialog, tikhon):
    table.click(dialog.may_type)
    attack = (slot("equipped", 0), on_card("Шаман"))
    tikhon.tap(*attack, "[data-face='19']")
    tikhon.sees("#half-typed", "Закончить бросок: 19")
    tikhon.sees("dialog", "d6")
    tikhon.do(tikhon.page.reload)
    tikhon.tap(*attack)
    tikhon.sees("dialog", "d6")
    tikhon.do(tikhon.page.reload)
    tikhon.tap("#half-typed button", "[data-face='4']")
    tikhon.sees("#roll", "урон 4")
    assert table.target("Шаман").left == 6


def test_a_potion_goes_to_an_ally_by_two_taps_and_an_unknown_thing_says_why_it_is_not_used(table, tikhon):
    own = {"hero": table.hero("Тихон").id, "kind": "consumable", "heals": "2"}
    gm(table, "add_foe", id="dog", name="Пёс", health=6, ally=True)
    gm(table, "damage", target="dog", amount=6)
    gm(table, "add_item", name="Чай", lore="С чабрецом", **own)
    gm(table, "add_item", name="Склянка", unknown=True, **own)
    tikhon.sees(".party .follower", "Без сил")
    tikhon.tap(tile("Склянка"))
    tikhon.sees("#picked .about", explain(Refusal("unknown_item")))
    tikhon.lacks("#picked .primary")
    tikhon.tap(tile("Чай"))
    tikhon.sees("#picked .about i", "С чабрецом")
    tikhon.tap(".follower")
    tikhon.sees(".follower", "2/6")
