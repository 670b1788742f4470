"""What the reader made of a line, as the rows of chips under its field."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from companion.model.state.condition import ConditionSpec
from companion.model.state.item import ItemSpec
from companion.model.state.power import Power
from companion.reading.corrections import could_be_a_thing, with_kind, with_part_as_words
from companion.reading.draft import Part, Read
from companion.reading.foe_rules import Opponent
from companion.reading.guess import KIND_ICONS
from companion.text.language import _
from companion.text.typed_parts import fields_in_words
from companion.text.words import kind_label
from companion.ui.kit.field_hint import Hint, HintRow, Piece
from companion.ui.kit.look.shapes import Chip
from companion.ui.parts.colors import KIND_ROLES, TARGET_ROLES

_TARGET_ICONS = {
    "foe": "ui/skull",
    "ally": "ui/shield",
    "task": "checklist",
    "person": "talk",
    "timer": "ui/timer",
}
_ROLES = KIND_ROLES | TARGET_ROLES | {"timer": "violet"}


def hint_for(reads: Sequence[Read[Any]], warning: str = "") -> Hint:
    if not warning and any(read.unread for read in reads):
        warning = _("What is in yellow does not play. It stays as words, and comes up at the roll.")
    return Hint([_row(read, is_first=read is reads[0]) for read in reads], warning)


def _row(read: Read[Any], is_first: bool) -> HintRow:
    pieces = [piece for part in read.parts if (piece := _piece(read, part))]
    if isinstance(read.spec, Power):
        return HintRow(pieces)
    pieces = [_name(read, is_first), *pieces, *_given(read)]
    if isinstance(read.spec, ConditionSpec):
        return HintRow(pieces)
    icons: Mapping[Any, str] = KIND_ICONS if isinstance(read.spec, ItemSpec) else _TARGET_ICONS
    caption = Piece(Chip(kind_label(read.spec.kind), None, _ROLES[read.spec.kind], "raised"))
    return HintRow(pieces, [caption, *(_switch(read, kind, icon) for kind, icon in icons.items())])


def _name(read: Read[Any], is_first: bool) -> Piece:
    """Any thing but the first may have been meant as words about the one before it."""
    spec = read.spec.spec if isinstance(read.spec, Opponent) else read.spec
    chip = Chip(spec.name, None, "text", "hover", "faint")
    if is_first:
        return Piece(chip, [spec.name])
    name = next(part for part in read.parts if part.role == "name")
    tip = _("Click if it is no thing of its own, but words about the one before.")
    return Piece(chip, [spec.name, tip], partial(with_part_as_words, read.parts, name))


def _piece(read: Read[Any], part: Part) -> Piece | None:
    if part.is_marked:
        chip = Chip(part.text, "ui/sticky-note", "accent", "accent_wash")
        tip = _("It does not play, and stays as words.")
        if isinstance(read.spec, ItemSpec | Opponent) and could_be_a_thing(part):
            label = kind_label("gear" if isinstance(read.spec, ItemSpec) else "foe")
            tips = [part.text, tip, _("Click if it is a thing of its own.")]
            return Piece(chip, tips, partial(with_kind, [part], label))
        return Piece(chip, [part.text, tip])
    if part.role == "said":
        chip = Chip(part.text, "ui/sticky-note", "muted", "well", "line")
        return Piece(chip, [part.text]) if part.text else None
    words = fields_in_words(part.fields)
    tips = [words, _("Read from “{text}”. Click to keep that as plain words.").format(text=part.text)]
    chip = Chip(words, None, "text", "well", "line")
    return Piece(chip, tips, partial(with_part_as_words, read.parts, part)) if words else None


def _given(read: Read[Any]) -> list[Piece]:
    """What the name brings. An unknown foe says that its numbers are only the default."""
    given = dict(read.given)
    apart: list[dict[str, Any]] = [{name: given.pop(name)} for name in ("powers", "words") if name in given]
    texts = list(filter(None, map(fields_in_words, [given, *apart])))
    has_numbers = given.keys() & {"health", "attack", "die", "effort", "rounds"}
    if isinstance(read.spec, Opponent) and has_numbers and not read.is_known:
        texts[0] = _("by default: {numbers}").format(numbers=texts[0])
    return [Piece(Chip(text, None, "muted", "raised"), [text]) for text in texts]


def _switch(read: Read[Any], kind: str, icon: str) -> Piece:
    label = kind_label(kind)
    if kind == read.spec.kind:
        return Piece(Chip("", icon, _ROLES[kind], "well", _ROLES[kind]), [label])
    tip = _("Make it: {kind}").format(kind=label)
    return Piece(Chip("", icon, "muted", "raised"), [tip], partial(with_kind, read.parts, label))
