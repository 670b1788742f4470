"""What belongs to the whole table: the difficulty, the options, the name and free rolls."""

from companion.model.basics.amounts import DiceText
from companion.model.basics.expression import parse_expression
from companion.model.basics.values import Difficulty, Name
from companion.model.log.table_events import DifficultySet, FreelyRolled, OptionSet, Renamed
from companion.model.rules.play import Command, Play
from companion.model.rules.rounds import settle_turn
from companion.model.state.campaign import Option


class SetDifficulty(Command):
    do = "set_difficulty"
    value: Difficulty

    def apply(self, play: Play) -> None:
        play.update_scene(difficulty=self.value)
        play.emit(DifficultySet(value=self.value))


class SetOption(Command):
    do = "set_option"
    option: Option
    value: bool

    def apply(self, play: Play) -> None:
        play.update(options=play.campaign.options.but(**{self.option: self.value}))
        play.emit(OptionSet(option=self.option, value=self.value))
        settle_turn(play)


class RenameCampaign(Command):
    do = "rename_campaign"
    name: Name

    def apply(self, play: Play) -> None:
        play.update(name=self.name)
        play.emit(Renamed(name=self.name))


class Roll(Command):
    """A roll that changes nothing but the log."""

    do = "roll"
    expression: DiceText

    def apply(self, play: Play) -> None:
        expression = parse_expression(self.expression)
        rolled = expression.roll(play.dice)
        play.emit(FreelyRolled(expression=str(expression), arithmetic=rolled.arithmetic, total=rolled.total))
