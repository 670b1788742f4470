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
    "party",
    "powers",
    "rounds",
    "stacks",
    "table",
    "targets",
    "timers",
)
MODULES = tuple(f"{__name__}.{name}" for name in _NAMES)
