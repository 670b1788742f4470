# The frozen program, as one folder. `python packaging/build.py` runs this.
import sys
from pathlib import Path

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.building.osx import BUNDLE
from PyInstaller.utils.hooks import collect_data_files, collect_submodules

HERE, WORK = Path(SPECPATH), Path(workpath)  # noqa: F821 (PyInstaller defines both)
ROOT = HERE.parent
sys.path[:0] = [str(HERE), str(ROOT)]

import branding  # noqa: E402
import contents  # noqa: E402
import notices  # noqa: E402

analysis = Analysis(
    [HERE / "entry.py"],
    pathex=[ROOT],
    datas=contents.resources() + collect_data_files("chardet", includes=["**/*.bin"]),
    # chardet is compiled, so its own imports are out of sight.
    hiddenimports=contents.own_modules() + collect_submodules("chardet"),
    excludes=contents.UNUSED_MODULES,
    runtime_hooks=[str(HERE / "before_start.py")],
    # Without docstrings, and with what every start imports left uncompressed, it starts sooner.
    optimize=2,
    module_collection_mode=dict.fromkeys(contents.LOADED_AT_START, "pyc"),
)
analysis.exclude_system_libraries(contents.RARE_SYSTEM_LIBRARIES)
binaries, datas = contents.trimmed(analysis.binaries, analysis.datas)
datas += notices.collect(analysis.pure, binaries, WORK / "licenses")
modules = PYZ(analysis.pure)
icon = branding.write_icons(WORK)


def program(name, console):
    return EXE(
        modules,
        contents.start_up_scripts(analysis.scripts),
        exclude_binaries=True,
        name=name,
        console=console,
        icon=icon,
        version=branding.write_version_info(WORK, name) if sys.platform == "win32" else None,
    )


programs = [program("companion", console=sys.platform == "linux")]
if sys.platform == "win32":
    programs.append(program("companion-cli", console=True))
folder = COLLECT(*programs, binaries, datas, name="companion")

if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Companion.app",
        icon=icon,
        bundle_identifier="tabletop-companion",
        version=branding.VERSION,
        info_plist=branding.BUNDLE_INFO,
    )
