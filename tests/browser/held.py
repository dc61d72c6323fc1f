"""Streamlit's command line, with the linkages made to wait for as long as a test says.

They wait while the file named in HOLD exists, so a step is slow on a machine of any speed.
"""

import os
import time
from pathlib import Path

from streamlit.web.cli import main

from docclust.algorithms import linkage

agglomerate = linkage.agglomerate


def held(*arguments):
    while Path(os.environ["HOLD"]).exists():
        time.sleep(0.05)
    return agglomerate(*arguments)


if __name__ == "__main__":
    linkage.agglomerate = held
    main(prog_name="streamlit")
