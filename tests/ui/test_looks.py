"""Everything fits a small laptop, and can be read."""

import pytest
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QLineEdit, QPushButton, QScrollBar, QToolTip

from companion.model.rules.dungeon import EnterScene
from companion.model.rules.gear import AddItem
from companion.model.rules.health import Damage
from companion.model.rules.party import AddHero, BenchHero, RemoveHero
from companion.model.rules.targets import EditTarget
from companion.model.rules.timers import EditTimer
from companion.model.state.scene import Timer
from companion.ui.desk.settings import Settings
from companion.ui.kit.canvas import Canvas
from companion.ui.kit.look import paint
from companion.ui.kit.look.scale import zoom
from companion.ui.kit.look.shapes import BUTTON_LOOKS
from companion.ui.kit.look.theme import THEMES
from tests.ui.driver import settle


@pytest.fixture
def drawn(monkeypatch):
    """Records each text that is drawn: its colour role, its words, and whether it was cut."""
    texts, draw = [], paint.text

    def record(
        painter, rect, string, role="text", size=13, weight=400, align=paint.LEFT, lines=1, smallest=10
    ):
        fitted, fitted_size = paint.fit(string, rect.width(), lines, size, weight, smallest)
        is_whole = "".join("".join(fitted).split()) == "".join(string.split())
        texts.append((role, string, not is_whole or len(fitted) * fitted_size > rect.height()))
        draw(painter, rect, string, role, size, weight, align, lines, smallest)

    monkeypatch.setattr(paint, "text", record)
    return texts


def cut_texts(table, drawn):
    settle()
    drawn.clear()
    table.window.grab()
    assert len(drawn) > 40
    for button in filter(QPushButton.isVisible, table.window.findChildren(QPushButton)):
        drawn.append(("text", button.text(), button.width() < button.sizeHint().width()))
    for field in filter(QLineEdit.isVisible, table.window.findChildren(QLineEdit)):
        text = field.text() or field.placeholderText()
        drawn.append(("text", text, field.fontMetrics().horizontalAdvance(text) > field.width() - 16))
    return {text for _role, text, cut in drawn if cut or (text.endswith("…") and len(text) > 20)}


def assert_all_in_sight(table, may_scroll=(), size=(1366, 688)):
    window = table.window
    assert window.size().toTuple() == size
    for canvas in filter(Canvas.isVisible, window.findChildren(Canvas)):
        assert window.rect().contains(canvas.rect().translated(canvas.mapTo(window, canvas.rect().topLeft())))
        assert [key for key, spot in canvas.spots.items() if not canvas.bounds.contains(spot.rect)] == []
    scrolling = {bar.parent() for bar in window.findChildren(QScrollBar) if bar.isVisible()}
    assert scrolling <= {table.docks.log.view, *may_scroll}
    for dock in table.docks.heroes.values():
        slots = [
            spot.rect for key, spot in dock.sheet.spots.items() if key.startswith(("equipped:", "backpack:"))
        ]
        assert dock.isVisible() and len(slots) == 20
        assert not any(one.intersects(other) for one in slots for other in slots if one is not other)


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("language", ["ru", "en"])
def test_five_heroes_and_a_fight_fit_a_small_laptop(open_table, drawn, language, theme):
    table = open_table(demo=True, language=language, theme=theme)
    foe = table.campaign.scene.targets[5].id
    assert (len(table.docks.heroes), len(table.campaign.scene.targets)) == (5, 7)
    steps = [
        lambda: None,
        lambda: table.press("Space"),
        lambda: table.press("Space"),
        lambda: table.click(table.card(foe)),
        lambda: table.write("9 1"),
        lambda: table.click(table.sheet("yaropolk", "equipped:0")),
        lambda: table.click(table.sheet("zabava", "backpack:0")),
        lambda: table.desk.run(Damage(target="lyutik", amount=10), [2]),
        lambda: table.use_real_dice("heroes", "foes"),
        lambda: table.drag(table.sheet("miroslava", "equipped:1"), table.card(foe)),
        lambda: table.enter("20"),
        lambda: table.enter("1 1"),
    ]
    for step in steps:
        step()
        assert cut_texts(table, drawn) == set()
        assert_all_in_sight(table, [table.window.centre.drawer.foes])
    assert "faint" not in {role for role, text, _cut in drawn if text}


# The window's size in Qt's pixels, which scaling makes fewer; the text size; and the number of heroes.
SCREENS = {
    "small laptop": ((1366, 688), 13, 5),
    "two heroes": ((1366, 688), 13, 2),
    "seven heroes": ((1366, 688), 13, 7),
    "largest text": ((1366, 688), 17, 5),
    "full HD": ((1920, 1010), 13, 5),
    "full HD, largest text, seven heroes": ((1920, 1010), 17, 7),
    "full HD at 125%": ((1536, 800), 13, 5),
    "full HD at 150%": ((1280, 660), 13, 5),
    "full HD at 150%, seven heroes": ((1280, 660), 13, 7),
}


@pytest.mark.parametrize("language", ["ru", "en"])
@pytest.mark.parametrize("screen", SCREENS)
def test_no_text_of_the_sample_is_cut_in_any_room(open_table, drawn, language, screen):
    size, text_size, heroes = SCREENS[screen]
    Settings(text_size=text_size, table_rolls=["heroes", "foes"]).save()
    table = open_table(demo=True, language=language, size=size)
    for hero in table.campaign.heroes[heroes:]:
        table.desk.run(BenchHero(hero=hero.id))
    for ready in table.desk.tools.ready_heroes()[: max(0, heroes - 5)]:
        table.desk.run(ready.joining())
    table.desk.run(AddItem(name={"ru": "Золото", "en": "Gold"}[language], uses=1250, hero="yaropolk"))
    cut = set()
    for scene in table.campaign.scenes:
        table.desk.run(EnterScene(scene=scene.id))
        table.room(secrets=True)
        cut |= cut_texts(table, drawn)
        for thing in scene.hidden_things:
            is_timer = isinstance(thing, Timer)
            table.desk.run(
                EditTimer(timer=thing.id, hidden=False)
                if is_timer
                else EditTarget(target=thing.id, hidden=False)
            )
        table.window.open_drawer("foes")
        table.foes_page.field.setText("15 1" if table.foes_page.rows else "")
        cut |= cut_texts(table, drawn)
        table.foes_page.field.clear()
    table.window.close_drawer()
    table.click(table.tray("everyone"))
    cut |= cut_texts(table, drawn)
    assert "×1250" in {text for _role, text, _cut in drawn}
    table.click(table.tray("roll"))
    cut |= cut_texts(table, drawn)
    assert cut == set()
    drawer = table.window.centre.drawer
    assert_all_in_sight(table, [table.window.strip, table.docks.stash.pile, drawer.foes], size)


def test_larger_text_enlarges_the_gear(open_table, monkeypatch):
    sizes, draw = {}, paint.text

    def record(
        painter, rect, string, role="text", size=13, weight=400, align=paint.LEFT, lines=1, smallest=10
    ):
        sizes[string] = paint.fit(string, rect.width(), lines, size, weight, smallest)[1] * zoom()
        draw(painter, rect, string, role, size, weight, align, lines, smallest)

    monkeypatch.setattr(paint, "text", record)
    table = open_table(demo=True)
    table.window.grab()
    usual = dict(sizes)
    table.window.switch(text_size=17)
    settle()
    table.window.grab()
    assert all(sizes[text] > usual[text] for text in ("Кольчуга", "Отмычки", "d10", "×3"))
    table.window.switch(text_size=13)


@pytest.mark.parametrize("language", ["ru", "en"])
@pytest.mark.parametrize("heroes", [1, 8])
def test_one_hero_or_eight_fit_too(open_table, drawn, language, heroes):
    table = open_table(demo=True, language=language)
    for hero in table.campaign.heroes[heroes:]:
        table.desk.run(RemoveHero(hero=hero.id))
    table.desk.session.game.campaign = table.campaign.but(stash=())
    for name in ("Ada", "Борис", "Vera")[: max(0, heroes - 5)]:
        table.desk.run(AddHero(name=name))
    table.press("Space")
    names = {item.name for item in table.campaign.items()}
    assert cut_texts(table, drawn) <= names
    assert_all_in_sight(table)


def test_a_long_name_is_elided_and_whole_in_its_tooltip(table, drawn):
    name = "Очень длинный меч " * 11 + "конец"
    table.desk.run(AddItem(name=name, hero="lyutik", slot=9))
    assert name in cut_texts(table, drawn)
    assert name in table.docks.heroes["lyutik"].sheet.spots["backpack:9"].tip()


def contrast(one, other):
    def luminance(color):
        parts = [
            part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4
            for part in QColor(color).getRgbF()
        ]
        return 0.2126 * parts[0] + 0.7152 * parts[1] + 0.0722 * parts[2]

    darker, lighter = sorted(map(luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize("theme", THEMES)
def test_text_has_enough_contrast(open_table, theme):
    colors, surfaces = THEMES[theme], ["window", "card", "well", "tile", "hover"]
    pairs = [
        (ink, surface)
        for ink in ("text", "muted", "accent", "good", "bad", "blue", "violet", "teal")
        for surface in surfaces
    ]
    for ink in ("accent", "good", "bad", "violet"):
        pairs += [(over, f"{ink}_wash") for over in (ink, "text", "muted")]
    pairs += [(ink, fill) for *fills, ink, _border in BUTTON_LOOKS.values() for fill in fills if fill]
    pairs.append(("hint", "well"))
    assert [pair for pair in pairs if contrast(*map(colors.get, pair)) < 4.5] == []

    open_table(theme=theme)
    tips = QToolTip.palette()
    assert (
        contrast(tips.color(QPalette.ColorRole.ToolTipText), tips.color(QPalette.ColorRole.ToolTipBase))
        >= 4.5
    )


def test_a_long_word_wraps_at_its_hyphen(table):
    assert paint.fit("Меч-кладенец", 66, 2, 12, paint.REGULAR) == (("Меч-", "кладенец"), 12)
