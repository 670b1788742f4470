"""Taking a dungeon into a campaign, from its file or from notes."""

from collections.abc import Mapping

from companion.model.rules.play import Command
from companion.session.session import Session, require_possible
from companion.storage.pictures import store_pictures


def bring_in(session: Session, command: Command, pictures: Mapping[str, bytes]) -> None:
    """One step of undo. Raises Refusal or StorageError, and then the campaign is as it was."""
    require_possible(session.campaign, command)
    session.back_up_before_import()
    if session.path:
        store_pictures(session.path, pictures)
    session.perform(command)
