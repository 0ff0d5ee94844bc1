"""The failures that Turnto reports to people. Anything else that is raised is a fault of ours."""

from collections.abc import Sequence

from turnto.diagnostics import Diagnostic
from turnto.messages import Message


class TurntoError(Exception):
    """`str(error)` is English; `error.message.render("ru")` is Russian."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message

    def __str__(self) -> str:
        return self.message.render("en")


class FileError(TurntoError):
    """A file is missing, unreadable, damaged or cannot be written."""


class SetupError(TurntoError):
    """This computer lacks something that the work needs."""


class MoveError(TurntoError):
    """A choice that is not open, a number that leads nowhere, or an impossible die."""


class PlayError(TurntoError):
    """The book did something impossible in play, such as dividing by zero."""

    def __init__(self, message: Message, rejected: str | None = None) -> None:
        super().__init__(message)
        self.rejected = rejected
        """The rules' own words, where it was they that refused to go on."""


class SaveError(FileError):
    """A saved game cannot be loaded into this book."""


class BookError(TurntoError):
    """The book has errors, which are listed in `diagnostics` with its warnings."""

    def __init__(self, message: Message, diagnostics: Sequence[Diagnostic]) -> None:
        super().__init__(message)
        self.diagnostics = list(diagnostics)
