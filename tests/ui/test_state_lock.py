import sys
from concurrent.futures import ThreadPoolExecutor

from streamlit.proto.WidgetStates_pb2 import WidgetState, WidgetStates
from streamlit.runtime.state import SafeSessionState, SessionState

from docclust.ui.state_lock import share_between_runs


def test_overlapping_runs_of_a_session_take_turns_with_its_state():
    share_between_runs()
    state = SessionState()
    state["count"] = 0
    widgets = WidgetStates(widgets=[WidgetState(id=f"w{n}", int_value=n) for n in range(40)])

    def run(own):
        for _ in range(100):
            own.on_script_will_rerun(widgets)
            with own.query_params():  # holds the lock
                own["count"] += 1

    runs = [SafeSessionState(state, lambda: None) for _ in range(4)]
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(run, runs))
    finally:
        sys.setswitchinterval(interval)
    assert state["count"] == 400
