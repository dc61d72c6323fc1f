"""Makes users' text show as it is, wherever the interface would read it as markup."""

import html
import re

# Only what Markdown acts on is escaped, because screen readers are given a label's source.
_MARKS = re.compile(r"(?=[\\`*_\[\]<>$&~|#])|^(?=[-+=])|(?=:$)")
_LIST_NUMBER = re.compile(r"^\d+(?=[.)](?: |$))")
# After parsing, Streamlit still turns :name: into pictures, -> and <= into symbols, and addresses
# into links. It looks within one run of text, so an empty span at these places stops it.
_JOINTS = re.compile(r"(?<=:)(?=\S)|(?<=[-<>~])(?=[-=>])|(?=@)|(?<=www)(?=\.)", re.IGNORECASE)
_EMPTY_SPAN = ":red[]"


def markdown(text: str) -> str:
    """Text for anything that Streamlit reads as Markdown: bodies, labels, help and messages."""
    runs = _JOINTS.split(" ".join(text.split()))
    escaped = _EMPTY_SPAN.join(_MARKS.sub(r"\\", run) for run in runs)
    return _LIST_NUMBER.sub(r"\g<0>\\", escaped)


def plotly(text: str) -> str:
    """Text for a Plotly label or hover box, which reads tags, $formulas$ and %{fields}."""
    return html.escape(text, quote=False).replace("$", "&#36;").replace("%{", "&#37;{")


def count(number: int, noun: str) -> str:
    """A number with its noun: "1 record", "1,200 records"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def shorten(text: str, length: int) -> str:
    """One line of at most this length."""
    line = " ".join(text.split())
    return line if len(line) <= length else line[: length - 1].rstrip() + "…"
