"""The licence notices of what the frozen program bundles, beside those kept in resources/licenses."""

import json
import re
import shutil
import subprocess
import sys
import sysconfig
from importlib import metadata
from pathlib import Path

from contents import LOADED_AT_START, RESOURCES, ROOT, Bundled

# The wheels of Qt and of cobble carry no licence files; resources/licenses has theirs.
_KEPT_BY_HAND = ("pyside6", "shiboken6", "cobble", "tabletop")
_NOTICE_FILE = re.compile(r"LICEN[CS]E|COPYING|NOTICE|AUTHORS", re.IGNORECASE)


def _package_notices(modules: list[Bundled]) -> dict[str, list[Path]]:
    owners = metadata.packages_distributions()
    packages = {*LOADED_AT_START, *(module.partition(".")[0] for module, _, _ in modules)}
    names = {owner for package in packages for owner in owners.get(package, ())}
    notices = {}
    for name in names | {"pyinstaller"}:
        if not name.lower().startswith(_KEPT_BY_HAND):
            files = (file for file in metadata.files(name) or () if file.parts[0].endswith("-info"))
            notices[name] = [Path(str(file.locate())) for file in files if _NOTICE_FILE.match(file.name)]
    return notices


def _compiled_in(package: str) -> str:
    """The Rust libraries in a compiled package, from the bill of materials that its wheel carries."""
    bills = (file for file in metadata.files(package) or () if file.parent.name == "sboms")
    parts = (part for bill in bills for part in json.loads(bill.read_text("utf-8")).get("components", ()))
    lines = [
        f"{part['name']} {part['version']}: {', '.join(one['expression'] for one in part['licenses'])}."
        + (f" Copyright {part['author']}" if "author" in part else "")
        for part in parts
        if part.get("purl", "").startswith("pkg:cargo/")
    ]
    heading = "It is built with these libraries. The texts of their licences are in Rust-libraries.txt."
    return "\n".join([heading, "", *lines]) if lines else ""


def _system_notices(binaries: list[Bundled]) -> dict[str, list[Path]]:
    libraries = [Path(source) for _, source, _ in binaries if source.startswith(("/lib", "/usr/lib"))]
    if not libraries:
        return {}
    if not shutil.which("dpkg"):
        print(
            "Without dpkg the notices of system libraries are not found. Build releases on Debian or Ubuntu."
        )
        return {}
    patterns = [f"*/{path.parent.name}/{path.name}" for path in libraries]
    found = subprocess.run(["dpkg", "--search", *patterns], capture_output=True, text=True).stdout
    packages = re.findall(r"^([\w.+-]+):", found, re.MULTILINE)
    return {package: [Path("/usr/share/doc", package, "copyright")] for package in packages}


def collect(modules: list[Bundled], binaries: list[Bundled], folder: Path) -> list[Bundled]:
    """Writes one text for each component into `folder`. Stops the build at a component that has none."""
    python = [*Path(sysconfig.get_path("stdlib")).glob("LICENSE*"), *Path(sys.base_prefix).glob("LICENSE*")]
    notices = {"Companion": [ROOT / "LICENSE"], "Python": python}
    packages = _package_notices(modules)
    notices |= packages | _system_notices(binaries)
    folder.mkdir(parents=True, exist_ok=True)
    written = []
    for name, files in notices.items():
        if not files:
            sys.exit(f"{name} is bundled, but its licence was not found.")
        notice = folder / f"{name}.txt"
        texts = [file.read_text("utf-8", "replace") for file in files]
        notice.write_text("\n\n".join([*texts, _compiled_in(name) if name in packages else ""]), "utf-8")
        written.append((f"{RESOURCES}/licenses/{notice.name}", str(notice), "DATA"))
    return written
