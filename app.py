"""The app's pages and their frame. Start it with `docclust`, or with `streamlit run app.py`."""

import streamlit as st
from starlette.middleware import Middleware

from docclust.ui import frame, visitor
from docclust.ui.gate import Gate
from docclust.ui.warming import warm_up


def main() -> None:
    pages = [
        st.Page(
            "pages/search.py",
            title="Search",
            icon=":material/search:",
            url_path="start",
            default=True,
        ),
        st.Page("pages/browse.py", title="Browse", icon=":material/bubble_chart:"),
        st.Page("pages/tune.py", title="Tune", icon=":material/tune:"),
        st.Page("pages/compare.py", title="Compare", icon=":material/compare_arrows:"),
        st.Page(
            "pages/settings.py",
            title="Settings",
            icon=":material/settings:",
            visibility="hidden" if visitor.is_shared() else "visible",
        ),
        # The default page lives at "/", and would otherwise not answer to its own name.
        st.Page("pages/search.py", title="Search", visibility="hidden"),
    ]
    page = st.navigation(pages, position="top")
    frame.set_up(page.title)
    page.run()


app = st.App(
    main, middleware=[Middleware(Gate)], lifespan=warm_up, on_script_error=frame.show_error
)

if __name__ == "__main__":  # as Streamlit's AppTest runs it
    main()
