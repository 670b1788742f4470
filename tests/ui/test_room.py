"""The room's panel, pictures, the journal and dungeons, in the window."""

import struct
import zipfile

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QColor, QCursor, QDropEvent, QImage, QPainter
from PySide6.QtWidgets import QApplication

from companion.exchange.dungeon_file import DungeonFile, read_dungeon_file, write_dungeon_file
from companion.model.rules.dungeon import AddScene, EnterScene
from companion.model.rules.gear import AddItem, AddItems
from companion.model.rules.health import Damage, DeathRoll
from companion.model.rules.journal import Note
from companion.model.rules.party import AddHero, RemoveHero
from companion.model.rules.table import Roll
from companion.model.rules.targets import AddFoe
from companion.model.state.item import KINDS, ItemSpec
from companion.storage import catalogue
from companion.storage.document import read_campaign
from companion.storage.errors import StorageError
from companion.storage.paths import campaigns_dir, pictures_dir
from companion.storage.pictures import read_pictures
from companion.text.storage import explain_storage
from companion.ui.kit.controls import Button
from companion.ui.parts.forms.form import Question
from companion.ui.parts.pictures import intake
from companion.ui.tools.campaigns.forms import NewCampaign
from companion.ui.tools.dungeon.files import save_dungeon
from companion.ui.tools.paper.printing import pages_of
from companion.ui.tools.recap import RecapDialog
from tests.cli.program import start
from tests.ui.driver import settle
from tests.ui.test_looks import assert_all_in_sight


def picture(path, color="red", size=(60, 40)):
    image = QImage(*size, QImage.Format.Format_ARGB32)
    image.fill(QColor(color))
    image.setText("Location", "Моя кухня")
    assert image.save(str(path))
    return path


def drop_file(table, path, place):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path))])
    at = QPointF(place[0].mapTo(table.window, table.point(place)))
    keys = (Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
    table.window.dropEvent(QDropEvent(at, Qt.DropAction.CopyAction, data, *keys))
    settle()


def test_the_drawer_opens_with_a_room_to_read_follows_the_scene_and_folds_its_secrets(table):
    table.window.close_drawer()
    table.press("Ctrl+Shift+D")
    room = table.window.centre.drawer.room
    assert room.isVisible()
    assert (room.aloud.toPlainText()[:6], room.secrets.isVisible()) == ("Грохот", False)
    table.click(room.fold)
    table.click((room.hidden, "hidden:s15"))
    table.click((room.hidden, f"hidden:{table.campaign.scene.loot[0].id}"))
    assert (table.target("s15").hidden, table.campaign.stash[-1].name) == (False, "Пояс грузчика")
    table.click(room.secrets.pencil)
    table.write(" Тише!")
    table.click((room.ways, "way:granary"))
    assert (room.name.text(), room.secrets.isVisible()) == ("Амбар атамана", False)
    assert table.campaign.scene_by_id("millstones").notes.endswith(" Тише!")
    pile, belt = table.item("Пояс грузчика")
    assert belt in pile.spots
    assert_all_in_sight(table, may_scroll={pile})


def test_once_closed_it_stays_closed_until_a_room_has_something_to_read(table):
    room = table.room()
    table.click((table.window.centre.drawer.closer, "close"))
    assert table.desk.run(AddScene(id="bare", name="Чулан"))
    assert table.desk.run(EnterScene(scene="bare"))
    settle()
    assert not room.isVisible()
    assert table.desk.run(EnterScene(scene="millstones"))
    settle()
    assert room.isVisible()


def test_a_slot_beneath_the_drawer_takes_a_drop(table):
    room, slot = table.room(), table.sheet("Лютик", "backpack:9")
    at, met = slot[0].mapTo(table.window, table.point(slot)), []
    assert room.parent().geometry().contains(at)
    table.drag(table.item("Копьё"), slot, lambda: met.append(table.window.childAt(at)))
    assert (table.hero("Лютик").backpack[9].name, met, room.isVisible()) == ("Копьё", [slot[0]], False)


def test_one_click_shows_the_text_and_one_takes_it_away(table):
    room = table.room()
    table.click(room.hold_up)
    assert table.campaign.showing.text == table.campaign.scene.read_aloud
    table.click(room.hold_up)
    assert table.campaign.showing is None


@pytest.mark.parametrize("suffix", [".png", ".JPG", ".webp"])
def test_a_picture_is_scaled_stripped_and_stored_once(table, tmp_path, suffix):
    path = picture(tmp_path / f"лицо{suffix}", size=(2000, 1000))
    drop_file(table, path, table.sheet("Тихон", "str"))
    drop_file(table, path, table.card("Шаман"))
    (stored,) = pictures_dir(table.desk.session.path).iterdir()
    assert table.hero("Тихон").picture == table.target("Шаман").picture == stored.name
    image = QImage(str(stored))
    assert (image.size().toTuple(), image.textKeys()) == ((512, 256), [])
    title, key = table.title("Тихон", "name")
    assert title.grab().toImage().pixelColor(title.spots[key].rect.x() + 18, 15).red() > 240
    stored.unlink()
    table.window.switch(theme="light")
    assert table.title("Тихон", "name")[0].spots["name"].looks.picture is None


def test_a_phones_photo_is_turned_the_right_way_up(qapp, tmp_path):
    plain = picture(tmp_path / "photo.jpg").read_bytes()
    exif = b"Exif\0\0MM\0*" + struct.pack(">IHHHIHHI", 8, 1, 0x0112, 3, 1, 6, 0, 0)
    (tmp_path / "photo.jpg").write_bytes(
        plain[:2] + b"\xff\xe1" + struct.pack(">H", len(exif) + 2) + exif + plain[2:]
    )
    stored = intake.stored_form(tmp_path / "photo.jpg", 512)
    assert (QImage.fromData(stored).size().toTuple(), b"Exif" in stored) == ((40, 60), False)


def test_a_see_through_picture_stays_so(qapp, tmp_path):
    stored = intake.stored_form(picture(tmp_path / "token.png", "#40ff0000"), 512)
    assert QImage.fromData(stored).pixelColor(1, 1).alpha() == 0x40


def test_what_is_too_large_or_no_picture_is_refused_by_its_head(table, tmp_path):
    small, before = picture(tmp_path / "a.jpg").read_bytes(), table.campaign
    huge = small.replace(struct.pack(">BHH", 8, 40, 60), struct.pack(">BHH", 8, 11_000, 11_000))
    for data, said in (
        (huge, "110 Мп"),
        (small + bytes(intake.MOST_BYTES), "200 МБ"),
        (b"words", "PNG, JPEG"),
    ):
        (tmp_path / "b.jpg").write_bytes(data)
        drop_file(table, tmp_path / "b.jpg", table.card("Шаман"))
        assert (said in table.said, table.campaign) == (True, before)


def test_a_copied_picture_is_pasted_on_whoever_is_under_the_pointer(table, tmp_path):
    QApplication.clipboard().setImage(QImage(str(picture(tmp_path / "a.png"))))
    place = table.card("Лучник")
    QCursor.setPos(place[0].mapToGlobal(table.point(place)))
    table.press("Ctrl+V")
    QApplication.clipboard().clear()
    assert table.target("Лучник").picture


@pytest.mark.parametrize(("button", "is_open"), [("ui/pencil", True), ("ui/eye-off", False)])
def test_a_line_in_the_log_takes_two_inputs(table, button, is_open):
    table.click((table.docks.log.title, button))
    table.enter("Мельник врёт")
    assert (table.inputs, "Мельник врёт" in str(table.docks.log.view.lines)) == (2, is_open)
    table.window.tools.open_recap()
    dialog = table.dialog(RecapDialog)
    table.click(dialog.secrets)
    table.click(dialog.copy)
    table.click(dialog.hold_up)
    table.desk.session.flush()
    printed = start("recap", "--campaign", table.desk.session.path, "--lang", "ru").communicate()[0].decode()
    assert QApplication.clipboard().text() == table.campaign.showing.text == printed.strip().replace("\r", "")
    assert ("Мельник врёт" in dialog.text.toPlainText(), "Мельник врёт" in printed) == (True, is_open)


def test_a_long_evening_is_told_whole_at_the_next_opening(table, open_table, qtbot):
    table.desk.run(Note(text="В начале"))
    for number in range(20):
        table.desk.run(Roll(expression="d6"))
        table.desk.run(Note(text=f"Потом {number}"))
    table.window.campaigns.leave(then=None)
    again = open_table(path=next(campaigns_dir().glob("*.json")))
    qtbot.waitUntil(lambda: "В начале" in str(again.docks.log.view.lines))
    assert str(again.docks.log.view.lines).count("В прошлый раз") == 1
    assert again.docks.log.view.spots["line:0"].looks.rows == ("В прошлый раз",)


def test_a_blank_sheet_takes_a_ready_hero_and_a_fallen_one_an_heir(table):
    table.desk.run(RemoveHero(hero="lyutik"))
    table.desk.run(AddHero(id="new", name="Фома"))
    ready = table.window.tools.ready_heroes()[0]
    table.click(table.sheet("Фома", "ready"))
    table.choose(ready.name)
    assert (table.hero("Фома").base, table.hero("Фома").equipped[0].name) == (
        ready.stats,
        ready.equipped[0].name,
    )
    gear = table.hero("Тихон").equipped
    table.desk.run(Damage(target="tikhon", amount=20), [1])
    table.desk.run(DeathRoll(hero="tikhon"), [2])
    table.click(table.sheet("Тихон", "heir"))
    table.choose("Новый герой")
    table.dialog(Question)
    table.enter("Агафья")
    assert (table.campaign.playing[2].name, table.campaign.playing[2].equipped) == ("Агафья", gear)


def test_a_floor_is_prepared_played_exported_and_played_again_by_another_party(table, tmp_path, monkeypatch):
    desk, file = table.desk, tmp_path / "Склеп.dungeon"
    for command in (
        AddScene(id="gate", name="Врата", floor=7, read_aloud="Скрип.", notes="Засада"),
        AddFoe(id="ghoul", name="Упырь", health=4, hidden=True, scene="gate"),
        AddItems(scene="gate", items=(ItemSpec(name="Венец", secret="Проклят"),)),
        EnterScene(scene="gate"),
    ):
        assert desk.run(command)
    drop_file(table, picture(tmp_path / "gate.png"), (table.room(), ""))

    def play():
        room, scene = table.room(secrets=True), table.campaign.scene
        assert (room.aloud.toPlainText(), room.notes.toPlainText()) == ("Скрип.", "Засада")
        assert room.picture.spots["picture"].looks.path.parent == pictures_dir(desk.session.path)
        table.click((room.hidden, f"hidden:{scene.targets[0].id}"))
        table.click(table.card("Упырь"))
        table.write("19 4")
        table.click(table.sheet(table.campaign.heroes[0].id, "str"))
        table.click((room.hidden, f"hidden:{scene.loot[0].id}"))
        assert (table.target("Упырь").left, table.campaign.stash[-1].secret) == (0, "Проклят")

    play()
    monkeypatch.setattr("companion.ui.tools.dungeon.files.ask_save", lambda *_given: file)
    save_dungeon(desk, 7)
    first = table.campaign
    drop_file(table, file, table.card("Упырь"))
    assert table.campaign.scenes[-1].floor == 8
    table.click(table.bubble.findChildren(Button)[1])
    form = table.dialog(NewCampaign)
    assert table.campaign == first
    form.heroes.setText("Фома, Ерёма")
    table.click(form.confirm)
    table.activate(table.window)
    assert ([scene.floor for scene in table.campaign.scenes], len(table.campaign.heroes)) == ([1], 2)
    play()


def test_a_bad_dungeon_file_changes_nothing(table, tmp_path):
    drop_file(table, picture(tmp_path / "a.png"), table.card("Шаман"))
    good, bad, before = tmp_path / "good.dungeon", tmp_path / "bad.dungeon", table.campaign
    write_dungeon_file(good, DungeonFile.of(before, table.desk.session.path))
    with zipfile.ZipFile(good) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    document, (image,) = members["dungeon.json"], members.keys() - {"dungeon.json"}
    for changed in (
        {image: b"other bytes"},
        {"dungeon.json": document.replace(b'"version": 2', b'"version": 9')},
        {"dungeon.json": document.replace(image.removeprefix("pictures/").encode(), b"../../a.jpg")},
        {"dungeon.json": document + bytes(9_000_000)},
        None,
    ):
        with zipfile.ZipFile(bad, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, data in (members | changed if changed else {}).items():
                archive.writestr(name, data)
        with pytest.raises(StorageError) as caught:
            read_dungeon_file(bad)
        assert "bad.dungeon" in explain_storage(caught.value)
        drop_file(table, bad, table.card("Шаман"))
        assert table.campaign is before


def test_a_dungeon_travels_by_the_command_line(table, tmp_path):
    drop_file(table, picture(tmp_path / "a.png"), table.card("Шаман"))
    table.desk.session.flush()
    file, other = tmp_path / "all.dungeon", tmp_path / "other.json"
    for words in (
        ("export", "dungeon", file, "--campaign", table.desk.session.path),
        ("import", "dungeon", file, "--campaign", other),
    ):
        process = start(*words)
        assert (process.communicate()[1], process.returncode) == (b"", 0)
    campaign = read_campaign(other)
    assert [scene.name for scene in campaign.scenes] == [scene.name for scene in table.campaign.scenes]
    assert (campaign.heroes, {file.name for file in pictures_dir(other).iterdir()}) == (
        (),
        campaign.pictures(),
    )


def test_no_secret_is_drawn_on_paper(table):
    for kind in KINDS:
        table.desk.run(AddItem(name="Дар", kind=kind, description="Блестит", secret="Проклят", hero="lyutik"))
    drawn, hero = [], table.hero("Лютик")

    class Listening(QPainter):
        def drawText(self, *given):
            drawn.append(given[-1])

    sheet = QImage(720, 1050, QImage.Format.Format_RGB32)
    with Listening(sheet) as painter:
        for page in pages_of(table.campaign, [hero], list(hero.items()), rules=False):
            page(painter)
    assert ("Блестит" in str(drawn), "Проклят" in str(drawn)) == (True, False)


def test_pictures_go_with_an_export_and_a_duplicate(table, tmp_path):
    drop_file(table, picture(tmp_path / "a.png"), table.card("Шаман"))
    table.desk.session.flush()
    path, names = table.desk.session.path, table.campaign.pictures()
    catalogue.export(path, tmp_path / "out.json")
    for copy in (tmp_path / "out.json", catalogue.duplicate(path)):
        assert read_pictures(copy, names) == read_pictures(path, names) != {}
