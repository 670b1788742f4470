"""Each module holds one part of the rules, with its commands beside their logic."""

_NAMES = (
    "advancement",
    "checks",
    "coin",
    "conditions",
    "dungeon",
    "gear",
    "health",
    "hero_return",
    "journal",
    "merging",
    "party",
    "pictures",
    "reuse",
    "rounds",
    "stacks",
    "table",
    "targets",
    "timers",
    "use_commands",
)
MODULES = tuple(f"{__name__}.{name}" for name in _NAMES)
