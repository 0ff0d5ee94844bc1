"""The real command, in a process that the system holds within bounds."""

import subprocess
import sys

_START = """\
import resource
resource.setrlimit(resource.RLIMIT_AS, (2 * 2**30,) * 2)
{prelude}
from turnto.cli.main import main
main()
"""


def capped(folder, *arguments, prelude=""):
    """With 2 GB of memory, and after the Python code `prelude`."""
    return subprocess.run(
        [sys.executable, "-B", "-c", _START.format(prelude=prelude), *arguments],
        cwd=folder,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
    )
