"""Runs at the start of the installed Python, and tells ttnn where its kernels and their compiler are."""

import os
import re
import sys


def _name_home() -> None:
    home = os.path.join(sys.prefix, "libexec", "tt-metalium")
    # A virtual environment on top of this one has no such folder, and may hold another release.
    if os.environ.get("TT_METAL_HOME") or not os.path.isdir(home):
        return
    # tt-metal puts the path into shell commands unquoted.
    if re.search(r"[^\w./+-]", home):
        home = f"/proc/{os.getpid()}/fd/{os.open(home, os.O_PATH)}"
    os.environ["TT_METAL_HOME"] = home


_name_home()
