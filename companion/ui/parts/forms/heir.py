"""The form for a new hero who takes another's place."""

from companion.model.basics.values import new_id
from companion.model.rules.party import AddHero, TakePlace
from companion.model.rules.play import Batch
from companion.text.language import _, pgettext
from companion.ui.desk.desk import Desk
from companion.ui.kit.controls import Field, Label
from companion.ui.parts.forms.form import Question


def ask_heir(desk: Desk, hero_id: str) -> None:
    name, heir = Field(), new_id()

    def take_place() -> None:
        desk.run_or_refuse(
            Batch(commands=(AddHero(id=heir, name=name.text()), TakePlace(hero=heir, target=hero_id)))
        )

    form = Question(desk.shell.dialog_parent(), _("A new hero takes this place"), _("Add"), take_place)
    form.acts = True
    form.add(pgettext("hero", "Name"), name)
    told = _("The seat and the gear pass on, and {name} goes to the bench.")
    form.add("", Label(told.format(name=desk.campaign.hero(hero_id).name), "muted", 12, wrap=True))
    form.present()
    name.setFocus()
