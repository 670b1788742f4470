"""The GM goes on writing, and imports the notes once more."""

import pytest

from companion.model.questions.players_view import players_view
from companion.model.rules.dungeon import AddScene, EditScene, EnterScene, SetPremise
from companion.model.rules.pictures import SetPicture
from companion.model.rules.targets import AddFoe, EditTarget
from companion.model.state.campaign import Campaign
from companion.model.state.dungeon import Dungeon
from companion.resources import resource
from companion.session.session import Session
from companion.storage.document import read_campaign
from companion.text.notes_export import as_markdown
from tests.exchange.notes.importing import bring, matching, parts_in

NOTES = """# Маяк

Смотритель продал лампу.

## 1. Причал
> Скрипят сваи.

Враги: 2к4 краба 3 хп +1 к4

Таймер: прилив через к4 раунда

## 2. Лестница
> Ступени уходят вверх.

Третья ступень шатается.

Враги: чайка 4 хп +1 к4

Лут: верёвка

## 3. Фонарь
Пусто.
"""
PICTURE = "a" * 32 + ".jpg"


@pytest.fixture
def session():
    session = Session(Campaign())
    bring(session, NOTES)
    return session


def room(session, name):
    (found,) = [scene for scene in session.campaign.scenes if scene.name == name]
    return found


def outcomes(found):
    return [(match.outcome, *match.edits) for match in found.rooms]


def test_an_import_is_one_step_and_the_party_enters_its_first_room(session):
    assert (session.campaign.scene.name, session.campaign.premise(1)) == (
        "Причал",
        "Смотритель продал лампу.",
    )
    assert session.campaign.scene.timers[0].left in range(1, 5)
    session.undo()
    assert session.campaign.but(id="same") == Campaign(id="same")


def test_unchanged_notes_leave_everything_alone_with_the_gms_edits(session):
    stairs = room(session, "Лестница")
    session.perform(EditScene(scene=stairs.id, name="Винтовая лестница", notes="Моё."))
    session.perform(SetPremise(floor=1, text="Тоже моё."))
    before = session.campaign
    found = bring(session, NOTES.replace("## 2.", "## 7.").replace("\n", "\r\n"))
    assert (outcomes(found), session.campaign) == ([("same",)] * 3, before)


def test_a_changed_room_is_replaced_but_for_its_pictures_and_the_edit_is_listed(session):
    stairs = room(session, "Лестница")
    session.perform(EditTarget(scene=stairs.id, target=stairs.targets[0].id, total=9))
    session.perform(SetPicture(scene=stairs.id, picture=PICTURE))
    session.perform(SetPicture(scene=stairs.id, target=stairs.targets[0].id, picture=PICTURE))
    found = bring(session, NOTES.replace("Лут: верёвка", "Лут: факел"))
    now = room(session, "Лестница")
    assert outcomes(found) == [("same",), ("changed", "things"), ("same",)]
    assert (now.id, now.loot[0].name, now.targets[0].total) == (stairs.id, "Факел", 4)
    assert (now.picture, now.targets[0].picture) == (PICTURE, PICTURE)


def test_a_room_that_is_kept_is_not_asked_about_again(session):
    stairs, changed = room(session, "Лестница"), NOTES.replace("Третья", "Пятая")
    session.perform(EditScene(scene=stairs.id, notes="Моё."))
    bring(session, changed, kept=[stairs.id])
    assert (room(session, "Лестница").notes, outcomes(matching(session, changed))[1]) == ("Моё.", ("same",))
    assert outcomes(matching(session, NOTES))[1] == ("changed", "notes")


def test_a_played_room_gets_only_its_new_texts(session):
    stairs = room(session, "Лестница")
    session.perform(EnterScene(scene=stairs.id))
    found = bring(session, NOTES.replace("Третья", "Пятая").replace("чайка 4 хп", "баклан 9 хп"))
    now = room(session, "Лестница")
    assert (outcomes(found)[1], now.notes, now.targets) == (
        ("played",),
        "Пятая ступень шатается.",
        stairs.targets,
    )


def test_the_first_room_is_not_played_until_something_happens_and_keeps_the_partys_ally(session):
    session.perform(AddFoe(name="Пёс", health=5, ally=True))
    found = bring(session, NOTES.replace("2к4 краба 3 хп", "осьминог 9 хп"))
    scene = session.campaign.scene
    assert (outcomes(found)[0], [one.name for one in scene.targets]) == (("changed",), ["Осьминог", "Пёс"])
    assert (scene.prepared, scene.timers[0].unrolled) == (None, False)


def test_a_new_room_takes_its_place_and_one_that_left_the_notes_stays(session):
    bring(session, NOTES.replace("## 2. Лестница", "## 2. Сарай\nВыходы: Фонарь\n\n## 3. Чердак\nПыль.\n"))
    campaign = session.campaign
    assert [scene.name for scene in campaign.scenes] == ["Причал", "Сарай", "Чердак", "Лестница", "Фонарь"]
    assert (room(session, "Сарай").ways, {one.floor for one in campaign.scenes}) == (
        (room(session, "Фонарь").id,),
        {1},
    )


def test_corrections_are_remembered_so_that_a_joined_room_does_not_come_back():
    session = Session(Campaign())
    (lantern,) = [
        part for part in parts_in(NOTES) if part.passage.text == "3. Фонарь" or part.passage.text == "Фонарь"
    ]
    bring(session, NOTES, corrections={lantern.key: "secret"})
    found = bring(session, NOTES.replace("Скрипят", "Гудят"))
    assert outcomes(found) == [("changed",), ("same",)]
    assert room(session, "Лестница").notes.endswith("3. Фонарь\nПусто.")


def test_another_dungeon_with_one_namesake_goes_on_a_floor_of_its_own(session):
    bring(session, "# Порт\n## Причал\nБочки.\n## Склад\nМешки.\n## Таможня\nПечати.")
    floors = [(scene.floor, scene.name) for scene in session.campaign.scenes][2:4]
    assert (floors, room(session, "Склад").floor) == ([(1, "Фонарь"), (2, "Причал")], 2)


def test_all_that_a_room_made_by_hand_holds_is_the_gms_edit():
    session = Session(Campaign())
    session.perform(AddScene(name="Фонарь", notes="Моё."))
    assert outcomes(matching(session, "## Фонарь\nПусто.")) == [("changed", "notes")]


def test_an_edited_premise_is_listed_and_can_be_kept(session):
    session.perform(SetPremise(floor=1, text="Моё."))
    changed = NOTES.replace("лампу", "маяк")
    assert matching(session, changed).premises[1] == ("floor 1", "changed", ("notes",))
    bring(session, changed, kept=["floor 1"])
    assert session.campaign.premise(1) == "Моё."
    bring(session, NOTES.replace("лампу", "остров"))
    assert session.campaign.premise(1) == "Смотритель продал остров."


def test_a_campaigns_own_export_changes_nothing_in_it():
    session = Session(read_campaign(resource("sample", "ru.json")))
    before = Dungeon.of(session.campaign)
    found = bring(session, as_markdown(before, {}))
    assert (set(outcomes(found)), Dungeon.of(session.campaign)) == ({("same",)}, before)


def test_an_export_finds_a_room_that_was_renamed_here_and_the_notes_still_find_it(session):
    session.perform(EditScene(scene=room(session, "Фонарь").id, name="Вышка"))
    for text in (as_markdown(Dungeon.of(session.campaign), {}), NOTES):
        assert outcomes(bring(session, text)) == [("same",)] * 3
    assert [scene.name for scene in session.campaign.scenes] == ["Причал", "Лестница", "Вышка"]


def test_a_room_that_was_only_renamed_in_the_notes_is_renamed(session):
    stairs = room(session, "Лестница")
    bring(session, NOTES.replace("Лестница", "Ступени"))
    assert (room(session, "Ступени").id, len(session.campaign.scenes)) == (stairs.id, 3)


def test_a_line_that_was_made_a_secret_stays_one_when_it_is_reworded():
    session, text = Session(Campaign()), "## Чердак\n> Лестница ведёт вверх, а третья ступень подпилена."
    bring(session, text, corrections=parts_in(text)[1].corrected_to("secret"))
    bring(session, text.replace("подпилена", "почти перепилена"))
    assert (session.campaign.scene.read_aloud, session.campaign.scene.notes[-11:]) == ("", "перепилена.")


def test_a_paste_replaces_only_what_it_tells_of_even_in_a_room_just_entered(session):
    stairs = room(session, "Лестница")
    session.perform(EnterScene(scene=stairs.id))
    found = matching(session, "## Марш\nЛут: факел", into=session.campaign.scene)
    session.perform(found.command())
    now = session.campaign.scene
    assert (outcomes(found), now.name, now.loot[0].name) == ([("changed", "loot")], "Марш", "Факел")
    assert (now.notes, now.read_aloud, now.targets[0].name) == (stairs.notes, stairs.read_aloud, "Чайка")


def test_the_players_get_neither_the_premise_nor_anything_else_of_the_notes(session):
    seen = players_view(session.campaign, session.entries).campaign.model_dump_json()
    assert ("Причал" in seen, "Смотритель" in seen, "origin" in seen) == (True, False, False)


def test_the_first_rooms_ally_does_not_come_twice():
    session = Session(Campaign())
    for text in ("Dark.", "Darker."):
        found = bring(session, f"## Gate\n{text}\n\nAlly: Rex 6 hp\n\n## Hall\nEmpty.")
    scene = session.campaign.scene
    assert (scene.notes, [ally.name for ally in scene.allies]) == ("Darker.", ["Rex"])
    assert found.rooms[0].edits == ()
