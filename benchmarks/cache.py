"""The results of finished steps, kept so that an experiment resumes."""

import hashlib
import json
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from morphfst.text.files import write_bytes

Value = TypeVar("Value")


class Cache:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        folder.mkdir(parents=True, exist_ok=True)

    def file(self, name: str, settings: object, make: Callable[[], bytes]) -> Path:
        """The file with the result of a step, which is run only if it has not been with these settings."""
        digest = hashlib.sha256(repr(settings).encode()).hexdigest()[:10]
        path = self.folder / f"{digest}-{name}"
        if not path.exists():
            start = time.process_time()
            write_bytes(path, make())
            print(f"{path.name}: {time.process_time() - start:.0f} s of CPU", file=sys.stderr)
        return path

    def value(self, name: str, settings: object, make: Callable[[], Value]) -> Value:
        """The same for a result that JSON can hold."""
        path = self.file(name, settings, lambda: json.dumps(make()).encode())
        value: Value = json.loads(path.read_bytes())
        return value
