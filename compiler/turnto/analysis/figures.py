"""Counts and shares as each language writes them."""

from dataclasses import dataclass

from turnto.resources import catalogue


@dataclass(frozen=True)
class Figures:
    language: str

    def count(self, number: int) -> str:
        separator = catalogue(self.language, "playtest")["thousands"]
        return f"{number:,}".replace(",", separator).replace("-", "−")

    def share(self, part: float, whole: float = 1) -> str:
        """Only none is 0%, and only all is 100%."""
        percent = 100 * part / whole if whole else 0
        digits = f"{percent:.1f}".removesuffix(".0")
        if digits == "0" and part > 0:
            digits = "<0.1"
        elif digits == "100" and whole - part > 1e-12:
            digits = ">99.9"
        return digits.replace(".", catalogue(self.language, "playtest")["point"]) + "%"
