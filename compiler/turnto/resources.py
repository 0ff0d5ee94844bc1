"""The one place that finds the data installed with the package."""

import tomllib
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from jinja2 import Environment

LANGUAGES = ("en", "ru")


def grammar_text(name: str) -> str:
    return files("turnto.grammar").joinpath(name).read_text(encoding="utf-8")


def built_in_rules() -> Traversable:
    return files("turnto.grammar").joinpath("rules")


@cache
def reserved_names() -> dict[str, dict[str, frozenset[str]]]:
    """By built-in system and by sort of name, those that do not give way to an author's."""
    systems = tomllib.loads(grammar_text("rules/reserved.toml"))
    return {
        system: {sort: frozenset(names.split()) for sort, names in sorts.items()}
        for system, sorts in systems.items()
    }


def template_file(name: str) -> Traversable:
    return files("turnto.templates").joinpath(name)


@cache
def catalogue(language: str, name: str) -> dict[str, Any]:
    """The phrases of `templates/wording/LANGUAGE/NAME.toml`."""
    text = template_file(f"wording/{language}/{name}.toml").read_text(encoding="utf-8")
    return tomllib.loads(text)


@cache
def templates() -> "Environment":
    from jinja2 import Environment, PackageLoader, StrictUndefined

    return Environment(
        loader=PackageLoader("turnto.templates", "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
