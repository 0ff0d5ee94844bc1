"""Adds one step to the build: compiling the web player, which is kept as TypeScript."""

import runpy

from setuptools import setup
from setuptools.command.build_py import build_py


class BuildWithPlayer(build_py):
    def run(self) -> None:
        runpy.run_path("tools/build_player.py", run_name="__main__")
        super().run()


setup(cmdclass={"build_py": BuildWithPlayer})
