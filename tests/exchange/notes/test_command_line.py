"""`import dungeon` and `export dungeon` with notes: files of every kind, their pictures and their limits."""

import json
import shutil
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from companion.storage.document import read_campaign
from companion.storage.pictures import find_picture
from tests.cli.conftest import companion  # noqa: F401 (It is a fixture.)
from tests.exchange.notes.importing import SAMPLES

PICTURE = SAMPLES.parents[2] / "packaging" / "samples" / "plain.jpg"


@pytest.fixture
def run(companion):  # noqa: F811
    return companion


def rooms_in(run, *words):
    status, output, errors = run("import", "dungeon", *words, "--json")
    assert status == 0, errors
    return [{name: value for name, value in room.items() if name != "id"} for room in json.loads(output)]


def word_file(path, body, **more):
    with ZipFile(SAMPLES / "apiary.docx") as sample, ZipFile(path, "w", ZIP_DEFLATED) as made:
        head = sample.read("word/document.xml").decode().partition("<w:body>")[0]
        parts = {name: sample.read(name) for name in sample.namelist()} | more
        parts["word/document.xml"] = f"{head}<w:body>{body}</w:body></w:document>"
        for name, data in parts.items():
            made.writestr(name, data)
    return path


def paragraph(text, style="", size=0):
    style = f'<w:pPr><w:pStyle w:val="{style}"/></w:pPr>' if style else ""
    size = f'<w:rPr><w:sz w:val="{2 * size}"/></w:rPr>' if size else ""
    return f"<w:p>{style}<w:r>{size}<w:t>{text}</w:t></w:r></w:p>"


def test_the_answer_tells_all_of_a_room_and_keeps_a_count_that_is_dice(run, tmp_path):
    notes = tmp_path / "нора.md"
    notes.write_text(
        "Это ловушка.\n## Нора\nСл 9\n> Темно.\n\nТут сыро.\nВраги: к4 шмыги 2 хп\nЛут: 3 золотых\n", "utf-8"
    )
    assert rooms_in(run, notes) == [
        {
            "name": "Нора",
            "floor": 1,
            "difficulty": 9,
            "read_aloud": "Темно.",
            "notes": "Тут сыро.",
            "floor_notes": "Это ловушка.",
            "ways": [],
            "things": json.loads(run("read", "foes", "к4 шмыги 2 хп", "--json")[1])["read"],
            "loot": json.loads(run("read", "items", "3 золотых", "--json")[1])["read"],
        }
    ]


def test_the_first_room_lists_its_ally_though_the_party_enters_it(run, tmp_path):
    notes = tmp_path / "keep.md"
    notes.write_text("".join(f"## {name}\nAlly: Rex 6 hp\nFoes: 2 rats\n" for name in ("Gate", "Hall")))
    for words in ([], ["--campaign", tmp_path / "game.json"], ["--campaign", tmp_path / "game.json"]):
        gate, hall = rooms_in(run, notes, *words)
        assert gate["things"] == hall["things"] and gate["things"][0]["name"] == "Rex"


def test_an_ally_who_came_with_the_party_is_not_the_rooms(run, tmp_path):
    notes, campaign = tmp_path / "keep.md", tmp_path / "game.json"
    for name in ("Tom", "Rex"):
        notes.write_text(f"## Gate\nAlly: {name} 6 hp\n## Hall\nEmpty.")
        gate, _hall = rooms_in(run, notes, "--campaign", campaign)
    assert {ally.name for ally in read_campaign(campaign).scene.allies} == {"Tom", "Rex"}
    assert [thing["name"] for thing in gate["things"]] == ["Rex"]


def test_word_styles_and_large_text_make_rooms(run, tmp_path):
    story = paragraph("A long story about the place, which is told to nobody at all.")
    body = [paragraph("Tower", "Title"), paragraph("Gate", size=16), paragraph("It is shut.", "Quote"), story]
    body += [paragraph("Roof", size=16), paragraph("Wind howls.", "IntenseQuote"), story]
    rooms = rooms_in(run, word_file(tmp_path / "tower.docx", "".join(body)))
    assert [(room["name"], room["read_aloud"]) for room in rooms] == [
        ("Gate", "It is shut."),
        ("Roof", "Wind howls."),
    ]


def test_words_hidden_text_is_not_read_aloud(run, tmp_path):
    runs = [("<w:i/>", "A ladder goes up."), ("<w:i/><w:vanish/>", "It is sawn through.")]
    body = "".join(f"<w:r><w:rPr>{marks}</w:rPr><w:t>{text}</w:t></w:r>" for marks, text in runs)
    (room,) = rooms_in(run, word_file(tmp_path / "loft.docx", f"<w:p>{body}</w:p>"))
    assert (room["read_aloud"], room["notes"]) == ("A ladder goes up.", "~~It is sawn through.~~")


def test_pictures_come_only_from_the_notes_own_folder_and_go_out_beside_an_export(run, tmp_path):
    folder, campaign, other = tmp_path / "notes", tmp_path / "game.json", tmp_path / "other.json"
    (folder / "вложения").mkdir(parents=True)
    shutil.copy(PICTURE, folder / "вложения" / "зал 1.png")
    shutil.copy(PICTURE, tmp_path / "outside.png")
    addresses = ["../outside.png", (tmp_path / "outside.png").as_posix(), "https://example.invalid/a.png"]
    rooms = [
        "## Зал\nТемно. ![[зал 1.png|300]]",
        *(f"## Келья {n}\n![]({one})" for n, one in enumerate(addresses)),
    ]
    (folder / "храм.md").write_text("\n".join(rooms), "utf-8")
    status, _output, errors = run("import", "dungeon", folder / "храм.md", "--campaign", campaign)
    first, *others = [scene.picture for scene in read_campaign(campaign).scenes]
    assert (status, others, "outside.png, a.png" in errors) == (0, [None] * 3, True)
    assert run("export", "dungeon", tmp_path / "мой храм.md", "--campaign", campaign)[0] == 0
    assert rooms_in(run, tmp_path / "мой храм.md", "--campaign", other) == rooms_in(
        run, tmp_path / "мой храм.md"
    )
    assert read_campaign(other).scenes[0].picture == first and find_picture(other, first)


def test_a_picture_within_a_page_is_its_first_rooms(run, tmp_path):
    rooms_in(run, SAMPLES / "ferry.html", "--campaign", tmp_path / "game.json")
    assert find_picture(tmp_path / "game.json", read_campaign(tmp_path / "game.json").scenes[0].picture)


def test_a_second_import_doubles_nothing_and_says_so(run, tmp_path):
    words = (SAMPLES / "monastery.md", "--campaign", tmp_path / "game.json")
    assert rooms_in(run, *words) == rooms_in(run, *words)
    assert "Nothing will change" in run("import", "dungeon", *words)[2]


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("old.doc", b"\xd0\xcf\x11\xe0" + bytes(500), "copy its text"),
        ("renamed.docx", b"\xd0\xcf\x11\xe0" + bytes(500), "copy its text"),
        ("book.pdf", b"%PDF-1.7", "copy its text"),
        ("cut.docx", (SAMPLES / "apiary.docx").read_bytes()[:9_000], "damaged"),
        ("empty.md", b" \n", "no text"),
        ("long.txt", b"word " * 1_100_000, "5 MB"),
        ("long.html", b"<p>word</p>" * 1_400_000, "5 MB"),
        ("many.md", b"".join(b"## Room %d\n" % number for number in range(1_001)), "too many rooms"),
        ("horde.md", b"## Pit\n" + b"- 300 rats 1 hp +1 d4\n" * 2, "In the room “Pit”"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_notes_name_their_cause_and_make_no_campaign(run, tmp_path, name, data, cause):
    (tmp_path / name).write_bytes(data)
    status, _output, errors = run("import", "dungeon", tmp_path / name, "--campaign", tmp_path / "game.json")
    assert (status, cause in errors, (tmp_path / "game.json").exists()) == (2, True, False), errors


def test_a_word_file_past_either_limit_is_refused(run, tmp_path):
    long = word_file(tmp_path / "long.docx", paragraph("word " * 1_000) * 1_100)
    large = word_file(tmp_path / "large.docx", paragraph("Hall"), **{"word/media/a.bmp": bytes(201 * 2**20)})
    assert "5 MB" in run("import", "dungeon", long)[2]
    assert "200 MB" in run("import", "dungeon", large)[2]
