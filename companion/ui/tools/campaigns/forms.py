"""Small forms about a campaign: a new one, its name, and one that can't be saved."""

from collections.abc import Callable
from functools import partial

from companion.exchange.dungeon_file import DungeonFile
from companion.model.rules.party import AddHero
from companion.model.rules.play import Batch
from companion.model.rules.reuse import AddDungeon
from companion.model.rules.table import RenameCampaign
from companion.model.state.campaign import Campaign, Options
from companion.session.session import Session
from companion.text.language import _
from companion.text.storage import pictures_left_out
from companion.ui.desk.desk import Desk
from companion.ui.desk.shell import Campaigns
from companion.ui.kit.controls import Button, Field, Label, row
from companion.ui.kit.dialog import Dialog
from companion.ui.kit.look.scale import px
from companion.ui.parts.forms.form import Form, Question


class NewCampaign(Form):
    """With a `file`, a new party in that dungeon. It stays until its campaign is open."""

    acts = True
    outlives_campaign = True

    def __init__(self, desk: Desk, campaigns: Campaigns, file: DungeonFile | None = None) -> None:
        title = _("A new party in this dungeon") if file else _("New campaign")
        super().__init__(desk.shell.dialog_parent(), title, _("Begin"))
        self._desk, self._campaigns, self._file = desk, campaigns, file
        self._made: Campaign | None = None
        self._usual_name = (file.dungeon.name if file else "") or _("Our dungeon")
        self.name = Field(_("Name"), self._usual_name)
        self.heroes = Field(_("Their names, with commas between"), longest=5_000)
        self.add(_("Name"), self.name)
        self.add(_("Heroes"), self.heroes)
        self.add("", Label(_("In the order that the players sit. More can join later."), "muted", 12))
        if file and (bearers := file.without_pictures()):
            self.add("", Label(pictures_left_out(bearers), "accent", 12, wrap=True))
        self.setMinimumWidth(px(500))
        self.name.setFocus()
        self.name.selectAll()
        desk.opened.connect(self._follow_opening)

    def submit(self) -> bool:
        name = self.name.text().strip() or self._usual_name
        session = Session(Campaign(name=name, options=Options(free_order=True)))
        names = filter(None, map(str.strip, self.heroes.text().replace(";", ",").split(",")))
        session.perform(Batch(commands=tuple(AddHero(name=name) for name in names)))
        if self._file:
            session.perform(AddDungeon(dungeon=self._file.dungeon))
        self._made = session.campaign
        self._campaigns.create(self._made, self._file.pictures if self._file else None)
        return not self.isVisible()

    def _follow_opening(self) -> None:
        """That may come later, if the GM had to see to something in the former campaign."""
        if self._made and self._made.id == self._desk.campaign.id:
            self._made = None
            self.dismiss(Dialog.DialogCode.Accepted)


def ask_new_party(desk: Desk, campaigns: Campaigns, file: DungeonFile | None) -> None:
    def ask() -> None:
        NewCampaign(desk, campaigns, file or DungeonFile.of(desk.campaign, desk.session.path)).present()

    desk.keep_typed()
    desk.attempt(ask)


def ask_campaign_name(desk: Desk) -> None:
    name = Field(_("Name"), desk.campaign.name)
    form = Question(
        desk.shell.dialog_parent(),
        _("Campaign"),
        _("Save"),
        lambda: desk.run_or_refuse(RenameCampaign(name=name.text())),
    )
    form.add(_("Name"), name)
    form.present()
    name.selectAll()
    name.setFocus()


class Unsaved(Dialog):
    def __init__(
        self,
        desk: Desk,
        cause: str,
        elsewhere: Callable[[], object],
        lose: Callable[[], object],
        is_rescued: bool,
    ) -> None:
        super().__init__(desk.shell.dialog_parent(), _("The last changes are not saved"))
        self.elsewhere = Button(_("Save elsewhere…"), partial(self._answer, elsewhere), look="primary")
        going = _("Leave them in the rescue copy") if is_rescued else _("Go on and lose them")
        self.lose = Button(going, partial(self._answer, lose))
        self.body.addWidget(Label(f"{self.windowTitle()}. {cause}", wrap=True))
        self.body.addLayout(row(self.lose, None, Button(_("Back to the game"), self.reject), self.elsewhere))
        self.elsewhere.setFocus()

    def _answer(self, answer: Callable[[], object]) -> None:
        self.accept()
        answer()
