"""Small forms about a campaign: a new one, its name, and one that can't be saved."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from companion.exchange.dungeon_file import DungeonFile
from companion.model.basics.dice import Dice
from companion.model.rules.party import AddHero
from companion.model.rules.play import Batch, resolve
from companion.model.rules.reuse import AddDungeon
from companion.model.rules.table import RenameCampaign
from companion.model.state.campaign import Campaign, Options
from companion.storage.pictures import store_pictures
from companion.text.language import _
from companion.ui.desk.desk import Desk
from companion.ui.desk.shell import Campaigns
from companion.ui.kit.controls import Button, Field, Label, row
from companion.ui.kit.dialog import Dialog
from companion.ui.kit.look.scale import px
from companion.ui.parts.forms.form import Form, Question


class NewCampaign(Form):
    """With a `file`, a new party in that dungeon."""

    def __init__(self, desk: Desk, campaigns: Campaigns, file: DungeonFile | None = None) -> None:
        title = _("A new party in this dungeon") if file else _("New campaign")
        super().__init__(desk.shell.dialog_parent(), title, _("Begin"))
        self._desk, self._campaigns, self._file = desk, campaigns, file
        self.name = Field((file.dungeon.name if file else "") or _("Our dungeon"))
        self.heroes = Field(_("Their names, with commas between"), longest=5_000)
        self.add(_("Name"), self.name)
        self.add(_("Heroes"), self.heroes)
        self.add("", Label(_("In the order that the players sit. More can join later."), "muted", 12))
        self.setMinimumWidth(px(500))
        self.name.setFocus()

    def submit(self) -> None:
        empty = Campaign(
            name=self.name.text().strip() or self.name.placeholderText(), options=Options(free_order=True)
        )
        names = filter(None, map(str.strip, self.heroes.text().replace(";", ",").split(",")))
        party = Batch(commands=tuple(AddHero(name=name) for name in names))
        campaign, desk = resolve(empty, party, Dice()).campaign, self._desk
        if self._file:
            campaign = resolve(campaign, AddDungeon(dungeon=self._file.dungeon), Dice()).campaign
        self._campaigns.create(campaign)
        if self._file and desk.session.path and desk.campaign.id == campaign.id:
            desk.do(store_pictures, desk.session.path, self._file.pictures)
            desk.shell.show_room()


def ask_campaign_name(desk: Desk) -> None:
    name = Field(_("Name"), desk.campaign.name)
    form = Question(
        desk.shell.dialog_parent(),
        _("Campaign"),
        _("Save"),
        lambda: desk.perform(RenameCampaign(name=name.text())),
    )
    form.add(_("Name"), name)
    form.present()
    name.selectAll()
    name.setFocus()


class Unsaved(Dialog):
    def __init__(
        self,
        parent: QWidget,
        cause: str,
        elsewhere: Callable[[], object],
        lose: Callable[[], object],
        is_rescued: bool,
    ) -> None:
        super().__init__(parent, _("The last changes are not saved"))
        self.elsewhere = Button(_("Save elsewhere…"), partial(self._answer, elsewhere), look="primary")
        going = _("Leave them in the rescue copy") if is_rescued else _("Go on and lose them")
        self.lose = Button(going, partial(self._answer, lose))
        self.body.addWidget(Label(cause, wrap=True))
        self.body.addLayout(row(self.lose, None, Button(_("Back to the game"), self.reject), self.elsewhere))
        self.elsewhere.setFocus()

    def _answer(self, answer: Callable[[], object]) -> None:
        self.accept()
        answer()
