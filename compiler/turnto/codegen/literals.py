"""Between values, and the expressions that spell them out."""

from turnto.bundle.expressions import Expression
from turnto.runtime.values import NAME, Value


def literal(value: Value) -> Expression:
    if isinstance(value, str):
        return ["text", value]
    if isinstance(value, list):
        return ["list", *map(literal, value)]
    if isinstance(value, dict):
        return ["record", *(part for key, each in value.items() for part in (key, literal(each)))]
    return None if value is None else int(value)


def literal_value(expression: Expression) -> Value:
    """Of what a trait can be."""
    match expression:
        case ["text", text]:
            return text
        case ["join", *parts]:
            return "".join(map(literal_value, parts))
        case ["name", key]:
            return {NAME: key}
        case ["list", *items]:
            return [*map(literal_value, items)]
        case ["-", 0, int(size)]:
            return -size
    return expression
