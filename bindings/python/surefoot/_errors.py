"""The exceptions. A call that raises one has changed nothing."""

__all__ = ["BadDataError", "BadFileError", "BlockedError", "BusyError", "InvalidArgumentError",
           "MissingShapeError", "StaleHandleError", "SurefootError", "TooLargeError",
           "UnsupportedError"]


class SurefootError(Exception):
    """The base of the library's errors. `index` is the element of a list that caused it, if any."""

    def __init__(self, message: str, index: int | None = None) -> None:
        super().__init__(message if index is None else f"{message} (at index {index})")
        self.index = index


class InvalidArgumentError(SurefootError, ValueError):
    """NaN, a negative size, an array of the wrong shape and the like."""


class StaleHandleError(SurefootError, LookupError):
    """The id is 0, or its object has been removed."""


class TooLargeError(SurefootError, ValueError):
    """Past one of the documented limits."""


class UnsupportedError(SurefootError):
    """This pair of shapes cannot do it, or the data is from a later release."""


class BlockedError(SurefootError):
    """There is no room for it in the world."""


class BadDataError(SurefootError, ValueError):
    """Stored bytes are damaged, cut short, or of another kind."""


class MissingShapeError(SurefootError):
    """A stored snapshot names a shape that is not here."""


class BadFileError(SurefootError):
    """A level could not be read. The message has its name and the place."""


class BusyError(SurefootError, RuntimeError):
    """Two calls used an object at once, from threads or from a filter, and one would change it."""
