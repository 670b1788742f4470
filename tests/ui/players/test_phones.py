"""The real window, serving on loopback, and a real Chromium as a phone with touch."""

import socket
from concurrent.futures import ThreadPoolExecutor

from companion.model.basics import dice
from companion.model.questions.odds import NO_SWITCHES
from companion.model.rules.gear import AddItem, AddItems, MoveItem
from companion.model.rules.use_commands import Check
from companion.model.state.item import ItemSpec
from companion.storage.catalogue import write_export
from companion.text.players import needed_in_call
from companion.ui.tools.players.networks import LOOPBACK
from tests.phones.table import Phone
from tests.ui.players.browser import on_card, slot, tile
from tests.ui.test_input_counts import starter


def test_an_evening_from_a_phone(table, dialog, phone):
    table.click((dialog.heroes, "row:2"))
    table.click(dialog.switch)
    phone.open(dialog.code.link)
    assert phone.do(lambda: phone.page.evaluate("document.documentElement.scrollWidth")) == 360

    phone.drag(tile("Рубин"), slot("equipped", 9))
    phone.sees(slot("equipped", 9), "Рубин")
    sheet, key = table.sheet("Тихон", "equipped:9")
    assert (sheet.spots[key].looks[0].name, "игрок: Тихон" in table.last_lines[0]) == ("Рубин", True)
    dialog.sync()
    assert dialog.heroes.row_at(2).detail == "на связи"

    phone.drag(tile("Топор"), slot("equipped", 8))
    phone.sees("#toast", "три оружия")
    assert table.hero("Тихон").equipped[8] is None

    phone.tap(tile("Топор"), ".ally:has-text('Лютик')", "dialog button:has-text('Передать')")
    phone.sees("#sheet", "Рюкзак 2/10")
    phone.drag(tile("Копьё"), slot("backpack", 9))
    phone.sees(slot("backpack", 9), "Копьё")
    assert "Топор" in [item.name for item in table.hero("Лютик").items()]

    table.click(table.bar("harder"))
    phone.sees("#difficulty", "13")
    table.desk.run(AddItem(name="<img src=x>", kind="consumable", heals="2", hero=table.hero("Тихон").id))
    phone.tap(tile("<img src=x>"), "#picked .primary")
    phone.sees("#health", "9/10")
    table.click(table.bar("undo"))
    phone.sees("#health", "7/10")

    phone.tap("#coin", "dialog :text('Передать')", "dialog :text('Забава')")
    table.click(dialog.may_roll)
    phone.tap("[data-stat=dex]", "dialog :text('Шаман')")
    phone.sees("#roll", "Тихон → Шаман")
    phone.sees("#toast", "→ Шаман")
    assert table.hero("Забава").coin

    table.click(dialog.revoke)
    phone.sees("#trouble", "не работает")


def test_a_swipe_scrolls_to_the_whole_stash_and_a_sideways_move_drags(table, tikhon):
    phone, first = tikhon, table.hero("Тихон").equipped[0]
    phone.swipe(slot("equipped", 0), slot("equipped", 4))
    phone.sees(slot("equipped", 4), first.name)
    assert table.desk.session.entries[-1].by == "Тихон"
    table.desk.run(AddItems(items=tuple(ItemSpec(name=f"Камень {number}") for number in range(20))))
    phone.sees("#stash .heading", "Общая куча · 24")
    assert (
        phone.asks(
            "[...stash.querySelectorAll('.item')].filter(t => t.getBoundingClientRect().right <= 360).length"
        )
        == 24
    )
    before = table.campaign
    phone.swipe(tile("Рубин"), -130)
    phone.do(lambda: phone.page.wait_for_function("() => scrollY > 60"))
    assert table.campaign is before


def test_taps_on_items_only_read_them_and_absorbing_asks_first(table, tikhon):
    phone, before, first = tikhon, table.campaign, table.hero("Тихон").equipped[0]
    phone.sees(slot("equipped", 0) + " .die", f"d{first.die}")
    phone.tap(tile("Зоркость"), tile("Рубин"))
    phone.sees("#picked b", "Рубин")
    assert phone.asks("document.getElementById('swap')") is None
    phone.tap(slot("equipped", 0))
    phone.sees("#swap", "Рубин")
    assert table.campaign is before
    phone.tap("#swap")
    phone.sees(slot("equipped", 0), "Рубин")
    assert first in table.hero("Тихон").backpack

    phone.tap(tile("Зоркость"), slot("backpack", 9))
    phone.sees("dialog", "Впитать «Зоркость»?")
    assert not table.hero("Тихон").absorbed
    phone.tap("dialog button:has-text('Впитать')")
    phone.sees(".chip.wis_spell", "Зоркость")
    assert phone.asks("toast.hidden")


def test_a_gift_is_announced_and_a_long_healing_spell_can_be_read_and_cast(table, dialog, tikhon):
    phone, hero = tikhon, table.hero("Тихон").id
    table.click(dialog.may_roll)
    table.desk.run(AddItem(id="mend", name="Живица", kind="int_spell", heals="d6", description="слово " * 80))
    table.desk.run(MoveItem(item="mend", hero=hero, area="equipped"))
    phone.sees("#toast", "Вы получаете: Живица")
    phone.tap(tile("Живица"), "#more")
    assert (
        phone.asks("(about => about.scrollHeight - about.clientHeight)(document.querySelector('.about'))")
        <= 1
    )
    phone.sees("#picked", "Наложить на…")
    phone.tap("#close-card", "#aid :text('Подлататься')")
    phone.sees("#roll", "Тихон")
    phone.sees("#toast .face", "")
    assert table.desk.session.entries[-1].events[0].code == "patch_up"


def test_the_gms_switches_and_the_easy_retry_reach_a_phones_roll(table, dialog, qtbot):
    table.click(dialog.switch)
    table.click(dialog.may_roll)
    hero, lock, server = table.hero("Ярополк").id, table.target("Замок решётки").id, dialog.host.server
    phone = Phone(server.host, server.links.token(hero))

    def strength():
        return phone.state()["hero"]["stats"][0]

    def shift_of_a_roll(**fields):
        with ThreadPoolExecutor(1) as pool:
            sent = pool.submit(phone.send, "check", hero=hero, stat="str", **fields)
            qtbot.waitUntil(sent.done)
        assert sent.result() is None
        return table.desk.session.entries[-1].events[0].record().data["shift"]

    for switch, needed, shift in (("easy", "6+", 3), ("hard", "12+", -3)):
        table.desk.picks.toggle(switch)
        assert (strength()["needed"], shift_of_a_roll()) == (needed, shift)
        assert (strength()["needed"], table.desk.picks.switches) == ("9+", NO_SWITCHES)
    table.desk.run(Check(hero=hero, stat="str", target=lock), [1])
    assert (strength()["needed"], strength()["neededAt"]) == ("9+", {lock: "6+"})
    assert (shift_of_a_roll(), shift_of_a_roll(target=lock)) == (0, 3)


def test_phones_from_the_command_line_say_why_there_are_no_links(open_table, capsys):
    table = open_table()
    table.window.tools.start_phones(LOOPBACK, 0)
    assert "кампания не открыта" in capsys.readouterr().err
    assert not table.window.tools.are_phones_on


def test_a_phone_that_lost_the_laptop_catches_up(table, dialog, phone):
    table.click(dialog.switch)
    phone.open(dialog.code.link)
    dialog.port.setValue(int(dialog.host.server.host.partition(":")[2]))
    table.click(dialog.switch)
    phone.sees("#trouble", "Нет связи")
    table.click(table.bar("harder"))
    table.click(dialog.switch)
    phone.sees("#difficulty", "13")


def test_no_network_and_a_busy_port_are_explained(table, dialog):
    assert "не подключён к сети" in dialog.advice.text()
    with socket.create_server((LOOPBACK, 0)) as taken:
        dialog.port.setValue(taken.getsockname()[1])
        table.click(dialog.switch)
    assert (dialog.host, "занят" in dialog.problem.text()) == (None, True)


def test_no_export_holds_a_token_and_another_campaign_stops_the_server(table, dialog, tmp_path):
    table.click(dialog.switch)
    token, port = dialog.code.link.partition("#")[2], int(dialog.host.server.host.partition(":")[2])
    write_export(tmp_path / "game.json", table.campaign, table.desk.session.all_entries)
    assert len(token) == 22
    assert token not in (tmp_path / "game.json").read_text("utf-8")
    table.window.campaigns.open_sample()
    assert not table.window.tools.are_phones_on
    socket.create_server((LOOPBACK, port)).close()


def test_the_starters_bomb_is_thrown_from_a_phone(table, dialog, tikhon, monkeypatch):
    monkeypatch.setattr(dice._RANDOM, "randint", lambda _low, _high: 3)
    table.desk.run(starter("Пороховая бомба", id="it", hero="tikhon"))
    tikhon.tap(tile("Пороховая бомба"), on_card("Гоблин 1"))
    tikhon.tap("dialog label:has-text('Шаман')", "#go")
    tikhon.sees("#roll", "Шаман")
    assert (table.target("Гоблин 1").left, table.target("Шаман").left) == (2, 7)
    assert table.campaign.find_item("it") is None


def test_the_starters_blessing_is_cast_from_a_phone(table, dialog, tikhon, monkeypatch):
    monkeypatch.setattr(dice._RANDOM, "randint", lambda _low, _high: 15)
    table.desk.run(starter("Благословение", hero="tikhon"))
    table.click(dialog.may_roll)
    tikhon.sees("[data-stat=dex]", "8+")
    tikhon.tap(".chip.wis_spell", on_card("Тихон"))
    tikhon.sees("#conditions", "Благословение")
    tikhon.sees("[data-stat=dex]", "5+")


def test_a_roll_call_shows_each_face_needed_on_the_phone_and_the_table_screen(table, tikhon, qtbot):
    table.window.tools.toggle_table_screen()
    table.activate(table.window)
    table.docks.tray.field.setFocus()
    table.enter("все лов или к6")
    tikhon.sees("#call", "8+")
    qtbot.waitUntil(lambda: needed_in_call(table.window.tools.table_screen.view, "lyutik") == "10+")


def test_to_a_phone_switches_phones_on_and_shows_that_heros_code(table, dialog):
    for name in ("Тихон", "Лютик"):
        table.desk.tools.open_phone_of(table.hero(name).id)
        assert table.desk.tools.are_phones_on
        assert dialog.code.link == dialog.host.server.link(table.hero(name).id)
