"""What goes into the frozen program, and what stays out."""

import re
import sys
from fnmatch import fnmatch
from pathlib import Path, PurePath

from PyInstaller.depend.bindepend import get_imports

ROOT = Path(__file__).resolve().parent.parent
RESOURCES = "companion/_resources"
# As PyInstaller lists a file: its place in the program, its source and its kind.
Bundled = tuple[str, str, str]

LOADED_AT_START = (
    "companion",
    "pydantic",
    "pydantic_core",
    "annotated_types",
    "typing_extensions",
    "filelock",
)
UNUSED_MODULES = [
    # The program makes no connections, and serves phones over plain HTTP.
    *("ssl", "_ssl", "_hashlib"),
    *("bz2", "_bz2", "lzma", "_lzma", "_zstd", "_uuid", "readline", "curses", "sqlite3", "tkinter"),
    # Optional for our dependencies, and there only when the tests or tools are installed too.
    *("pydantic.mypy", "pydantic.v1", "mypy", "hypothesis", "pytest", "setuptools", "rich", "pygments"),
    *("numpy", "PIL", "lxml", "pandas", "PySide6.QtDBus", "PySide6.QtOpenGL"),
    *("unittest", "doctest", "pydoc", "pydoc_data", "xmlrpc", "multiprocessing"),
]
if sys.platform == "linux":
    # Windows may use one of these as its code page.
    UNUSED_MODULES += [f"_codecs_{name}" for name in ("cn", "hk", "iso2022", "jp", "kr", "tw")]
# Not every Linux desktop has these. What draws text or talks to the display must be the system's own.
RARE_SYSTEM_LIBRARIES = [
    *("libxcb-*", "libxkbcommon*", "libglib-2*", "libgthread-2*", "libpcre2-8*"),
    *("libgssapi_krb5*", "libkrb5*", "libk5crypto*", "libcom_err*", "libkeyutils*"),
]
USED_PLUGINS = [
    *(f"platforms/*q{name}.*" for name in ("xcb", "windows", "cocoa", "offscreen")),
    *(
        "imageformats/*qsvg.*",
        "imageformats/*qjpeg.*",
        "imageformats/*qwebp.*",
        "imageformats/*qico.*",
        "iconengines/*",
        "printsupport/*",
        "styles/*",
    ),
    *("platforminputcontexts/*compose*", "platforminputcontexts/*ibus*", "platformthemes/*portal*"),
]
# PyInstaller runs these before every start, for the sake of tools that look for source files.
_NEEDLESS_HOOKS = ("pyi_rth_inspect", "pyi_rth_pkgutil")
# Needed only if something that stays links to them.
_OPTIONAL_LIBRARY = re.compile(r"(lib)?(Qt6|opengl32sw|d3dcompiler|libssl|libcrypto|xcb-)")


def resources() -> list[tuple[str, str]]:
    folder = ROOT / "resources"
    files = (path for path in folder.rglob("*") if path.is_file() and path.suffix != ".po")
    return [(str(path), str(RESOURCES / path.parent.relative_to(folder))) for path in files]


def own_modules() -> list[str]:
    """All of them, since some are imported by name."""
    paths = (path.relative_to(ROOT).with_suffix("") for path in (ROOT / "companion").rglob("*.py"))
    return [".".join(path.parts) for path in paths if not path.name.startswith("__")]


def start_up_scripts(scripts: list[Bundled]) -> list[Bundled]:
    return [script for script in scripts if script[0] not in _NEEDLESS_HOOKS]


def _is_used(place: str) -> bool:
    in_qt = re.fullmatch(r"PySide6/(?:Qt/)?(plugins|translations)/(.*)", PurePath(place).as_posix())
    if not in_qt:
        return True
    patterns = USED_PLUGINS if in_qt[1] == "plugins" else ["qtbase_ru.qm"]
    return any(fnmatch(in_qt[2], pattern) for pattern in patterns)


def _unlinked(binaries: list[Bundled]) -> set[str]:
    """The names of the optional libraries that came only with the plugins left out."""
    files = [(PurePath(place).name, source) for place, source, _ in binaries]
    optional = {name: source for name, source in files if _OPTIONAL_LIBRARY.match(name)}
    waiting = [source for name, source in files if name not in optional]
    while waiting:
        linked = {name.lower() for name, _ in get_imports(waiting.pop())}  # type: ignore[no-untyped-call]
        waiting += [optional.pop(name) for name in list(optional) if name.lower() in linked]
    return set(optional)


def trimmed(binaries: list[Bundled], datas: list[Bundled]) -> tuple[list[Bundled], list[Bundled]]:
    binaries, datas = ([file for file in files if _is_used(file[0])] for files in (binaries, datas))
    if sys.platform == "darwin":  # Each library there is a framework, a tree of links, and all are kept.
        return binaries, datas
    # A memory stick can't hold links, and Qt's libraries find each other without them.
    binaries, datas = ([file for file in files if file[2] != "SYMLINK"] for files in (binaries, datas))
    unlinked = _unlinked(binaries)
    return [file for file in binaries if PurePath(file[0]).name not in unlinked], datas
