"""A command is a plain class until it is used, and then behaves as any frozen model."""

import copy

import pytest
from pydantic import BaseModel, ValidationError

from companion.model.basics.late_model import LateModel
from companion.model.basics.values import Name
from companion.model.rules.gear import AddItem
from companion.model.rules.party import AddHero
from companion.model.rules.play import Batch
from companion.model.rules.script import parse_command
from companion.model.rules.use_commands import FoeAttack, Volley


def test_the_model_is_made_at_the_first_use_and_only_once():
    class Greet(LateModel):
        name: Name
        times: int = 1

    assert not issubclass(Greet, BaseModel) and Greet.__subclasses__() == []
    greeting = Greet(name=" Ann ")
    assert isinstance(greeting, Greet) and greeting.model_dump() == {"name": "Ann", "times": 1}
    assert {greeting, Greet(name="Ann"), copy.deepcopy(greeting), greeting.but(times=1)} == {greeting}
    assert Greet.__subclasses__() == [Greet.model()]


@pytest.mark.parametrize("fields", [{}, {"name": 1}, {"name": "Ann", "cls": 1}, {"name": "Ann", "self": 1}])
def test_bad_fields_are_refused(fields):
    with pytest.raises(ValidationError):
        AddHero.from_fields(fields)


def test_a_command_is_frozen_and_shares_no_default():
    one, other = AddHero(name="Ann"), AddHero(name="Bob")
    assert one.stats == {} and one.stats is not other.stats
    with pytest.raises(ValidationError):
        one.name = "Bob"


def test_commands_nest():
    volley = Volley(attacks=(FoeAttack(foe="orc", hero="ann"),))
    assert parse_command(volley.as_script()) == volley
    assert Batch(commands=(volley, AddItem(name="Rope"))).commands[0] is volley
    with pytest.raises(ValidationError):
        Batch(commands=("rest",))
