"""The rules reference, with each option beside the ruling that it switches."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QScrollArea, QWidget

from companion.model.rules.table import SetOption
from companion.model.state.campaign import Option
from companion.reading.search import matches
from companion.text.language import _
from companion.text.rulebook import Rule, rulebook
from companion.text.words import option_name
from companion.ui.desk.desk import Desk
from companion.ui.kit.controls import Field, Label, column, row
from companion.ui.kit.dialog import Dialog
from companion.ui.kit.look.scale import px
from companion.ui.kit.pickers import Choice


class RulesDialog(Dialog):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk.shell.dialog_parent(), _("Rules"))
        self._desk = desk
        self.search = Field(_("Search"))
        self.which = Choice(
            {"all": _("All"), "rulings": _("Rulings"), "options": _("Options")}, "all", "plain"
        )
        self.switches: dict[Option, QCheckBox] = {}
        self.rows: dict[Rule, QWidget] = {}
        self._chapters = {Label(chapter.title, "accent", 15, bold=True): chapter for chapter in rulebook()}
        self._nothing = Label(_("No matches."), "muted")
        page = column(self._nothing, spacing=8)
        page.setContentsMargins(0, 0, px(10), 0)
        for heading, chapter in self._chapters.items():
            heading.setContentsMargins(0, px(8), 0, 0)
            page.addWidget(heading)
            for rule in chapter.rules:
                self.rows[rule] = self._row(rule)
                page.addWidget(self.rows[rule])
        page.addStretch()
        content, scroller = QWidget(), QScrollArea()
        content.setLayout(page)
        scroller.setWidget(content)
        scroller.setWidgetResizable(True)
        legend = _(
            "A written rule is the game's own. A ruling fills a gap in the rules, and some can be switched."
        )
        self.body.addLayout(row(self.search, self.which))
        self.body.addWidget(Label(legend, "muted", 12, wrap=True))
        self.body.addWidget(scroller, 1)
        self.size_to(720, 600)
        self.search.textChanged.connect(self._filter)
        self.which.chosen.connect(self._filter)
        desk.changed.connect(self._show_options)
        self._show_options()
        self._filter()
        self.search.setFocus()

    def _row(self, rule: Rule) -> QWidget:
        kind = _("written") if rule.written else _("ruling")
        mark = Label(f"{rule.code} · {kind}", "good" if rule.written else "blue", 12)
        mark.setFixedWidth(px(96))
        mark.setAlignment(Qt.AlignmentFlag.AlignTop)
        text = column(Label(rule.text, wrap=True), spacing=4)
        if rule.option:
            switch = self.switches[rule.option] = QCheckBox(option_name(rule.option))
            switch.setEnabled(not self._desk.shell.is_welcoming)
            switch.clicked.connect(partial(self._switch, rule.option))
            text.addWidget(switch)
        made = QWidget()
        made.setLayout(row(mark, text))
        return made

    def _switch(self, option: Option, _checked: bool = False) -> None:
        self._desk.run(SetOption(option=option, value=self.switches[option].isChecked()))

    def _show_options(self) -> None:
        for option, switch in self.switches.items():
            switch.setChecked(getattr(self._desk.campaign.options, option))

    def _wanted(self, rule: Rule, chapter: str) -> bool:
        kind_fits = {"all": True, "rulings": not rule.written, "options": bool(rule.option)}[
            self.which.value()
        ]
        option = option_name(rule.option) if rule.option else ""
        return kind_fits and matches(self.search.text(), f"{rule.code} {chapter} {rule.text} {option}")

    def _filter(self) -> None:
        for heading, chapter in self._chapters.items():
            wanted = [rule for rule in chapter.rules if self._wanted(rule, chapter.title)]
            heading.setVisible(bool(wanted))
            for rule in chapter.rules:
                self.rows[rule].setVisible(rule in wanted)
        self._nothing.setVisible(all(heading.isHidden() for heading in self._chapters))
