"""One colour for each cluster, the same in every view and on light and dark backgrounds.

The first five are Okabe and Ito's. Each of the rest was chosen to lie as far as possible from those
before it, in normal vision and in each of the three kinds of colour blindness.
"""

# Plotly uses pandas if it is in sys.modules, and fails while another thread is still importing it.
# Every figure imports this module, and so waits for that.
import pandas  # noqa: F401

PALETTE = (
    *("#0072b2", "#e69f00", "#009e73", "#d55e00", "#56b4e9", "#8f2158", "#9a6ee7", "#6e5800"),
    *("#00e7a5", "#5837a5", "#d1d116", "#9a5858", "#b0c6fd", "#bb428f", "#fdbb84", "#b079a5"),
    *("#798fd1", "#79bb63", "#dc6e79", "#374d84"),
)
GREY = "#9aa3a8"


def colour(cluster: int) -> str:
    """A cluster's colour; grey for records that are in none."""
    return GREY if cluster < 0 else PALETTE[cluster % len(PALETTE)]


def translucent(hex_colour: str, opacity: float) -> str:
    red, green, blue = bytes.fromhex(hex_colour[1:])
    return f"rgba({red},{green},{blue},{opacity})"


def ink(dark: bool) -> str:
    return "#e4ebee" if dark else "#17232a"


def paper(dark: bool) -> str:
    return "#11181c" if dark else "#ffffff"
