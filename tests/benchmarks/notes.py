"""How the time of reading notes grows, how soon too long ones are refused, and how long the window waits."""

import tempfile
import time
from itertools import pairwise
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from PySide6.QtCore import QEventLoop, QTimer

from companion.exchange.notes.files import Source, read_source
from companion.exchange.notes.making import dungeon_of
from companion.model.basics.refusal import Refusal
from companion.ui.tools.notes.preview import NotesPreview
from tests.benchmarks.offscreen import sample_table
from tests.exchange.notes.importing import SAMPLES, notes_in

PROSE = "Стены тут очень старые и мокрые, и никто не помнит, кто их строил. " * 6 + "\n\n"
MEGABYTE = 2**20


def notes(megabytes):
    """The sample's five rooms again and again, with other names and numbers, and pages of prose."""
    rooms = (SAMPLES / "monastery.md").read_text("utf-8").partition("\n")[2]
    text, number = "", 0
    while len(text.encode()) < megabytes * MEGABYTE:
        number += 1
        text += rooms.replace(" хп", f"{number} хп").replace("\n## ", f"\n{PROSE * 7}## ") + "\n"
    return text


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def refused(path):
    try:
        read_source(path)
    except Refusal:
        return
    raise SystemExit(f"{path.name} was not refused")


def word_file(path, name, data):
    with ZipFile(path, "w", ZIP_DEFLATED) as archive:
        archive.writestr(name, data)


def waits_of_the_window(table, path):
    """The longest between two ticks of a timer while the preview is read, and the import's own."""
    ticks, loop = [], QEventLoop()
    table.window.tools.import_notes(path)
    preview = table.dialog(NotesPreview)

    def tick():
        ticks.append(time.perf_counter())
        if preview.go.isEnabled():
            loop.quit()

    timer = QTimer(interval=10)
    timer.timeout.connect(tick)
    timer.start()
    loop.exec()
    timer.stop()
    longest = max(later - earlier for earlier, later in pairwise(ticks))
    print(f"the preview: {ticks[-1] - ticks[0]:.1f} s, the window's longest wait {longest:.2f} s")
    print(f"the import: {seconds(preview.go.click):.2f} s")


def main():
    notes_in(notes(0.2))  # Its first use loads the reader.
    short, long = (
        seconds(lambda text=text: dungeon_of(notes_in(Source("", text)), {})) for text in (notes(1), notes(4))
    )
    print(f"1 MB: {short:.1f} s; 4 MB: {long:.1f} s, {long / short:.1f}×")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "long.md").write_text(notes(5.1), "utf-8")
        (folder / "long.html").write_text(f"<p><span>{PROSE}</span></p>" * 7_500, "utf-8")
        word_file(folder / "long.docx", "word/document.xml", f"<w:p><w:t>{PROSE}</w:t></w:p>" * 7_500)
        word_file(folder / "large.docx", "word/media/map.bmp", bytes(201 * MEGABYTE))
        for path in sorted(folder.iterdir()):
            print(f"{path.name} is refused in {seconds(lambda path=path: refused(path)):.2f} s")
        (folder / "notes.md").write_text(notes(4), "utf-8")
        with sample_table() as table:
            waits_of_the_window(table, folder / "notes.md")


if __name__ == "__main__":
    main()
