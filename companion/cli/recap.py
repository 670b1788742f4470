"""`companion recap`: “Last time”, as the players may read it."""

from pathlib import Path

from companion.model.questions.evening import MOST_ENTRIES
from companion.storage.catalogue import read_whole
from companion.text.language import _
from companion.text.recap import as_text, recap


def print_recap(path: Path) -> int:
    print(as_text(recap(*read_whole(path, latest=MOST_ENTRIES))) or _("Nothing to tell yet."))
    return 0
