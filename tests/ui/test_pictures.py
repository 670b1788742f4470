"""Pictures as cameras, editors and browsers really give them."""

import struct
import zlib

import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, QRect, QUrl
from PySide6.QtGui import QColor, QDragEnterEvent, QDropEvent, QImage, QPainter
from PySide6.QtWidgets import QApplication

from companion.model.basics.refusal import Refusal
from companion.storage.paths import pictures_dir
from companion.ui.parts.pictures import intake
from tests.ui.driver import COPY, LEFT, PLAIN, settle
from tests.ui.test_room import drop_file, picture

OTHER_FORMATS = {
    "фото.HEIC": b"\0\0\0\x18ftypheic\0\0\0\0mif1heic",
    "карта.avif": b"\0\0\0\x1cftypavif\0\0\0\0avifmif1miaf",
    "свеча.gif": b"GIF89a\1\0\1\0\0\0\0;",
    "план.bmp": b"BM\x3a\0\0\0\0\0\0\0\x36\0\0\0\x28\0\0\0",
    "на деле heic.jpg": b"\0\0\0\x18ftypheic\0\0\0\0mif1heic",
}


def drag_in(table, url, bitmap=None):
    """Whether the window took it."""
    data = QMimeData()
    data.setUrls([url])
    if bitmap:
        data.setImageData(bitmap)
    entering = QDragEnterEvent(QPoint(5, 5), COPY, data, LEFT, PLAIN)
    entering.ignore()
    table.window.dragEnterEvent(entering)
    if entering.isAccepted():
        table.window.dropEvent(QDropEvent(QPointF(5, 5), COPY, data, LEFT, PLAIN))
    settle()
    return entering.isAccepted()


@pytest.mark.parametrize("name", OTHER_FORMATS, ids=ascii)
def test_another_format_comes_by_its_bitmap_or_gets_advice(table, tmp_path, name):
    (tmp_path / name).write_bytes(OTHER_FORMATS[name])
    url = QUrl.fromLocalFile(str(tmp_path / name))
    drag_in(table, url)
    assert "Ctrl+V" in table.said and not table.window.banner.notices
    drag_in(table, url, QImage(str(picture(tmp_path / "bitmap.png"))))
    assert table.campaign.scene.picture


def test_a_browsers_bare_address_gets_advice_and_pastes_as_text(table):
    address = QUrl("https://example.org/map.png")
    assert drag_in(table, address) and "Копировать изображение" in table.said
    copied = QMimeData()
    copied.setUrls([address])
    copied.setText(address.toString())
    QApplication.clipboard().setMimeData(copied)
    room = table.room(secrets=True)
    table.click(room.secrets.pencil)
    table.press("Ctrl+V")
    QApplication.clipboard().clear()
    assert address.toString() in room.notes.toPlainText()


def test_pasting_from_an_empty_clipboard_says_so(table):
    QApplication.clipboard().clear()
    table.right_click(table.card("Шаман"))
    table.choose("Картинка", "Вставить")
    assert "буфере" in table.said


def test_a_picture_is_known_by_what_it_holds(table, tmp_path):
    picture(tmp_path / "a.png").rename(tmp_path / "download")
    drop_file(table, tmp_path / "download", table.card("Шаман"))
    assert table.target("Шаман").picture


def test_a_file_of_no_known_kind_is_not_called_a_damaged_campaign(table, tmp_path):
    (tmp_path / "правила.mp3").write_bytes(b"ID3")
    drop_file(table, tmp_path / "правила.mp3", table.card("Шаман"))
    assert "«правила.mp3» — не кампания" in table.window.banner.notices["unopened"].text


def with_orientation(data, orientation, order):
    mark = {"<": b"II*\0", ">": b"MM\0*"}[order]
    exif = mark + struct.pack(f"{order}IHHHIHHI", 8, 1, 0x0112, 3, 1, orientation, 0, 0)
    if data.startswith(b"\x89PNG"):
        chunk = b"eXIf" + exif
        return (
            data[:33]
            + struct.pack(">I", len(exif))
            + chunk
            + struct.pack(">I", zlib.crc32(chunk))
            + data[33:]
        )
    if data.startswith(b"RIFF"):
        pixels = data[data.index(b"VP8", 16 if data[12:16] == b"VP8X" else 12) :]
        head = (
            b"VP8X" + struct.pack("<II", 10, 0x08) + (59).to_bytes(3, "little") + (39).to_bytes(3, "little")
        )
        body = b"WEBP" + head + pixels + b"EXIF" + struct.pack("<I", len(exif)) + exif
        return b"RIFF" + struct.pack("<I", len(body)) + body
    return data[:2] + b"\xff\xe1" + struct.pack(">H", len(exif) + 8) + b"Exif\0\0" + exif + data[2:]


@pytest.mark.parametrize("order", "<>")
@pytest.mark.parametrize("suffix", [".png", ".webp", ".jpg"])
def test_every_rotation_is_obeyed(qapp, tmp_path, suffix, order):
    image, path = QImage(60, 40, QImage.Format.Format_RGB32), tmp_path / f"photo{suffix}"
    image.fill(QColor("black"))
    with QPainter(image) as painter:
        painter.fillRect(QRect(0, 0, 20, 20), QColor("white"))
    assert image.save(str(path))
    plain, found = path.read_bytes(), []
    for orientation in range(1, 9):
        path.write_bytes(with_orientation(plain, orientation, order))
        stored = QImage.fromData(intake.stored_form(path, 512))
        right, bottom = stored.width() - 5, stored.height() - 5
        corners = {"NW": (5, 5), "NE": (right, 5), "SE": (right, bottom), "SW": (5, bottom)}
        (white,) = (name for name, point in corners.items() if stored.pixelColor(*point).red() > 128)
        found.append(f"{white} {stored.width()}")
    assert found == ["NW 60", "NE 60", "SE 60", "SW 60", "NW 40", "NE 40", "SE 40", "SW 40"]


def test_a_phones_large_photo_is_taken(qapp, tmp_path):
    image = QImage(8192, 6144, QImage.Format.Format_Grayscale8)
    image.fill(90)
    assert image.save(str(tmp_path / "photo.jpg"))
    stored = QImage.fromData(intake.stored_form(tmp_path / "photo.jpg", intake.SCENE_SIDE))
    assert stored.size().toTuple() == (3840, 2880)


def png_of_16_bits(width, height, color_type, pixel):
    def chunk(name, data):
        return struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))

    packer = zlib.compressobj(1)
    rows = b"".join(packer.compress(b"\0" + pixel * width) for _row in range(height)) + packer.flush()
    head = struct.pack(">IIBBBBB", width, height, 16, color_type, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", head) + chunk(b"IDAT", rows) + chunk(b"IEND", b"")


@pytest.mark.parametrize(("size", "color_type", "colors"), [((7000, 5000), 2, 3), ((60, 40), 0, 1)])
def test_a_png_with_16_bits_to_a_color_is_taken(qapp, tmp_path, size, color_type, colors):
    (tmp_path / "scan.png").write_bytes(png_of_16_bits(*size, color_type, b"\x80\x80" * colors))
    stored = QImage.fromData(intake.stored_form(tmp_path / "scan.png", 512))
    assert stored.pixelColor(9, 9).green() == pytest.approx(0x80, abs=2)


@pytest.mark.parametrize("suffix", [".jpg", ".png", ".webp"])
def test_a_picture_cut_short_is_refused(qapp, tmp_path, suffix):
    path = picture(tmp_path / f"a{suffix}", size=(900, 900))
    whole = path.read_bytes()
    for length in (len(whole) // 2, len(whole) * 9 // 10):
        path.write_bytes(whole[:length])
        with pytest.raises(Refusal, match="picture_damaged"):
            intake.stored_form(path, 512)


def test_a_jpegs_thumbnail_is_not_taken_for_its_end_nor_a_trailer_for_damage(qapp, tmp_path):
    thumbnail, path = (
        picture(tmp_path / "small.jpg").read_bytes(),
        picture(tmp_path / "a.jpg", size=(900, 900)),
    )
    note = b"\xff\xe2" + struct.pack(">H", len(thumbnail) + 2) + thumbnail
    whole = b"\xff\xd8" + note + path.read_bytes()[2:]
    path.write_bytes(whole + b"a phone's own notes")
    assert intake.stored_form(path, 512)
    path.write_bytes(whole[:-2000])
    with pytest.raises(Refusal, match="picture_damaged"):
        intake.stored_form(path, 512)


def test_a_handout_keeps_enough_for_a_4k_screen(table, tmp_path):
    drop_file(table, picture(tmp_path / "письмо.png", size=(2480, 3508)), (table.room(), ""))
    (stored,) = pictures_dir(table.desk.session.path).iterdir()
    assert QImage(str(stored)).size().toTuple() == (2480, 3508)


def test_an_emptied_picture_is_mended_on_the_screen_by_a_good_copy(table, tmp_path):
    def red_of_portrait():
        title, key = table.title("Тихон", "name")
        return title.grab().toImage().pixelColor(title.spots[key].rect.x() + 18, 15).red()

    good = picture(tmp_path / "лицо.png", "#fe0101")
    stored = pictures_dir(table.desk.session.path)
    drop_file(table, good, table.sheet("Тихон", "str"))
    (file,) = stored.iterdir()
    whole = file.read_bytes()
    file.write_bytes(b"")
    table.window.switch(text_size=table.desk.settings.text_size + 10)
    assert red_of_portrait() < 240
    drop_file(table, good, table.sheet("Тихон", "str"))
    assert file.read_bytes() == whole and red_of_portrait() > 240


@pytest.mark.parametrize("what", ["campaign", "dungeon"])
def test_an_export_names_the_picture_that_it_lacks(table, tmp_path, monkeypatch, what):
    drop_file(table, picture(tmp_path / "a.png"), table.card("Шаман"))
    (file,) = pictures_dir(table.desk.session.path).iterdir()
    file.write_bytes(file.read_bytes()[:-9])
    for module in ("shell.campaigns", "tools.dungeon.files"):
        monkeypatch.setattr(f"companion.ui.{module}.ask_save", lambda *_given: tmp_path / "out")
    table.window.campaigns.export() if what == "campaign" else table.window.tools.save_dungeon()
    assert "Шаман" in table.window.banner.notices["pictures"].text
