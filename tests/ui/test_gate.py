import pytest

from docclust.ui import visitor
from docclust.ui.gate import admits


@pytest.fixture
def listening(monkeypatch):
    """Pretends that the server was given an address and names. Nothing is bound."""

    def listen(address, names=""):
        monkeypatch.setattr(visitor.st, "get_option", {"server.address": address}.__getitem__)
        monkeypatch.setenv("DOCCLUST_HOSTS", names)

    return listen


@pytest.mark.parametrize(
    ("address", "names", "host", "origin", "admitted"),
    [
        ("127.0.0.1", "", "localhost:8501", "http://localhost:8501", True),
        ("127.0.0.1", "", "[::1]:8501", None, True),
        ("127.0.0.1", "", "other.example:8501", "http://other.example:8501", False),
        ("127.0.0.1", "", "localhost.other.example", None, False),
        ("127.0.0.1", "", "localhost:8501", "http://other.example", False),
        ("127.0.0.1", "", "localhost:8501", "http://localhost:3000", False),
        ("127.0.0.1", "", "localhost:8501", "null", False),
        ("127.0.0.1", "", "[", None, False),
        ("127.0.0.1", "", "", None, False),
        ("127.0.0.1", "a.example, B.example", "b.example", "https://b.example", True),
        ("0.0.0.0", "", "any.example:8501", None, True),
        ("0.0.0.0", "a.example", "any.example:8501", None, False),
    ],
)
def test_which_requests_are_admitted(listening, address, names, host, origin, admitted):
    listening(address, names)
    assert admits(host, origin) == admitted


@pytest.mark.parametrize(
    ("address", "names", "headers", "guest"),
    [
        ("127.0.0.1", "", {}, False),
        ("localhost", "", {}, False),
        ("::1", "", {}, False),
        ("127.0.0.1", "", {"x-forwarded-for": "192.0.2.1"}, True),
        ("127.0.0.1", "a.example", {}, True),
        ("0.0.0.0", "", {}, True),
        ("::", "", {}, True),
        ("192.0.2.1", "", {}, True),
        (None, "", {}, True),
    ],
)
def test_who_counts_as_a_visitor(listening, address, names, headers, guest):
    listening(address, names)
    assert visitor.is_guest(headers) == guest


def test_a_visitor_cannot_choose_a_guessable_secret():
    secret = visitor.token({visitor.COOKIE: "local"})
    assert len(secret) == 64
    assert visitor.token({visitor.COOKIE: secret}) == secret != visitor.token({})
