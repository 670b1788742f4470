"""Programs that some tests drive, such as Xvfb or Chromium."""

import os
import shutil

import pytest


def require_tool(*names):
    """The path of the first of these programs that is installed. With none the test skips, or in CI fails."""
    for name in names:
        if path := shutil.which(name):
            return path
    stop = pytest.fail if os.environ.get("COMPANION_REQUIRE_TOOLS") else pytest.skip
    stop(f"{names[0]} is not installed")
