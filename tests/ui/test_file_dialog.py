import re

import pytest
from PySide6.QtWidgets import QFileDialog, QLabel, QToolButton

from companion.ui.parts.files import ask_open, ask_save


@pytest.mark.parametrize("is_saving", [True, False])
def test_qts_own_dialog_is_russian_and_its_arrows_show_in_the_dark(table, monkeypatch, is_saving):
    labels, brightest = [], []

    def look(dialog):
        labels.extend(label.text() for label in dialog.findChildren(QLabel))
        for name in ("backButton", "forwardButton", "toParentButton"):
            image = dialog.findChild(QToolButton, name).icon().pixmap(16).toImage()
            pixels = [image.pixelColor(x, y) for x in range(image.width()) for y in range(image.height())]
            brightest.append(max(pixel.lightness() for pixel in pixels if pixel.alpha() > 127))
        return 0

    monkeypatch.setattr(QFileDialog, "exec", look)
    chosen = ask_save(table.window, "", "Тихон", ".hero") if is_saving else ask_open(table.window, "", "*")
    assert (chosen, len(labels), re.findall("[A-Za-z]+", "".join(labels))) == (None, 3, [])
    assert min(brightest) > 180
