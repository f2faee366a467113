"""What `collect_events` returns."""

from ._native import Event

__all__ = ["Events"]


class Events(list[Event]):
    """`complete` is false if events were not collected for so long that some have been lost."""

    complete: bool = True
