"""Failures that a user can act on. Each message names the cause and the remedy."""


class DocclustError(Exception):
    """Shown to the user as it stands, without a traceback."""


class InputError(DocclustError, ValueError):
    """A file, query or option cannot be used."""


class TooLargeError(InputError):
    """The input is past a stated limit."""
