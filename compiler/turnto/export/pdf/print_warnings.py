"""What only the finished pages can show. None of it stops a build, even a strict one."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class PrintWarning:
    code: str
    file: str
    """The name of the PDF."""
    message: str
    links: tuple[tuple[int, int], ...] = ()
    """For `same-spread`: the number that each link is in, and the one that it leads to."""

    def to_json(self) -> dict[str, Any]:
        links = [{"from": source, "to": target} for source, target in self.links]
        return {"code": self.code, "file": self.file, "message": self.message, "links": links}
