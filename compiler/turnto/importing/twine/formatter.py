"""Terms and commands as source text, with the keywords of the book's language."""

from turnto.importing.twine import nodes
from turnto.importing.twine.terms import Term
from turnto.messages import Message

_BINDING = {"or": 1, "and": 2, "not": 3, "+": 5, "-": 5, "*": 6, "/": 6}
_COMPARISON = 4


class CodeFormatter:
    def __init__(self, language: str) -> None:
        self._language = language

    def phrase(self, key: str, **values: object) -> str:
        return Message(f"twine.{key}", **values).render(self._language)

    def code(self, key: str, **values: object) -> str:
        return self.phrase(f"code-{key}", **values)

    def term(self, term: Term, within: int = 0) -> str:
        """`within` is how tightly the operator around it binds."""
        match term.kind:
            case "number":
                return (
                    f"({term.number})"
                    if term.number < 0 and within > _BINDING["+"]
                    else str(term.number)
                )
            case "name":
                return term.text
            case "die":
                return self.code("die", sides=term.number)
            case "has":
                return self.code("has", name=term.text)
        binding = _BINDING.get(term.kind, _COMPARISON)
        first, *others = term.parts
        parts = [self.term(first, binding), *(self.term(each, binding + 1) for each in others)]
        if term.kind == "not":
            text = f"{self.code('not')} {parts[0]}"
        else:
            text = f" {self.code(term.kind) if term.kind.isalpha() else term.kind} ".join(parts)
        return f"({text})" if binding < within else text

    def change(self, node: nodes.Set) -> str:
        value = node.value
        if value.kind == "truth":
            return self.code("gain" if value.number else "lose", what=node.name)
        if value.kind in ("+", "-") and value.parts[0] == Term("name", text=node.name):
            amount = value.parts[1]
            # A gain that comes out negative counts as 0, where Twine would subtract.
            if amount.kind in ("number", "die") and amount.number > 0:
                what = f"{self.term(amount)} {node.name}"
                return self.code("gain" if value.kind == "+" else "lose", what=what)
        return self.code("set", name=node.name, value=self.term(value))
