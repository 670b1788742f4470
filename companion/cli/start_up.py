"""Work that our libraries do at every start for features that this program does not use."""

import builtins
import sys
from types import ModuleType


def skip_pydantic_plugins() -> None:
    """The search for them imports e-mail and zip parsers, even when PYDANTIC_DISABLE_PLUGINS is set."""
    loader = ModuleType("pydantic.plugin._loader")
    vars(loader)["get_plugins"] = tuple
    sys.modules.setdefault(loader.__name__, loader)


def skip_pyside_features() -> None:
    """Once loaded, PySide reads the source of every imported module, for the sake of `from __feature__`."""
    names = vars(builtins)
    names["__import__"] = names.get("__orig_import__", builtins.__import__)
