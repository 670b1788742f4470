"""A dialog's ×2, ½, 0 and a number of the GM's own, for one target of a past step or for all."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from companion.model.questions.amounts import USUAL_BENDS, Bend, Share
from companion.model.state.campaign import Campaign
from companion.reading.numbers import read_faces
from companion.text.amounts import amount_title, bend_name, share_name
from companion.text.language import _
from companion.ui.kit.controls import Button, Field, Label, row
from companion.ui.kit.look.scale import px
from companion.ui.kit.menu import Menu, show_menu


class AmountsRow(QWidget):
    """It tells `on_bend` of each choice. With no bend, the dice decide again."""

    def __init__(self, on_bend: Callable[[Sequence[Share], Bend | None], object]) -> None:
        super().__init__()
        self._on_bend = on_bend
        self.shares: list[Share] = []
        self._chosen: list[Share] = []
        self._names: list[str] = []
        self.title = Label("", "muted")
        self.whose: Button = Button("", lambda: show_menu(self.whose, self._fill_shares), "ui/chevron-down")
        self.buttons = {text: Button(text, partial(self._press, text)) for text in USUAL_BENDS}
        for text, button in self.buttons.items():
            button.setCheckable(True)
            button.setAccessibleName(bend_name(USUAL_BENDS[text]))
        self.number = Field(_("own number"), longest=6)
        self.number.setFixedWidth(px(120))
        self.number.textEdited.connect(self._take_number)
        self.setLayout(row(self.title, self.whose, *self.buttons.values(), self.number, None))

    def show_shares(self, campaign: Campaign, shares: list[Share]) -> None:
        self.shares, self._names = shares, [share_name(campaign, share) for share in shares]
        self.title.setText(f"{amount_title(shares[0])}:" if shares else "")
        self.whose.setVisible(len(shares) > 1)
        self._choose(_("All"), shares)

    def _fill_shares(self, menu: Menu) -> None:
        menu.add(_("All"), partial(self._choose, _("All"), self.shares))
        for name, share in zip(self._names, self.shares, strict=True):
            menu.add(name, partial(self._choose, name, [share]), keys=str(share.amount))

    def _choose(self, name: str, shares: list[Share]) -> None:
        self._chosen = shares
        self.whose.set_text(name[:24])
        self.number.clear()
        self._light(
            next(
                (text for text, bend in USUAL_BENDS.items() if all(one.is_bent_by(bend) for one in shares)),
                "",
            )
        )

    def _light(self, lit: str) -> None:
        for text, button in self.buttons.items():
            button.setChecked(text == lit)

    def _press(self, text: str) -> None:
        is_on = self.buttons[text].isChecked()
        self._light(text if is_on else "")
        self.number.clear()
        self._on_bend(self._chosen, USUAL_BENDS[text] if is_on else None)

    def _take_number(self, text: str) -> None:
        numbers = read_faces(text) or []
        self._light("")
        self._on_bend(self._chosen, Bend(number=numbers[0]) if len(numbers) == 1 else None)
