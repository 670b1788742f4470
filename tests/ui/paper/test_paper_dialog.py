import re
import subprocess

import pytest

from companion.model.rules.conditions import AddCondition
from companion.model.rules.gear import AddItem, EditItem
from companion.model.rules.party import AddHero
from companion.model.rules.table import SetOption
from companion.model.state.campaign import Options
from companion.model.state.item import ItemSpec
from companion.text.language import speaking
from companion.text.rulebook import in_force, rulebook
from companion.ui.tools.paper.dialog import PaperDialog
from companion.ui.tools.paper.printing import pages_of, write_pdf
from tests.tools import require_tool


def text_of_pages(path):
    done = subprocess.run(
        [require_tool("pdftotext"), "-raw", "-enc", "UTF-8", path, "-"], capture_output=True, check=True
    )
    return ["".join(page.split()) for page in done.stdout.decode().split("\f")[:-1]]


@pytest.mark.parametrize("language", ["ru", "en"])
def test_the_pdf_has_the_sheet_the_cards_and_every_rule(open_table, language, tmp_path, monkeypatch):
    table = open_table(demo=True, language=language)
    monkeypatch.setattr("companion.ui.tools.paper.dialog.ask_save", lambda *_: tmp_path / "paper.pdf")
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
        text = "*" * (not rule.written) + "".join(in_force(rule, table.campaign.options).split())
        assert text in rules
        assert not re.search(rule.code + "(?![0-9])", rules)
    ruling = {"ru": "Сумма, равная сложности, — провал.", "en": "A sum equal to the difficulty is a failure."}
    assert ruling[language].replace(" ", "") in rules
    assert "…" not in blank
    assert "—−3" not in rules
    assert f"{hero.health}/{hero.max_health}" in sheet


def test_a_card_holds_a_long_name_and_a_long_description_whole(table, tmp_path):
    name = "Двуручный меч последнего стража затопленной мельницы Ильи"
    item = ItemSpec(name=name, kind="weapon", description="Клинок поёт, когда рядом вода. " * 20 + "Конец.")
    write_pdf(tmp_path / "cards.pdf", pages_of(table.campaign, [], [item], rules=False), "")
    (cards,) = text_of_pages(tmp_path / "cards.pdf")
    assert (name.replace(" ", "") in cards, item.description.replace(" ", "") in cards) == (True, True)


@pytest.mark.parametrize("language", ["ru", "en"])
def test_each_option_has_one_sentence_for_each_way(language):
    switched = [rule for chapter in rulebook() for rule in chapter.rules if rule.option]
    with speaking(language):
        sentences = {
            in_force(rule, Options(**{rule.option: on})) for rule in switched for on in (True, False)
        }
    assert [sentence.count(".") for sentence in sentences] == [1] * 12


@pytest.mark.parametrize("is_free", [True, False])
def test_the_rules_in_force_give_one_order_of_turns(is_free):
    options = Options(free_order=is_free)
    text = " ".join(in_force(rule, options) for chapter in rulebook() for rule in chapter.rules)
    assert ["any order" in text, "order they sit" in text] == [is_free, not is_free]
    assert ("out-of-turn" if is_free else "free order") not in text


def printed(table, tmp_path):
    """The last hero's sheet, and the cards of all that they carry."""
    hero = table.campaign.heroes[-1]
    write_pdf(tmp_path / "all.pdf", pages_of(table.campaign, [hero], list(hero.items()), rules=False), "")
    return text_of_pages(tmp_path / "all.pdf")


def test_paper_has_words_refills_and_ends_and_ammo_only_where_it_is_counted(open_table, tmp_path):
    table = open_table(demo=True, language="en")
    table.desk.run(AddHero(id="guest", name="Guest"))
    words = {"description": "Pierces", "lore": "Heirloom", "refill": "rest", "ammo": "darts"}
    table.desk.run(AddItem(name="Blowpipe", hero="guest", **words))
    table.desk.run(AddCondition(target="guest", name="Held", text="Wriggle", until="rest"))
    sheet, cards = printed(table, tmp_path)
    assert all(part in sheet for part in ("Pierces", "witharest", "Wriggle", "untilarest"))
    assert all(part in cards for part in ("Pierces", "witharest", "Heirloom"))
    assert "darts" not in sheet + cards and "Heirloom" not in sheet
    table.desk.run(AddItem(name="Darts", uses=9, hero="guest"))
    assert all("spends“darts”" in page for page in printed(table, tmp_path))


@pytest.mark.parametrize("kind", ["weapon", "armor", "wis_spell"])
def test_an_unknown_item_is_printed_just_as_a_blank_one_is(table, tmp_path, kind):
    blank = ItemSpec(name="Находка", kind=kind, unknown=True)
    table.desk.run(AddHero(id="guest", name="Гость"))
    table.desk.run(AddItem.of(blank, id="find", hero="guest"))
    before = printed(table, tmp_path)
    whole = blank.but(die=8, description="Жжёт", lore="Дедова", refill="rest", ammo="Находка")
    assert table.desk.run(EditItem(item="find", to=whole))
    assert printed(table, tmp_path) == before and all("Находка" in page for page in before)
