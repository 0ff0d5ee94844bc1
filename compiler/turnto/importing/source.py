"""From a file that can be imported, and any rules for it, to the source of a book."""

from pathlib import Path

from turnto.importing.convert import convert
from turnto.importing.output import Output
from turnto.importing.systems import Rules


def source_of(path: Path, rules: Rules | None, story: str | None = None) -> Output:
    output = convert(path, story)
    if rules is None:
        return output
    from turnto.importing.enforcing import enforced

    return enforced(output, path, rules)
