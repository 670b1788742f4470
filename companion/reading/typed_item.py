"""One item at a time, for a field that takes no list. `fields.typed_items` gives a list's commands."""

from companion.model.basics.refusal import refusing_invalid
from companion.model.state.item import ItemSpec
from companion.reading.items import Lookup, item_entries, read_item
from companion.reading.tokens import Read, scan

TypedItem = Read[ItemSpec]


def split_items(text: str) -> list[str]:
    return [entry.text for entry in item_entries(text, lambda _name: None)]


def read_typed_item(text: str, known: Lookup) -> TypedItem:
    """`known` gives the library's entry for a name. Raises Refusal for a text that is empty or too long."""
    with refusing_invalid():
        line = scan(text)
        return read_item(line, known) if line else Read(ItemSpec(name=""), [])
