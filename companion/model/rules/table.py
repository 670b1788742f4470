"""What belongs to the whole table: the difficulty, the options, the name and free rolls."""

from companion.model.campaign import Option
from companion.model.expression import parse_expression
from companion.model.item import DiceText
from companion.model.play import Command, Play
from companion.model.values import Difficulty, Name


class SetDifficulty(Command):
    do = "set_difficulty"
    value: Difficulty

    def apply(self, play: Play) -> None:
        play.update_scene(difficulty=self.value)
        play.emit("difficulty", value=self.value)


class SetOption(Command):
    do = "set_option"
    option: Option
    value: bool

    def apply(self, play: Play) -> None:
        play.update(options=play.campaign.options.but(**{self.option: self.value}))
        play.emit("option", option=self.option, value=self.value)


class RenameCampaign(Command):
    do = "rename_campaign"
    name: Name

    def apply(self, play: Play) -> None:
        play.update(name=self.name)
        play.emit("renamed", name=self.name)


class Roll(Command):
    """A roll that changes nothing but the log."""

    do = "roll"
    expression: DiceText

    def apply(self, play: Play) -> None:
        expression = parse_expression(self.expression)
        rolled = expression.roll(play.dice)
        play.emit("roll", expression=str(expression), arithmetic=rolled.arithmetic, total=rolled.total)
