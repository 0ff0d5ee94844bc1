"""The `[print]` table of `book.toml`."""

from dataclasses import replace

from turnto.files.settings import Table, only_known
from turnto.model.design import Design


def read_design(table: Table, inherited: Design) -> Design:
    only_known(table.values, ["columns"], table.path)
    return replace(inherited, columns=table.choice("columns", (1, 2), inherited.columns))
