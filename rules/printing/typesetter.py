"""Runs typst, here or as a program that takes pickled jobs and answers each in turn."""

import pickle
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, Literal

HERE = Path(__file__).parent
Kind = Literal["pdf", "png"]
Result = tuple[list[bytes], list[str]]  # files and warnings


def typeset(template: str, inputs: dict[str, str], kind: Kind, ppi: float | None) -> Result:
    import typst

    # As files: with other `sys_inputs`, typst could use nothing that it laid out for earlier jobs.
    project = {path.name: path.read_bytes() for path in (HERE / "typst").glob("*.typ")}
    project |= {f"{name}.json": text.encode() for name, text in inputs.items()}
    project["main.typ"] = project.pop(template)
    # A Compiler is not thread-safe, so each call has its own.
    compiler = typst.Compiler(project, font_paths=_fonts())  # type: ignore[type-var]  # see its README
    output, warnings = compiler.compile_with_warnings(format=kind, ppi=ppi, pdf_tags=False)
    files = output if isinstance(output, list) else [output or b""]
    return files, [warning.message for warning in warnings]


@cache
def _fonts() -> Any:
    import typst

    return typst.Fonts(
        include_system_fonts=False, include_embedded_fonts=False, font_paths=[HERE / "fonts"]
    )


if __name__ == "__main__":
    with suppress(EOFError, BrokenPipeError, KeyboardInterrupt):  # the server has stopped
        while True:
            pickle.dump(typeset(*pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
            sys.stdout.buffer.flush()
