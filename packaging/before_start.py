"""Runs ahead of PyInstaller's own hooks, which load Qt."""

import gc
import sys
from importlib.machinery import ModuleSpec
from types import ModuleType

# `companion.cli.main` lets the collector go again.
gc.disable()

# PySide always imports its tools for writing .pyi files. Blanks spare the time; that is safe only here,
# where its version is fixed and the smoke test has tried it.
for name in ("pyi_generator", "enum_sig"):
    blank = ModuleType(f"shibokensupport.signature.lib.{name}")
    blank.__spec__ = ModuleSpec(blank.__name__, None)
    sys.modules[blank.__name__] = blank
