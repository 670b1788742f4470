"""Each module holds one part of the rules, with its commands and events beside their logic."""

_NAMES = (
    "advancement",
    "checks",
    "coin",
    "conditions",
    "dungeon",
    "foes",
    "gear",
    "health",
    "hero_return",
    "journal",
    "party",
    "pictures",
    "powers",
    "reuse",
    "rounds",
    "stacks",
    "table",
    "targets",
    "timers",
)
MODULES = tuple(f"{__name__}.{name}" for name in _NAMES)
