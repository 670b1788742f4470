"""Users' text stays text: Qt reads `<b>` as markup in tooltips, and `&` as a mnemonic in menus."""

_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})
_LONGEST_MENU_TEXT = 70
_LONGEST_TIP_LINE = 1_500


def spoken_list(*parts: str) -> str:
    """Those that are not empty, as a screen reader should say them."""
    return ", ".join(filter(None, parts))


def no_mnemonic(text: str) -> str:
    return " ".join(text.split()).replace("&", "&&")


def menu_text(text: str) -> str:
    return no_mnemonic(text if len(text) <= _LONGEST_MENU_TEXT else text[: _LONGEST_MENU_TEXT - 1] + "…")


def tooltip(title: str, *lines: str) -> str:
    """Rich text that shows its arguments as they are; the title is bold if anything follows it."""

    def paragraph(line: str, weight: int = 400) -> str:
        line = line if len(line) <= _LONGEST_TIP_LINE else line[:_LONGEST_TIP_LINE] + "…"
        spacing = "pre" if len(line) < 60 else "pre-wrap"
        style = f"margin:0; white-space:{spacing}; font-weight:{weight}"
        return f'<p style="{style}">{line.translate(_ENTITIES)}</p>'

    rest = [paragraph(line) for line in lines if line]
    return paragraph(title, 600 if rest else 400) + "".join(rest)
