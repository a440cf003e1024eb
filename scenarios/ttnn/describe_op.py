"""Tells stripesim which ttnn op a launch belongs to. Its adapter runs this inside the program, before each launch."""

import contextlib
import json
import os
import sys
from types import FrameType
from typing import Any


def is_ttnn(frame: FrameType) -> bool:
    return str(frame.f_globals.get("__name__")).partition(".")[0] == "ttnn"


def is_setting(value: Any) -> bool:
    """Printing anything else could run the user's code, or read a tensor from the device."""
    kind = type(value)
    if kind in (tuple, list):
        return all(is_setting(item) for item in value)
    if kind.__module__.partition(".")[0] == "ttnn":
        has_own_text = any("__repr__" in vars(base) for base in kind.__mro__[:-1])
        return has_own_text and not kind.__name__.endswith(("Tensor", "Device"))
    return kind in (bool, int, float, str)


def describe_arguments(call: FrameType) -> dict[str, Any]:
    keywords = call.f_locals.get("function_kwargs", {})
    found: dict[str, Any] = {"arguments": [[name, str(value)] for name, value in keywords.items() if is_setting(value)]}
    ttnn = sys.modules["ttnn"]
    for value in (*call.f_locals.get("function_args", ()), *keywords.values()):
        if isinstance(value, ttnn.Tensor) and value.is_allocated() and ttnn.is_tensor_storage_on_device(value):
            grid = value.device().compute_with_storage_grid_size()
            return found | {"grid_cores": grid.x * grid.y}
    return found


def describe(frame: FrameType | None) -> dict[str, Any]:
    """Of ops that call others, the innermost launches the kernels, and the outermost is on the user's line."""
    op: dict[str, Any] = {}
    while frame is not None and is_ttnn(frame):
        name = getattr(frame.f_locals.get("self"), "python_fully_qualified_name", None)
        if name is not None and frame.f_code.co_name == "__call__" and not op:
            op["name"] = name
            # An argument that ttnn cannot print must not cost the op its name and line.
            with contextlib.suppress(Exception):
                op |= describe_arguments(frame)
        frame = frame.f_back
    if frame is not None:
        op |= {"file": frame.f_code.co_filename, "line": frame.f_lineno}
    return op


def write_note() -> None:
    with open(os.path.join(os.environ["STRIPESIM_EXEC_FOLDER"], "op.json"), "w", encoding="utf-8") as note:
        json.dump(describe(sys._getframe(1)), note)
