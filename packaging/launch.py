"""Set up Companion on a machine that has only Python, and start it or its tests.

python packaging/launch.py [ARGUMENTS]         start the program; the arguments are `companion`'s
python packaging/launch.py test [ARGUMENTS]    run the tests; the arguments are pytest's
python packaging/launch.py setup [EXTRA...]    only set up .venv, with these extras of pyproject.toml
"""

from __future__ import annotations

import ctypes
import hashlib
import importlib.util
import os
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PINS = ROOT / "packaging" / "pins.txt"
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")

# What Qt's wheel expects of Linux, with the packages of Debian and of Arch. RPM systems install by library.
LIBRARIES = {
    "libEGL.so.1": ("libegl1", "libglvnd"),
    "libGL.so.1": ("libgl1", "libglvnd"),
    "libX11-xcb.so.1": ("libx11-xcb1", "libx11"),
    "libbrotlidec.so.1": ("libbrotli1", "brotli"),
    "libdbus-1.so.3": ("libdbus-1-3", "dbus"),
    "libfontconfig.so.1": ("libfontconfig1", "fontconfig"),
    "libglib-2.0.so.0": ("libglib2.0-0", "glib2"),
    "libgssapi_krb5.so.2": ("libgssapi-krb5-2", "krb5"),
    "libxcb-cursor.so.0": ("libxcb-cursor0", "xcb-util-cursor"),
    "libxcb-icccm.so.4": ("libxcb-icccm4", "xcb-util-wm"),
    "libxcb-image.so.0": ("libxcb-image0", "xcb-util-image"),
    "libxcb-keysyms.so.1": ("libxcb-keysyms1", "xcb-util-keysyms"),
    "libxcb-randr.so.0": ("libxcb-randr0", "libxcb"),
    "libxcb-render-util.so.0": ("libxcb-render-util0", "xcb-util-renderutil"),
    "libxcb-shape.so.0": ("libxcb-shape0", "libxcb"),
    "libxcb-sync.so.1": ("libxcb-sync1", "libxcb"),
    "libxcb-xfixes.so.0": ("libxcb-xfixes0", "libxcb"),
    "libxkbcommon-x11.so.0": ("libxkbcommon-x11-0", "libxkbcommon-x11"),
}
# The programs that an extra needs on Linux, with the packages of Debian.
TOOLS = {
    "test": {
        "Xvfb": "xvfb",
        "openbox": "openbox",
        "xdotool": "xdotool",
        "xprop": "x11-utils",
        "xrandr": "x11-xserver-utils",
        "setxkbmap": "x11-xkb-utils",
        "pdftotext": "poppler-utils",
        "chromium": "chromium",
    },
    "lint": {"npm": "npm"},
    "build": {"objdump": "binutils", "ip": "iproute2", "xclip": "xclip"},
}


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def run_step(*command: str | Path) -> bool:
    """Keeps off standard input and output, which may be a script and its answers."""
    try:
        return subprocess.run(command, stdin=subprocess.DEVNULL, stdout=sys.stderr).returncode == 0
    except OSError as error:
        say(f"{command[0]}: {error}")
        return False


def install_system_packages(command: list[str]) -> None:
    """A failure is only reported: the command line needs none of these, and tests skip without tools."""
    say(f"Installing system packages: {' '.join(command)}")
    as_root = ["sudo"] if hasattr(os, "geteuid") and os.geteuid() else []
    if command[0] == "apt-get":
        as_root += ["env", "DEBIAN_FRONTEND=noninteractive"]
        run_step(*as_root, "apt-get", "update", "-qq")
    if not run_step(*as_root, *command):
        say("That failed. Run the command above as an administrator.")


def apt_command(packages: Iterable[str]) -> list[str]:
    return ["apt-get", "install", "-y", "-qq", "--no-install-recommends", *packages]


def library_command(missing: list[str]) -> list[str] | None:
    if shutil.which("apt-get"):
        return apt_command(LIBRARIES[name][0] for name in missing)
    if shutil.which("pacman"):
        return ["pacman", "-S", "--needed", "--noconfirm", *sorted({LIBRARIES[name][1] for name in missing})]
    for manager in ("dnf", "zypper"):
        if shutil.which(manager):
            return [manager, "install", "-y", *(f"{name}()(64bit)" for name in missing)]
    return None


def can_load(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def prepare_linux(extras: tuple[str, ...]) -> None:
    if missing := [name for name in LIBRARIES if not can_load(name)]:
        if command := library_command(missing):
            install_system_packages(command)
        else:
            say(f"The window needs these system libraries: {' '.join(missing)}")
    tools = {name: package for extra in extras for name, package in TOOLS.get(extra, {}).items()}
    packages = [package for name, package in tools.items() if not shutil.which(name)]
    if "test" in extras and not can_load("libatomic.so.1"):
        packages.append("libatomic1")  # For the Node.js inside Playwright.
    # Debian ships these parts of its own Python apart.
    python = f"python3.{sys.version_info.minor}"
    if not importlib.util.find_spec("ensurepip"):
        packages.append(f"{python}-venv")
    if "build" in extras and sys.base_prefix == "/usr" and not can_load(f"lib{python}.so.1.0"):
        packages.append(f"lib{python}")
    if packages and shutil.which("apt-get"):
        install_system_packages(apt_command(packages))


def requirements(extras: tuple[str, ...]) -> list[str]:
    import tomllib  # Not at the top, where it would stop an older Python before that is told what to do.

    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    optional = project["optional-dependencies"]
    if not set(extras) <= set(optional):
        sys.exit(f"The extras are: {', '.join(optional)}.")
    return [*project["dependencies"], *(line for extra in extras for line in optional[extra])]


def link_checkout() -> None:
    """Lets the environment import `companion` from this checkout, by a relative path.

    An editable install would write the full path, in UTF-8. Before 3.12.4 Python reads a .pth file in the
    system's code page, so in a folder with a Russian name it would miss the checkout, or not start at all.
    """
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": str(ENVIRONMENT)}))
    packages.mkdir(parents=True, exist_ok=True)
    (packages / "companion.pth").write_text(os.path.relpath(ROOT, packages) + "\n", "ascii")


def prepare_environment(extras: tuple[str, ...]) -> None:
    """The stamp lists what the environment was made from, so that later starts need no network."""
    recipe = b"".join(file.read_bytes() for file in (PINS, ROOT / "pyproject.toml", Path(__file__)))
    fingerprint = hashlib.sha256(recipe + bytes(ROOT) + sys.version.encode()).hexdigest()
    wanted = {fingerprint, *extras}
    stamp = ENVIRONMENT / "installed.txt"
    installed = set(stamp.read_text("ascii").split()) if stamp.exists() and PYTHON.exists() else set()
    if wanted <= installed:
        return
    packages = requirements(extras)
    say("Setting up. This needs the network, and takes a minute or two.")
    if fingerprint not in installed:
        installed = set()
        if not run_step(sys.executable, "-m", "venv", "--clear", ENVIRONMENT):
            sys.exit(f"Can't make a Python environment in {ENVIRONMENT}.")
        link_checkout()
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--prefer-binary"]
    if not run_step(*pip, "--constraint", PINS, *packages):
        say("The pinned versions did not install. Trying the newest that suit this system.")
        if not run_step(*pip, *packages):
            sys.exit("The packages did not install. Check the network, and start again.")
    stamp.write_text("\n".join(sorted(installed | wanted)), "ascii")


def set_up(*extras: str) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 (this file is what an older Python meets first)
        sys.exit("Companion needs Python 3.11 or newer.")
    if sys.platform == "linux":
        prepare_linux(extras)
    prepare_environment(extras)


def hand_over(*arguments: str) -> int:
    """Go on in the environment's Python. Windows can't replace a process, so there this one waits."""
    if sys.platform != "win32":
        os.execv(PYTHON, [str(PYTHON), *arguments])
    return subprocess.run([PYTHON, *arguments]).returncode


def main(words: list[str]) -> int:
    if words[:1] == ["setup"]:
        set_up(*words[1:])
        return 0
    if words[:1] == ["test"]:
        set_up("test")
        os.chdir(ROOT)
        return hand_over("-m", "pytest", *words[1:])
    set_up()
    return hand_over("-P", "-m", "companion", *words)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
