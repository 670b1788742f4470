import subprocess

import pytest

from companion.model.rules.gear import AddItem
from companion.model.rules.table import SetOption
from companion.text.rulebook import rulebook
from companion.text.words import option_name
from companion.ui.paper.dialog import PaperDialog
from tests.tools import require_tool


def text_of_pages(path):
    done = subprocess.run(
        [require_tool("pdftotext"), "-raw", "-enc", "UTF-8", path, "-"], capture_output=True, check=True
    )
    return ["".join(page.split()) for page in done.stdout.decode().split("\f")[:-1]]


@pytest.mark.parametrize("language", ["ru", "en"])
def test_the_pdf_has_the_sheet_the_cards_and_every_rule(open_table, language, tmp_path, monkeypatch):
    table = open_table(demo=True, language=language)
    monkeypatch.setattr("companion.ui.paper.dialog.ask_save", lambda *_: tmp_path / "paper.pdf")
    hero = table.campaign.heroes[4]
    table.desk.run(AddItem(name="<b>A&B</b>", description="word " * 4_000, hero=hero.id))
    table.desk.run(SetOption(option="tie_succeeds", value=False))
    table.press("Ctrl+P")
    dialog = table.dialog(PaperDialog)
    dialog.whose.setCurrentIndex(5)
    for box in (dialog.blank, dialog.carried, dialog.rules):
        table.click(box)
    table.click(dialog.save)
    sheet, blank, cards, rules = text_of_pages(tmp_path / "paper.pdf")
    for item in table.campaign.hero(hero.id).items():
        name = item.name.replace(" ", "")
        assert (name in sheet, name in blank, name in cards) == (True, False, True)
    for rule in (rule for chapter in rulebook() for rule in chapter.rules):
        assert rule.code + "*" * (not rule.written) in rules
    answer = {"ru": "нет", "en": "no"}[language]
    assert f"{option_name('tie_succeeds')}:{answer}".replace(" ", "") in rules
