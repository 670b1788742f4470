"""The game: state, commands, rules, events and undo. No Qt, no files, no translated text."""

# Newer PySide inspects each module as it is imported, which sends pydantic's lazy loading into a circular
# import. Loaded in this order, it works whether Qt comes before or after.
import pydantic.errors
import pydantic.fields  # noqa: F401
