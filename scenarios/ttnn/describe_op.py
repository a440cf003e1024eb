"""Tells stripesim which ttnn op a launch belongs to. Its adapter runs this inside the program, before each launch."""

import json
import os
import sys
from types import FrameType
from typing import Any


def is_ttnn(frame: FrameType) -> bool:
    return str(frame.f_globals.get("__name__")).partition(".")[0] == "ttnn"


def describe(frame: FrameType | None) -> dict[str, Any]:
    """Of ops that call others, the innermost launches the kernels, and the outermost is on the user's line."""
    op: dict[str, Any] = {}
    while frame is not None and is_ttnn(frame):
        name = getattr(frame.f_locals.get("self"), "python_fully_qualified_name", None)
        if name is not None and frame.f_code.co_name == "__call__":
            op.setdefault("name", name)
        frame = frame.f_back
    if frame is not None:
        op |= {"file": frame.f_code.co_filename, "line": frame.f_lineno}
    return op


def write_note() -> None:
    with open(os.path.join(os.environ["STRIPESIM_EXEC_FOLDER"], "op.json"), "w", encoding="utf-8") as note:
        json.dump(describe(sys._getframe(1)), note)
