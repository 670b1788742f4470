"""Frozen data whose pydantic model is made only when its class is first used.

Defining a pydantic model is slow, and the window imports some seventy commands to draw its first frame.
"""

from typing import Any, Self, dataclass_transform

from pydantic import BaseModel, Field, GetCoreSchemaHandler
from pydantic_core import CoreSchema

from companion.model.basics.values import Frozen

_models: dict[type, type[Frozen]] = {}


@dataclass_transform(kw_only_default=True, field_specifiers=(Field,))
class LateModel:
    """A subclass declares fields and validators as a `Frozen` does, but is itself a plain class.

    Calling it gives an instance of its `model`, which derives from both it and `Frozen`.
    """

    def __new__(cls, /, **_fields: Any) -> Self:
        model: Any = cls.model()
        made: Self = object.__new__(model)
        return made

    @classmethod
    def model(cls) -> type[Frozen]:
        if cls not in _models:
            # If two threads get here at once, both must end with the same model, or equality would fail.
            _models.setdefault(cls, _as_model(cls))
        return _models[cls]

    @classmethod
    def from_fields(cls, fields: dict[str, Any]) -> Self:
        return cls(**fields)

    def as_model(self) -> Frozen:
        """Itself, for a type checker that must know it for a model."""
        assert isinstance(self, Frozen)
        return self

    def but(self, **changes: Any) -> Self:
        """A validated copy with some fields replaced."""
        return self.from_fields(self.__dict__ | changes)

    @classmethod
    def __get_pydantic_core_schema__(
        cls, source: type[BaseModel], handler: GetCoreSchemaHandler
    ) -> CoreSchema:
        """For a field of this type in another model. To take any subclass, that must say `InstanceOf`."""
        return handler(source) if issubclass(cls, Frozen) else handler.generate_schema(cls.model())


def _as_model(kind: type) -> type[Frozen]:
    if issubclass(kind, Frozen):
        return kind
    return type(kind.__name__, (Frozen, kind), {"__module__": kind.__module__})
