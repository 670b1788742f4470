"""A typed line such as `гоблин x6`, as the command that adds it."""

from companion.model.rules.targets import AddFoe, AddTask
from companion.model.state.scene import FoeSpec
from companion.reading.guess import guess_target
from companion.ui.desk.desk import Desk

# After a count a name comes in the plural, or declined: «2 скелета», «5 крыс».
_PLURAL_ENDINGS = (
    ("s", ""),
    ("а", ""),
    ("ов", ""),
    ("ы", ""),
    ("и", ""),
    ("ы", "а"),
    ("", "а"),
    ("я", "ь"),
    ("ей", "ь"),
)


def typed_target(desk: Desk, text: str, scene: str | None = None) -> AddFoe | AddTask:
    """A foe that the library knows takes its numbers from there, unless they are typed."""
    guess = guess_target(text)
    endings = _PLURAL_ENDINGS if guess.count > 1 else ()
    singulars = (
        guess.name.removesuffix(ending) + own for ending, own in endings if guess.name.endswith(ending)
    )
    known = next(filter(None, map(desk.tools.library.foe, (guess.name, *singulars))), None)
    if guess.kind == "task" and not known:
        return AddTask(name=guess.name, effort=guess.health, icon=guess.icon, scene=scene)
    spec = known or FoeSpec(name=guess.name, icon=guess.icon, boss=guess.boss)
    typed = {field: getattr(guess, field) for field in guess.typed - {"count"}}
    return AddFoe.of(spec.but(**typed), count=guess.count, scene=scene)
