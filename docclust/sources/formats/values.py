"""Identifiers, years, names and lists, from the many ways in which they are written."""

import csv
import math
import re
import unicodedata
from collections.abc import Iterable
from datetime import date
from urllib.parse import unquote

PUBMED_LINK = re.compile(
    r"(?:pubmed\.ncbi\.nlm\.nih\.gov/|/pubmed/(?:\?term=)?|db=pubmed&\S{0,99}?list_uids="
    r"|europepmc\.org/(?:abstract|article)/MED/|info:pmid/|[?&]id=pmid:)(\d{1,9})\b",
    re.IGNORECASE,
)
LABELLED_PMID = re.compile(r"\b(?:PMID|PubMed(?: ?ID)?|MEDLINE)[:= ]\s*(\d{1,9})\b", re.IGNORECASE)

_PMID = re.compile(r"'?0*([1-9]\d{0,9})(?:[.,]0+)?", re.ASCII)
_THOUSANDS = re.compile(r"[1-9]\d{0,2}([,.'’\s])\d{3}(?:\1\d{3})?(?:[.,]00?)?", re.ASCII)
_EXPONENT = re.compile(r"([1-9])[.,](\d+)[Ee]\+?0?(\d)", re.ASCII)
_DOI = re.compile(r"10\.\d{4,9}(?:\.\d+)*/\S+")
_PMCID = re.compile(r"PMC\d+", re.IGNORECASE)
_YEAR = re.compile(r"(?<!\d)(1[5-9]\d\d|2[01]\d\d)(?:[01]\d[0-3]\d)?(?!\d)")
_INITIALS = re.compile(r"(.+?),? ((?:[^\W\d_]\.[ -]?)+|(?<=, )[A-Z]{1,3})(?:,? (Jr|Sr|\d\w\w)\.?)?")
_MEDLINE_NAME = re.compile(r"((?:[^\s,]+ ){0,2}?[^\s,]+) ([^\W\d_]{1,3})(?: (Jr|Sr|\d\w\w))?")
GROUP = re.compile(r"\b(?:Group|Consortium|Team|Network|Study|Committee|Society)\b")
_QUOTED_ITEM = re.compile(r'(?:^|; )"(?:[^"]|"")*"(?:;|$)')
_NOT_ALPHANUMERIC = bytes(code for code in range(128) if not chr(code).isalnum())


def text(value: object) -> str:
    """A cell or a JSON value as text. Null and NaN are empty, and 12.0 is "12"."""
    if isinstance(value, str):
        return value.strip()
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return ""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, date):
        return value.isoformat().removesuffix("T00:00:00")
    if isinstance(value, list | tuple):
        return "; ".join(filter(None, map(text, value)))
    if isinstance(value, dict):
        if person := [value[part] for part in ("name", "family", "given") if value.get(part)]:
            return ", ".join(map(text, person))
        return "; ".join(f"{name}: {text(item)}" for name, item in value.items())
    return str(value)


def one_line(value: str) -> str:
    return " ".join(value.split())


def pmid(value: str) -> str:
    """The PMID in a number, a labelled number or a link; empty if there is none."""
    if value.isascii() and value.isdecimal() and len(value) <= 10:
        return value.lstrip("0")
    value = unicodedata.normalize("NFKC", value).removesuffix(".")
    if (power := _EXPONENT.fullmatch(value)) and len(power[2]) >= int(power[3]):
        whole = int(power[3])  # with fewer digits, a spreadsheet has rounded it to another's PMID
        return "" if power[2][whole:].strip("0") else power[1] + power[2][:whole]
    if _THOUSANDS.fullmatch(value):
        return re.sub(r"[.,]00?$|\D", "", value)
    found = _PMID.fullmatch(value)
    return found[1] if found else named_pmid(value)


def named_pmid(value: str) -> str:
    """A PMID that a label or a link shows to be one."""
    found = LABELLED_PMID.search(value) or PUBMED_LINK.search(value)
    return found[1] if found else ""


def doi(value: str) -> str:
    """The bare DOI in a label or a link."""
    if value.startswith("10."):
        return value.removesuffix(" [doi]")
    found = _DOI.search(unquote(value))
    return found[0] if found else ""


def pmcid(value: str) -> str:
    found = _PMCID.search(value)
    return found[0].upper() if found else f"PMC{value}" if value.isdecimal() else ""


def year(value: str) -> int | None:
    """The year of a date in any order, or of a number with a thousands separator."""
    if not value:
        return None
    value = unicodedata.normalize("NFKC", value)
    if found := _YEAR.search(re.sub(r"^([12])[,.'’\s](?=\d{3}\b)", r"\1", value)):
        return int(found[1])
    return None


def author(name: str) -> str:
    """Initials as MEDLINE writes them: "Doe, J. A." is "Doe JA". Full names stay as they are."""
    name = name.replace("\xa0", " ")
    found = _INITIALS.fullmatch(name) if len(name) < 100 and ("." in name or "," in name) else None
    if not found or not found[2].isupper() or "," in found[1]:
        return name
    return " ".join(filter(None, (found[1], re.sub(r"[. -]", "", found[2]), found[3])))


def inverted(name: str) -> str:
    """The reverse of `author`. Reference managers find the surname by the comma."""
    found = _MEDLINE_NAME.fullmatch(name)
    if not found or not found[2].isupper() or GROUP.search(name):
        return name
    return f"{found[1]}, {'. '.join(found[2])}." + (f", {found[3]}" if found[3] else "")


def authors(value: str) -> list[str]:
    """Names from one cell, whether semicolons, "and" or commas part them."""
    value = value.replace("\xa0", " ")
    if ";" in value or "\n" in value or value.startswith(('"', "['", '["', "[]")):
        names = split(value)
        if names and value[0] != '"' and len(first := _comma_parted(names[0])) > 1:
            names[:1] = first  # PubMed puts a semicolon between the people and a group
    elif " and " in value and all(
        "," in name or inverted(name) != name for name in value.split(" and ")
    ):
        names = [name for part in value.split(" and ") for name in _comma_parted(part)]
    else:
        names = _comma_parted(value)
    return [author(name) for name in names]


def _comma_parted(value: str) -> list[str]:
    """Commas part names in "Doe J, Roe K." and "Jo Doe, Kim Roe", but not in "Doe, Jo A."."""
    if re.search(r"(?:^|, )[^,]+, (?:[A-Z]\.[ -]?)+, ", value):
        return re.split(r"(?<=\.), (?!Jr|Sr)", value)
    names = [name.strip() for name in value.split(",") if name.strip()]
    if names and _MEDLINE_NAME.fullmatch(last := names[-1].removesuffix(".")):
        names[-1] = last if last.rpartition(" ")[2].isupper() else names[-1]
    with_initials = sum(inverted(short) != short for short in map(author, names))
    if 2 * with_initials > len(names) or (len(names) > 2 and all(" " in name for name in names)):
        return names
    return [value] if value else []


def join(items: Iterable[str]) -> str:
    """A list in one cell. An item that `split` could cut in two is quoted."""
    return "; ".join(
        '"' + item.replace('"', '""') + '"' if ";" in item or item[:1] in '"[' else item
        for item in items
    )


def join_authors(names: list[str]) -> str:
    """A first name with commas in it is quoted, or `authors` could take it for several."""
    if names and "," in names[0] and join(names[:1]) == names[0] and '"' not in names[0]:
        quote = len(_comma_parted(names[0])) > 1 or " and " in names[0]
        return "; ".join(filter(None, [f'"{names[0]}"' if quote else names[0], join(names[1:])]))
    return join(names)


def split(value: str) -> list[str]:
    """The items of a cell: parted by semicolons or lines, or a list as Python prints it."""
    if value[:2] in ("['", '["', "[]") and value.endswith("]"):
        items = [a or b for a, b in re.findall(r"""'([^']*)'|"([^"]*)\"""", value)]
    elif '"' in value and _QUOTED_ITEM.search(value):
        items = next(csv.reader([one_line(value)], delimiter=";", skipinitialspace=True))
    else:
        items = value.replace("\n", ";").split(";")
    return [stripped for item in items if (stripped := item.strip())]


def page_range(first: str, last: str) -> str:
    return f"{first}-{last}" if first and last and "-" not in first else first or last


def squeeze(text: str) -> str:
    """A value as one word, without the case, accents and punctuation that databases differ in."""
    if text.isascii():
        return text.encode().translate(None, _NOT_ALPHANUMERIC).decode().lower()
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKD", text).casefold())
