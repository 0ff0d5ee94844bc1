"""Adds to the build the compiling of the web player and the IDE, which are kept as TypeScript."""

import runpy

from setuptools import find_packages, setup
from setuptools.command.build_py import build_py


class BuildWithFrontEnd(build_py):
    def run(self) -> None:
        runpy.run_path("tools/build_player.py", run_name="__main__")
        runpy.run_path("tools/build_ide.py")["build_if_possible"]()
        super().run()


setup(
    # The last two lie outside compiler/, and pyproject.toml cannot add to what it finds.
    packages=[*find_packages("compiler"), "turnto.grammar", "turnto.templates"],
    cmdclass={"build_py": BuildWithFrontEnd},
)
