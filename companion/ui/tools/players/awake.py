"""Keeps the laptop and its screens awake while players look at them."""

from collections.abc import Callable
from threading import Event, Thread


def keep_awake() -> Callable[[], None]:
    """Until what it returns is called. The system is asked from a thread, so that the window never waits."""
    released = Event()

    def hold() -> None:
        from wakepy import keep

        with keep.presenting(on_fail="pass"):
            released.wait()

    Thread(target=hold, name="awake", daemon=True).start()
    return released.set
