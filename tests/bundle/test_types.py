"""The types, the traits, the schema and the specification describe one format."""

import re
from types import UnionType
from typing import Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

import pytest

from books import ROOT
from turnto.bundle import format as bundle
from turnto.bundle import operations as ops
from turnto.bundle.expressions import HAVING, OPERATORS, Expression
from turnto.bundle.validation import schema

SCHEMA = schema("bundle")
DEFINED = SCHEMA["definitions"]
OPERATION = DEFINED["operation"]
EVERY = {get_args(get_type_hints(each)["op"])[0]: each for each in get_args(ops.Operation)}
IN_BUNDLES = {name: each for name, each in EVERY.items() if name not in ("start", "started")}
SPECIFICATION = (ROOT / "docs" / "developers" / "bundle.md").read_text("utf-8")


def having(trait):
    return {name for name in EVERY if trait in ops.traits({"op": name})}


def admitted(rule):
    return rule.get("enum") or [rule["const"]]


def resolved(rule):
    return DEFINED[rule["$ref"].rpartition("/")[2]] if "$ref" in rule else rule


def assert_same(hint, rule):
    """That a type and a rule of the schema take the same sort of value."""
    rule = resolved(rule)
    if hint == Expression:
        assert rule is DEFINED["expression"]
    elif hint == ops.Text:
        assert rule is DEFINED["text"]
    elif hint in (ops.Operation, ops.PageOperation):
        assert (
            resolved(rule.get("allOf", [rule])[0] if hint != ops.Operation else rule) is OPERATION
        )
    elif is_typeddict(hint):
        fields = get_type_hints(hint)
        assert fields.keys() == rule["properties"].keys()
        assert hint.__required_keys__ == set(rule.get("required", ()))
        for name, each in fields.items():
            assert_same(each, rule["properties"][name])
    elif get_origin(hint) is Literal:
        assert set(get_args(hint)) == set(rule["enum"])
    elif get_origin(hint) is list:
        assert rule["type"] == "array"
        for each in rule["items"] if isinstance(rule["items"], list) else [rule["items"]]:
            assert_same(get_args(hint)[0], each)
    elif get_origin(hint) in (Union, UnionType):
        assert (hint, rule["type"]) == (int | None, ["integer", "null"])
    elif "type" in rule:
        sorts = {"string": str, "integer": int, "boolean": bool, "object": dict}
        assert (get_origin(hint) or hint) is sorts[rule["type"]]
    else:
        assert {type(each) for each in admitted(rule)} == {hint}


def test_the_bundle_and_its_parts_have_the_schemas_fields():
    assert_same(bundle.Bundle, SCHEMA)
    assert_same(ops.StyledRun, DEFINED["text"]["items"])


def test_the_union_has_the_schemas_operations_and_fields():
    assert len(EVERY) == len(get_args(ops.Operation))
    assert IN_BUNDLES.keys() == set(OPERATION["properties"]["op"]["enum"])
    fields = {field for each in IN_BUNDLES.values() for field in get_type_hints(each)}
    assert fields == OPERATION["properties"].keys()


@pytest.mark.parametrize("name", IN_BUNDLES)
def test_an_operation_needs_what_the_schema_requires(name):
    rules = (x for x in OPERATION["allOf"] if name in admitted(x["if"]["properties"]["op"]))
    required = {"op", *(field for each in rules for field in each["then"]["required"])}
    assert EVERY[name].__required_keys__ == required
    for field, hint in get_type_hints(EVERY[name]).items():
        if field != "op":
            assert_same(hint, OPERATION["properties"][field])


@pytest.mark.parametrize("name", IN_BUNDLES)
def test_each_expression_of_an_operation_is_either_used_or_shown(name):
    """Validation and the analyses find an operation's expressions in no other way."""
    operation, placed = {"op": name}, []
    for field, hint in get_type_hints(EVERY[name]).items():
        value = ["local", field]
        text = [{"value": value}]
        samples = [(Expression, value), (list[Expression], [value])]
        samples += [(ops.Text, text), (list[ops.Text], [text])]
        for sort, sample in samples:
            # A note's values are never worked out.
            if hint == sort and field != "note":
                operation[field] = sample
                placed.append(value)
    assert sorted(ops.used(operation) + ops.shown(operation)) == sorted(placed)


def test_pages_take_just_the_operations_that_show():
    _, on_pages = DEFINED["page"]["properties"]["code"]["items"]["allOf"]
    assert having("shows") == set(on_pages["properties"]["op"]["enum"])
    assert {EVERY[name] for name in having("shows")} == set(get_args(ops.PageOperation))


def test_a_save_knows_every_operation_that_has_a_key():
    assert set(ops.KEYED) == {name for name in EVERY if "key" in get_type_hints(EVERY[name])}


def test_the_specification_lists_every_operation_where_it_may_stand():
    _, anywhere, in_paragraphs = SPECIFICATION.partition("### Maps")[0].split("| `op` | Fields |")
    listed = [set(re.findall(r"(?m)^\| `([a-z-]+)` \|", x)) for x in (anywhere, in_paragraphs)]
    assert listed == [IN_BUNDLES.keys() - having("not in routines"), having("not in routines")]


def test_the_operators_are_the_schemas():
    rule = DEFINED["expression"]["then"]
    shapes = {name: x["then"] for x in rule["allOf"] for name in x["if"]["items"][0]["enum"]}
    assert sorted(OPERATORS) == sorted(rule["items"][0]["enum"]) == sorted(shapes)
    bare = {"items": [{"type": "string"}] * 2, "minItems": 2, "maxItems": 2}
    assert HAVING["bare"] == {name for name, shape in shapes.items() if shape == bare}
