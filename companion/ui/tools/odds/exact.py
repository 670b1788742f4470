"""The pages of exact odds: a dice expression, and a check."""

from PySide6.QtWidgets import QWidget

from companion.model.basics.expression import MAX_LENGTH, parse_expression
from companion.model.basics.refusal import Refusal
from companion.model.questions.distribution import (
    damage_distribution,
    expression_distribution,
    tries_distribution,
)
from companion.model.questions.odds import damage_of, odds_of
from companion.model.rules.contest import attack_contest, check_contest
from companion.model.rules.play import Command
from companion.model.state.scene import USUAL_EFFORT
from companion.text import words
from companion.text.language import _
from companion.text.refusals import explain
from companion.text.things import cause_lines
from companion.ui.desk.desk import Desk
from companion.ui.kit.controls import Field, Label, column, row
from companion.ui.kit.look.scale import px
from companion.ui.kit.pickers import Choice, Stepper
from companion.ui.tools.odds.chart import Chart

_MOST = 999
_MOST_TOTALS = 200


class DicePage(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.expression = Field(_("for example, 2d6+3"), "2d6", MAX_LENGTH)
        self.summary, self.chart = Label(size=15, bold=True), Chart()
        self.expression.setFixedWidth(px(220))
        layout = column(row(self.expression, self.summary, None, spacing=14), self.chart, spacing=10)
        layout.setStretchFactor(self.chart, 1)
        self.setLayout(layout)
        self.setFocusProxy(self.expression)
        self.expression.textChanged.connect(self.count_again)

    def count_again(self) -> None:
        try:
            found = expression_distribution(parse_expression(self.expression.text()))
        except Refusal as refusal:
            self.summary.clear()
            self.chart.plot(None, explain(refusal))
        else:
            self.summary.setText(
                _("Mean: {mean}").format(mean=words.decimals(words.minus(f"{found.mean:.10g}")))
            )
            self.chart.plot(found)


class CheckPage(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.bonus = Stepper(2, -_MOST, _MOST)
        self.difficulty = Stepper(desk.campaign.scene.difficulty, -_MOST, _MOST)
        self.dice = Field(_("for example, d6"), "d6", MAX_LENGTH)
        self.dice.setFixedWidth(px(110))
        self.causes = Label(tone="muted", size=12)
        self.effort = Stepper(USUAL_EFFORT, 1, _MOST)
        self.chance = Label(tone="accent", size=17, bold=True)
        self.damage, self.tries = Label(bold=True), Label(bold=True)
        self.damage_chart, self.tries_chart = Chart(), Chart()
        self.roller = Choice({"hero": _("Hero"), "foe": _("Foe")}, "hero")
        self._against, self._needed = Label(tone="muted", size=12), Label(tone="muted", size=12)
        inputs = {
            Label(_("Who rolls"), "muted", 12): self.roller,
            Label(_("Bonus"), "muted", 12): self.bonus,
            self._against: self.difficulty,
            Label(_("Damage"), "muted", 12): self.dice,
            self._needed: self.effort,
        }
        for field in inputs.values():
            field.setFixedHeight(px(30))
        fields = (column(caption, field, spacing=3) for caption, field in inputs.items())
        parts = (
            row(self.chance, self.causes, None, spacing=12),
            self.damage,
            self.damage_chart,
            self.tries,
            self.tries_chart,
        )
        layout = column(row(*fields, None, spacing=16), *parts, spacing=8)
        for chart in (self.damage_chart, self.tries_chart):
            layout.setStretchFactor(chart, 1)
        self.setLayout(layout)
        self.dice.textChanged.connect(self.count_again)
        self.roller.chosen.connect(self.count_again)
        for stepper in (self.bonus, self.difficulty, self.effort):
            stepper.number.valueChanged.connect(self.count_again)

    def take_numbers(self, command: Command) -> None:
        """From a check or an attack, with the conditions that bear on it. The target decides the contest."""
        campaign = self._desk.campaign
        odds, damage = odds_of(campaign, command), damage_of(campaign, command)
        if odds is None or damage is None:
            return
        contest, at = odds.contest, next(map(campaign.anyone, command.aims), None)
        effort = at.remaining if at else 0
        self.roller.set_value("foe" if at and at.side == "party" else "hero")
        self.causes.setText(" · ".join(cause_lines(odds)))
        self.bonus.number.setValue(contest.bonus)
        self.difficulty.number.setValue(contest.against)
        self.effort.number.setValue(effort or USUAL_EFFORT)
        self.dice.setText(damage)

    def count_again(self) -> None:
        options, is_foe = self._desk.campaign.options, self.roller.value() == "foe"
        numbers = (self.bonus.value(), self.difficulty.value())
        contest = attack_contest(options, *numbers) if is_foe else check_contest(options, *numbers)
        self._against.setText(_("Defense") if is_foe else _("Difficulty"))
        self._needed.setText(_("Health") if is_foe else _("Progress needed"))
        self.chance.setText(words.odds_line(contest).capitalize())
        try:
            rolled = expression_distribution(parse_expression(self.dice.text())).chances
        except Refusal as refusal:
            self._chart_nothing(explain(refusal))
            return
        if not 0 < len(rolled) <= _MOST_TOTALS:
            self._chart_nothing(_("Too many outcomes to chart."))
            return
        damage = damage_distribution(contest, rolled)
        tries = tries_distribution(contest, rolled, self.effort.value())
        self.damage.setText(
            words.decimals(_("Damage of one try, on average: {mean:.2f}").format(mean=damage.mean))
        )
        self.tries.setText(
            words.decimals(_("Tries, on average: {mean:.2f}").format(mean=tries.mean)) if tries else ""
        )
        self.damage_chart.plot(damage)
        self.tries_chart.plot(tries, _("No try can succeed."))

    def _chart_nothing(self, why: str) -> None:
        for label, chart in ((self.damage, self.damage_chart), (self.tries, self.tries_chart)):
            label.clear()
            chart.plot(None, why if chart is self.damage_chart else "")
