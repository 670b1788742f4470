"""Work that goes through the whole log, with a dialog that shows its progress and can give it up."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, Future
from functools import partial
from typing import Any, TypeVar

from PySide6.QtWidgets import QProgressBar

from companion.text.language import _
from companion.ui.desk.desk import Desk
from companion.ui.kit.controls import Button, row
from companion.ui.kit.dialog import Dialog
from companion.ui.kit.look.scale import px
from companion.ui.kit.worker import Worker

T = TypeVar("T")
# As `Worker.track`: it passes things on, counts them, and raises once the user has given up.
Tracker = Callable[[Iterable[Any]], Iterator[Any]]

DONE_AT_ONCE = 1_000


def run_long(
    desk: Desk, title: str, total: int, work: Callable[[Tracker], T], then: Callable[[T], object]
) -> None:
    """`total` is about how many things `work` will pass through its tracker. It must not touch the window."""
    if total <= DONE_AT_ONCE:
        desk.attempt(lambda: then(work(iter)))
        return
    dialog = ProgressDialog(desk, title, total)

    def finish(future: Future[T]) -> None:
        dialog.dismiss()
        if not isinstance(future.exception(), CancelledError):
            desk.attempt(lambda: then(future.result()))

    dialog.worker.run(partial(work, dialog.worker.track), finish)
    dialog.present()


class ProgressDialog(Dialog):
    def __init__(self, desk: Desk, title: str, total: int) -> None:
        super().__init__(desk.shell.dialog_parent(), title)
        self.worker = Worker(self)
        self.progress = QProgressBar(maximum=total)
        self.cancel = Button(_("Cancel"), self.reject)
        self.body.addWidget(self.progress)
        self.body.addLayout(row(None, self.cancel))
        self.setMinimumWidth(px(400))
        self.worker.progressed.connect(self._show_progress)

    def _show_progress(self, count: int) -> None:
        self.progress.setValue(min(count, self.progress.maximum()))

    def settle(self) -> bool:
        self.present()
        return False

    def reject(self) -> None:
        """It closes once the work has tidied up after itself."""
        self.worker.give_up()
        self.cancel.setEnabled(False)
