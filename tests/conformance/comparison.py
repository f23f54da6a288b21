"""What every check is given, and what it gives back."""

import contextlib
import json
import os
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from sandbox import Sandbox, prepare


@dataclass
class Setup:
    binary: Path
    programs: Path
    harnesses: list[str]
    real: Path | None
    """A folder with real skills and commands below it."""
    sample: int
    seed: int

    def sandbox(self, top: Path, cwd: str = "project") -> Sandbox:
        return prepare(top, cwd, self.programs, self.binary)


@dataclass
class Comparison:
    """Our answers beside a real program's, each under the name of its case."""

    harness: str
    what: str
    cases: int
    ours: dict
    theirs: dict
    tolerance: float = 0
    """The share of cases that may differ."""

    def differences(self) -> list[str]:
        keys = sorted(self.ours | self.theirs)
        return [key for key in keys if self.ours.get(key) != self.theirs.get(key)]

    def excerpts(self, key: str) -> tuple[str, str]:
        """The two answers to a case, around the place where they part."""
        ours, theirs = str(self.ours.get(key)), str(self.theirs.get(key))
        same = len(os.path.commonprefix([ours, theirs]))
        shown = slice(max(same - 30, 0), same + 50)
        return json.dumps(ours[shown]), json.dumps(theirs[shown])


@contextlib.contextmanager
def scratch() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        yield Path(folder).resolve()
