"""The window of odds, with a page for each question."""

from PySide6.QtWidgets import QStackedWidget

from companion.model.rules.play import Command
from companion.text.language import _, pgettext
from companion.ui.desk.desk import Desk
from companion.ui.kit.dialog import Dialog
from companion.ui.kit.pickers import Choice
from companion.ui.tools.odds.exact import CheckPage, DicePage
from companion.ui.tools.odds.forecast import ForecastPage


class OddsDialog(Dialog):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk.shell.dialog_parent(), _("Odds"))
        self.check, self.dice, self.forecast = CheckPage(desk), DicePage(), ForecastPage(desk)
        titles = {
            self.check: pgettext("odds", "A check"),
            self.dice: pgettext("odds", "Dice"),
            self.forecast: _("Forecast"),
        }
        self._tabs = Choice(titles, look="plain")
        self._pages = QStackedWidget()
        for page in titles:
            self._pages.addWidget(page)
        self.body.addWidget(self._tabs)
        self.body.addWidget(self._pages)
        self._tabs.chosen.connect(self.turn_to)
        self.turn_to(self.check)
        self.size_to(740, 570)

    def turn_to(self, page: CheckPage | DicePage | ForecastPage) -> None:
        self._tabs.set_value(page)
        self._pages.setCurrentWidget(page)
        page.count_again()
        page.setFocus()
        if page is self.dice:
            self.dice.expression.selectAll()

    def show_odds(self, about: Command | str | None) -> None:
        if isinstance(about, str):
            self.turn_to(self.dice)
            # What the GM has just typed is there to be added to.
            self.dice.expression.setText(about)
        elif about:
            self.check.take_numbers(about)
            self.turn_to(self.check)

    def show_forecast(self, scene_id: str | None) -> None:
        self.forecast.choose(scene_id)
        self.turn_to(self.forecast)


def open_odds(desk: Desk, about: Command | str | None) -> None:
    desk.tools.show_one(OddsDialog, desk).show_odds(about)


def open_forecast(desk: Desk, scene_id: str | None) -> None:
    desk.tools.show_one(OddsDialog, desk).show_forecast(scene_id)
