"""`python -m benchmarks [NAME…]` runs those benchmarks, or all. Each module has `run(folder)`."""

import sys
import tempfile
from importlib import import_module
from pathlib import Path

NAMES = (
    "compiling",
    "playing",
    "keystrokes",
    "printing",
    "photographs",
    "proofs",
    "merging",
    "ide_map",
)

for name in sys.argv[1:] or NAMES:
    with tempfile.TemporaryDirectory() as folder:
        import_module(f"benchmarks.{name}").run(Path(folder))
