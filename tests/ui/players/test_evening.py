"""A whole evening on four phones at once, over a slow network, with every tap made twice."""

from collections import Counter

from companion.model.rules.rounds import NextTurn
from companion.session.automatic import is_automatic
from companion.ui.tools.players.dialog import PhonesDialog
from tests.ui.driver import counted
from tests.ui.players.browser import button, face, gm, on_card, tile

HEROES = ("yaropolk", "miroslava", "tikhon", "zabava")
# Each request is held up on its way out and on its way back, so that the phones' moves cross.
LAG = """{
    const ask = fetch, later = setTimeout, lags = [40, 420, 130, 10, 260];
    let count = %d;
    const lag = () => new Promise((resume) => later(resume, lags[count++ %% lags.length]));
    window.fetch = async (...given) => {
        await lag();
        const reply = await ask(...given);
        await lag();
        return reply;
    };
}"""


def prepare(table):
    """A troll against four heroes and a dog, with real dice for everyone."""
    gm(table, "remove_hero", hero="lyutik")
    gm(table, "add_scene", id="lair", name="Логово")
    gm(table, "add_foe", id="troll", name="Тролль", health=36, attack=2, die=8, scene="lair")
    gm(table, "enter_scene", scene="lair")
    gm(table, "add_foe", id="dog", name="Пёс", health=6, ally=True)
    gm(table, "add_item", id="hoard", name="Золото", uses=90)
    gm(table, "add_item", name="Золото", uses=7, hero="tikhon")
    gm(table, "add_item", name="Отвар", kind="consumable", heals="d6", hero="zabava", area="equipped")
    table.desk.settings.table_rolls = ["heroes", "foes"]


def together(*turns):
    """Each turn is a phone and what it taps. The phones tap by turns, while earlier taps are under way."""
    for place in range(max(map(len, turns)) - 1):
        for phone, *taps in turns:
            if place < len(taps):
                phone.fill(taps[place]) if isinstance(taps[place], int) else phone.hammer(taps[place])


def attack(phone, weapon, *faces):
    return (
        phone,
        tile(weapon),
        on_card("Тролль"),
        *(f"{face(n)}[data-after='{i}']" for i, n in enumerate(faces)),
    )


def taking(phone, count):
    return (phone, "#stash " + tile("Золото"), on_card("В рюкзак"), count, "#go")


def gold(campaign):
    piles = [campaign.stash, *(hero.items() for hero in campaign.heroes)]
    return [[item.uses for item in pile if item.name == "Золото"] for pile in piles]


def all_see(phones, selector, text):
    for phone in phones:
        phone.sees(selector, text)


def the_dog_bites(table, faces):
    table.click(table.card("Пёс"))
    table.click(table.card("Тролль"))
    table.enter(faces)


def test_an_evening_on_four_phones(table, dialog, phone, open_table):
    prepare(table)
    table.click(dialog.switch)
    table.click(dialog.may_type)
    phones = yaropolk, miroslava, tikhon, zabava = [phone, *(phone.another() for _other in range(3))]
    for number, (one, hero) in enumerate(zip(phones, HEROES, strict=True)):
        one.do(lambda one=one, number=number: one.page.add_init_script(LAG % number))
        one.open(dialog.host.server.link(hero))
    dialog.close()
    table.activate(table.window)
    things, steps, table.inputs = counted(table.campaign.items()), [], 0
    table.desk.session.on_entry.append(lambda _entry: steps.append(table.desk.session.game.last_step))

    # Round 1. The first hit starts it, and the troll fells Yaropolk.
    together(
        attack(yaropolk, "Двуручный", 15, 6),
        attack(miroslava, "Огненный", 12, 7),
        attack(tikhon, "Праща", 14, 3),
        attack(zabava, "Булава", 2),
    )
    together((tikhon, "#coin", button("Тролль"), face(5)))
    all_see(phones, "#turn", "ваш ход сделан")
    tikhon.sees("#history", "Урон 5")
    the_dog_bites(table, "15 2")
    all_see(phones, "#turn", "ходит мастер")
    table.enter("19 8")
    together((yaropolk, "#life-die", face(3)))

    # Round 2. A roll call comes between a hit and its damage.
    yaropolk.sees("#health", "Умирает: 3 хода")
    together(attack(tikhon, "Праща", 16), (yaropolk, "#life .primary", face(7)))
    tikhon.sees("#prompt", "d6")
    yaropolk.sees("#health", "Умирает: 2 хода")
    table.docks.tray.field.setFocus()
    table.enter("все лов или 2")
    together((miroslava, "#call", face(3)), (tikhon, "#call", face(18)), (zabava, "#call", face(17)))
    all_see(phones[1:], "#call", "Ждём: Пёс")
    table.enter("15")
    miroslava.sees("#health", "8/10")
    together(
        (tikhon, "#half-typed button", face(4)),
        (miroslava, button("Стабилизировать", "#rescues"), face(15)),
    )
    yaropolk.sees("#health", "Стабильно")
    together((zabava, tile("Отвар"), on_card("Ярополк"), face(5)))
    yaropolk.sees("#health", "5/10")
    together((yaropolk, button("Бежать", "#aid")))
    yaropolk.sees("#turn", "ваш ход сделан")
    the_dog_bites(table, "3")
    all_see(phones, "#turn", "ходит мастер")
    table.enter("2")

    # Round 3 ends the fight.
    all_see(phones, "#turn", "Раунд 3: ваш ход")
    together(attack(miroslava, "Огненный", 19, 10), (zabava, button("Ход сделан", "#aid")))
    all_see(phones, "#turn", "Свободная игра")

    # Three take their shares at once. The fourth, who was still reading, finds nothing left.
    together(taking(zabava, 30)[:3])
    together(taking(yaropolk, 30), taking(miroslava, 30), taking(tikhon, 30))
    zabava.sees("dialog", "уже забрали")
    zabava.tap(button("Закрыть"))
    giving = (tile("Золото"), on_card("Отдать"), button("Забава"), 8, "#go")
    together(
        (yaropolk, *giving), (miroslava, *giving), (tikhon, tile("Золото"), on_card("Потратить…"), 20, "#go")
    )
    zabava.sees(tile("Золото"), "×16")
    tikhon.sees(tile("Золото"), "×17")

    # Two bites of three inputs each, two turns of the troll, the call, and the dog's save.
    assert table.inputs == 10
    by_the_gm = [step for step in steps if not (step.entry.by or is_automatic(step))]
    assert Counter(step.command.do for step in by_the_gm) == {"attack": 2, "volley": 2, "use_power": 1}
    assert not any(type(step.command) is NextTurn for step in steps)

    path, port = table.desk.session.path, dialog.host.server.port
    table.close()
    again = open_table(path=path)
    campaign = again.campaign
    assert [hero.health for hero in campaign.heroes] == [5, 8, 7, 9]
    assert [campaign.anyone(one).remaining for one in ("troll", "dog")] == [0, 6]
    assert (gold(campaign), campaign.hero("tikhon").coin) == ([[], [22], [22], [17], [16]], False)
    assert things - counted(campaign.items()) == {"Золото": 20, "Отвар": 1}
    again.window.tools.open_phones()
    switch = again.dialog(PhonesDialog)
    switch.port.setValue(port)
    again.click(switch.switch)
    gm(again, "set_difficulty", value=13)
    all_see(phones, "#difficulty", "13")
    yaropolk.tap("#open-history")
    for told in (
        "По вам попали: урон 8",
        "d6 → 3",
        "стабилизация",
        "Забава: Отвар",
        "Забава получает от вас",
    ):
        yaropolk.sees("dialog", told)
