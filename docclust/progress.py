"""How long jobs report their progress, and how they are cancelled."""

from collections.abc import Callable

Progress = Callable[[str, int, int | None], None]
"""Called with the stage, the amount done and the total (None if unknown).

A callback cancels the job by raising: jobs let the exception through and leave their data sound.
"""


def silent(stage: str, done: int, total: int | None) -> None:
    """The default callback, which reports nothing."""
