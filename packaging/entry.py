"""Where the frozen program starts."""

import os
import sys

from companion.cli.main import main

if sys.platform == "linux":
    # The bootloader points this at our libraries, which would break a browser or file manager that we start.
    os.environ.pop("LD_LIBRARY_PATH", None)
    if "LD_LIBRARY_PATH_ORIG" in os.environ:
        os.environ["LD_LIBRARY_PATH"] = os.environ["LD_LIBRARY_PATH_ORIG"]

sys.exit(main())
