"""The app's pages and their frame. Start it with `docclust`, or with `streamlit run app.py`."""

import streamlit as st
from starlette.middleware import Middleware

from docclust.ui import downloads, frame, startup, visitor
from docclust.ui.gate import Gate


def main() -> None:
    # No page has an icon: Streamlit would fetch it from Google's font server for the browser's tab.
    pages = [
        st.Page("pages/search.py", title="Search", url_path="start", default=True),
        st.Page("pages/browse.py", title="Browse"),
        st.Page("pages/tune.py", title="Tune"),
        st.Page("pages/compare.py", title="Compare"),
        st.Page(
            "pages/settings.py",
            title="Settings",
            visibility="hidden" if visitor.is_shared() else "visible",
        ),
        # The default page lives at "/", and would otherwise not answer to its own name.
        st.Page("pages/search.py", title="Search", visibility="hidden"),
    ]
    page = st.navigation(pages, position="top")
    frame.set_up(page.title)
    page.run()


app = st.App(
    main,
    routes=[downloads.ROUTE],
    middleware=[Middleware(Gate)],
    lifespan=startup.lifespan,
    on_script_error=frame.show_error,
)

if __name__ == "__main__":  # as Streamlit's AppTest runs it
    main()
