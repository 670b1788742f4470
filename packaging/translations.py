"""Bring the Russian catalogue up to date with the source, and compile it.

Run it after changing any text, fill in what it lists in resources/translations/ru.po, and run it again.
"""

import sys
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).resolve().parent.parent
PO = ROOT / "resources" / "translations" / "ru.po"


def updated_catalogue() -> Catalog:
    """The source's messages, with the translations that the catalogue already has."""
    with PO.open("rb") as file:
        old = read_po(file)
    new = Catalog(locale="ru", project="Companion", header_comment="# Companion in Russian.", fuzzy=False)
    new.mime_headers = old.mime_headers
    for _file, _line, message, _comments, context in extract_from_dir(ROOT / "companion"):
        known = old.get(message if isinstance(message, str) else message[0], context)
        new.add(message, known.string if known else None, context=context)
    return new


def untranslated(catalogue: Catalog) -> list[str]:
    def lacks_text(text: str | tuple[str, ...] | list[str] | None) -> bool:
        return not text or (not isinstance(text, str) and not all(text))

    return [str(message.id) for message in catalogue if message.id and lacks_text(message.string)]


def main() -> int:
    catalogue = updated_catalogue()
    with PO.open("wb") as file:
        write_po(file, catalogue, width=110, no_location=True, sort_output=True)
    with PO.with_suffix(".mo").open("wb") as file:
        write_mo(file, catalogue)
    missing = untranslated(catalogue)
    for message in missing:
        print(f"Needs Russian: {message}")
    return bool(missing)


if __name__ == "__main__":
    sys.exit(main())
