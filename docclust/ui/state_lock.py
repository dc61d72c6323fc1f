"""One lock for all the runs of a browser session.

Streamlit gives each run its own lock on the session's state, though an overtaken run goes on for a
moment beside the new one. On a busy server the new run can then fail with "dictionary keys changed
during iteration". Delete this when its test passes without it.
"""

import threading
from functools import cache
from typing import Any
from weakref import WeakValueDictionary

from streamlit.runtime.state import SafeSessionState

_locks: WeakValueDictionary[int, Any] = WeakValueDictionary()


@cache
def share_between_runs() -> None:
    construct = SafeSessionState.__init__

    def with_shared_lock(self: SafeSessionState, state: Any, *args: Any, **keywords: Any) -> None:
        construct(self, state, *args, **keywords)
        # Whoever holds the lock holds the state too, so its id is not reused meanwhile.
        object.__setattr__(self, "_lock", _locks.setdefault(id(state), threading.RLock()))

    SafeSessionState.__init__ = with_shared_lock  # type: ignore[method-assign]
