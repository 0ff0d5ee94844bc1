"""The two interpreters know the same operations, with the same fields and the same traits."""

import json
import subprocess
from typing import get_args, get_type_hints

import pytest

from books import ROOT
from scripts import built_player
from turnto.bundle.expressions import OPERATORS
from turnto.bundle.operations import KEYED, Operation, traits

FIELDS = {
    op: fields
    for fields in map(get_type_hints, get_args(Operation))
    for op in get_args(fields["op"])
}


def in_python(op):
    """The player needs only some of Python's traits, and two that Python reads from the fields."""
    found = set(traits({"op": op})) & {"shows", "sets", "calls", "option", "repeatable"}
    found |= {"keyed"} if "key" in FIELDS[op] else set()
    return found | ({"jumps"} if FIELDS[op].keys() & {"next", "else"} else set())


def test_the_tables_of_traits_agree():
    script = built_player().read_text(encoding="utf-8")
    script += 'console.log(JSON.stringify(turnto.require("runtime/traits").TRAITS));'
    done = subprocess.run(["node"], input=script, capture_output=True, encoding="utf-8", check=True)
    table = json.loads(done.stdout)
    assert {op: set(each) for op, each in table.items()} == {op: in_python(op) for op in FIELDS}
    # A save lists their keys in this order.
    assert tuple(op for op, each in table.items() if "keyed" in each) == KEYED


@pytest.mark.toolchain
def test_the_types_have_the_same_fields_and_operators(tmp_path):
    """tsc refuses an object with a key too many or too few."""
    fields = {op: dict.fromkeys(each, 0) for op, each in FIELDS.items()}
    source = json.dumps(str(ROOT / "web" / "player" / "runtime" / "format"))
    (tmp_path / "python.ts").write_text(
        f"import type {{ Expression, Op, OperationOf }} from {source};\n"
        "const fields: { [Each in Op]: Record<keyof OperationOf<Each>, 0> } =\n"
        f"  {json.dumps(fields)};\n"
        "const operators: Record<Extract<Expression, unknown[]>[0], 0> =\n"
        f"  {json.dumps(dict.fromkeys(OPERATORS, 0))};\n",
        encoding="utf-8",
    )
    tsc = [ROOT / "node_modules" / ".bin" / "tsc", "--noEmit", "--strict", "--lib", "es2020"]
    done = subprocess.run([*tsc, "python.ts"], cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert (done.returncode, done.stdout) == (0, "")
