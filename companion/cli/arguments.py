"""The command line's grammar, with help and errors in the user's language."""

import argparse
import re
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn

from companion import __version__
from companion.plain_text import ENCODINGS
from companion.text.language import LANGUAGES, _

SUBCOMMANDS = ("run", "roll", "odds", "read", "import", "export", "recap", "forecast", "paper")
# The model has them too, but it is not loaded for the sake of --help.
_KINDS = ("gear", "weapon", "tool", "armor", "consumable", "int_spell", "wis_spell")
MAX_ODDS_EFFORT = 10_000
PICTURE_SIDES = (200, 8_000)


def _argparse_phrases() -> dict[str, str]:
    """argparse ships no translations. Keys are patterns for what it says."""
    return {
        "^usage: ": _("usage: "),
        "^positional arguments:": _("arguments:"),
        "^options:": _("options:"),
        "the following arguments are required": _("these arguments are required"),
        "unrecognized arguments": _("unknown arguments"),
        "expected one argument": _("a value is expected"),
        "invalid choice": _("not allowed"),
        "choose from": _("choose from"),
        "^argument ": "",
    }


def _translated(text: str) -> str:
    for pattern, phrase in _argparse_phrases().items():
        text = re.sub(pattern, phrase, text, flags=re.MULTILINE)
    return text


class _Parser(argparse.ArgumentParser):
    def format_help(self) -> str:
        return _translated(super().format_help())

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{_translated(self.format_usage())}{self.prog}: {_translated(message)}\n")


def _whole(low: int, high: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        text = text.strip().replace("−", "-")
        if not re.fullmatch(r"[-+]?[0-9]{1,9}", text) or not low <= int(text) <= high:
            message = _("a whole number from {low} to {high} is expected")
            raise argparse.ArgumentTypeError(message.format(low=low, high=high))
        return int(text)

    return read


def _faces(text: str) -> list[int]:
    return [_whole(1, 1_000)(face) for face in re.split(r"\s*[,;\s]\s*", text.strip())]


def _size(text: str) -> tuple[int, int]:
    sides = re.split("[xXх×]", text)
    if len(sides) != 2:
        raise argparse.ArgumentTypeError(_("a size such as 1366x688 is expected"))
    return _whole(*PICTURE_SIDES)(sides[0]), _whole(*PICTURE_SIDES)(sides[1])


def _encoding(name: str) -> str:
    try:
        "name".encode(name)
    except (LookupError, ValueError):
        message = _("an encoding is expected, such as {names}")
        raise argparse.ArgumentTypeError(message.format(names=", ".join(ENCODINGS))) from None
    return name


def _address(text: str) -> tuple[str, int | None]:
    address, colon, port = text.partition(":")
    if not re.fullmatch(r"[1-9][0-9]{0,2}(\.[0-9]{1,3}){3}", address):
        raise argparse.ArgumentTypeError(_("this computer's address is expected, such as 192.168.0.5"))
    return address, _whole(0, 65_535)(port) if colon else None


def _parser(name: str, description: str, epilog: str | None = None) -> _Parser:
    parser = _Parser(
        prog=f"companion {name}".strip(),
        description=description,
        epilog=epilog,
        add_help=False,
        allow_abbrev=False,
    )
    parser.add_argument("-h", "--help", action="help", help=_("show this help"))
    parser.add_argument(
        "--version", action="version", version=f"companion {__version__}", help=_("show the version")
    )
    parser.add_argument("--lang", choices=LANGUAGES, help=_("the language"))
    return parser


def _window() -> _Parser:
    parser = _parser(
        "",
        _("A game master's companion. Opens the window."),
        _("Other commands: {names}. Each has its own --help.").format(names=", ".join(SUBCOMMANDS)),
    )
    parser.add_argument(
        "campaign", nargs="?", type=Path, metavar="CAMPAIGN", help=_("a campaign file; else the last one")
    )
    parser.add_argument("--demo", action="store_true", help=_("open a fresh copy of the sample"))
    parser.add_argument("--screenshot", type=Path, metavar="OUT.png", help=_("draw the window to a picture"))
    parser.add_argument(
        "--size", type=_size, default=(1366, 688), metavar="WxH", help=_("the picture's size")
    )
    parser.add_argument("--theme", choices=("light", "dark"), help=_("the theme"))
    parser.add_argument(
        "--phones",
        type=_address,
        metavar="IP[:PORT]",
        help=_("switch the players' phones on, and print their links"),
    )
    return parser


def _subcommand(name: str) -> _Parser:
    if name == "run":
        parser = _parser(name, _("Apply commands, one JSON object a line."))
        parser.add_argument("script", metavar="SCRIPT", help=_("a file, or - for standard input"))
    elif name == "roll":
        parser = _parser(name, _("Roll a dice expression."))
        parser.add_argument("expression", nargs="+", metavar="EXPR", help="2d6+3")
        parser.add_argument(
            "--dice", type=_faces, default=[], metavar="3,4", help=_("the faces, left to right")
        )
    elif name == "odds":
        parser = _parser(name, _("The exact odds of a check."))
        parser.add_argument(
            "--bonus", type=_whole(-1_000, 1_000), required=True, metavar="B", help=_("added to the d20")
        )
        parser.add_argument(
            "--difficulty", type=_whole(1, 30), required=True, metavar="D", help=_("the scene's difficulty")
        )
        parser.add_argument(
            "--die", choices=("4", "6", "8", "10"), default="6", help=_("the damage die; d6 if left out")
        )
        parser.add_argument(
            "--effort",
            type=_whole(1, MAX_ODDS_EFFORT),
            metavar="N",
            help=_("the progress that the task takes"),
        )
    elif name == "forecast":
        parser = _parser(name, _("Forecast a scene's fight."))
        parser.add_argument("--scene", metavar="ID", help=_("the scene; else the one in play"))
        parser.add_argument(
            "--fights", type=_whole(1, 100_000), metavar="N", help=_("fights at each difficulty")
        )
    elif name == "paper":
        parser = _parser(name, _("Write hero sheets, cards and the rules to a PDF file."))
        parser.add_argument("target", type=Path, metavar="OUT.pdf")
    elif name == "recap":
        parser = _parser(name, _("Print “Last time”, with no secrets in it."))
    elif name == "export":
        parser = _parser(name, _("Save the prepared floors as one file."))
        parser.add_argument("what", choices=("dungeon",))
        parser.add_argument("target", type=Path, metavar="OUT")
        parser.add_argument("--floor", type=_whole(1, 9_999), metavar="N", help=_("one floor; else all"))
    elif name == "read":
        parser = _parser(name, _("Show how a typed line is read. Nothing is changed."))
        parser.add_argument("what", choices=("items", "foes", "condition", "power"))
        parser.add_argument("text", nargs="+", metavar="TEXT")
    else:
        parser = _parser(name, _("Read items or foes from a spreadsheet, or add a dungeon."))
        parser.add_argument("what", choices=("items", "foes", "dungeon"))
        parser.add_argument("--kind", choices=_KINDS, help=_("the kind for rows that don't settle their own"))
        parser.add_argument(
            "file",
            type=Path,
            metavar="FILE",
            help="CSV, Markdown, xlsx, ods, xls; .dungeon, .md, .txt, .docx, .html",
        )
        parser.add_argument(
            "--encoding",
            type=_encoding,
            metavar="NAME",
            help=_("a text file's encoding; else it is detected"),
        )
    if name in ("run", "import"):
        parser.add_argument("--campaign", type=Path, metavar="FILE", help=_("the campaign to open or create"))
    if name in ("forecast", "paper"):
        parser.add_argument("--campaign", type=Path, metavar="FILE", help=_("the campaign; else the sample"))
    if name in ("recap", "export"):
        parser.add_argument("--campaign", type=Path, required=True, metavar="FILE", help=_("the campaign"))
    if name not in ("run", "paper", "recap", "export"):
        parser.add_argument("--json", action="store_true", help=_("answer in JSON"))
    return parser


def asked_language(words: list[str]) -> str | None:
    """Read ahead of parsing, since the help and the errors need it."""
    found = re.findall(r"(?:^|\0)--lang[=\0](ru|en)(?=\0|$)", "\0".join(words))
    return found[-1] if found else None


def parse(words: list[str]) -> argparse.Namespace:
    """The result's `command` is a subcommand's name, or None for the window."""
    start = 2 if words[:1] == ["--lang"] else 1 if words and words[0].startswith("--lang=") else 0
    name = words[start] if len(words) > start and words[start] in SUBCOMMANDS else None
    if name is None:
        return _window().parse_args(words, argparse.Namespace(command=None))
    rest = words[:start] + words[start + 1 :]
    if name in ("roll", "read"):
        # An expression or a line may begin with a minus, which argparse would take for an option.
        rest = [re.sub(r"^-(?![-h])", "−", word) for word in rest]
    return _subcommand(name).parse_args(rest, argparse.Namespace(command=name))
