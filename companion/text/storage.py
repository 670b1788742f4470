"""Storage errors and notices as sentences."""

from collections.abc import Sequence
from datetime import datetime
from pathlib import Path

from companion.model.state.hero import Hero
from companion.model.state.scene import Scene, Target
from companion.storage.backups import Backup, Reason
from companion.storage.errors import Notice, StorageError
from companion.storage.outputs import Kind
from companion.storage.paths import pictures_dir
from companion.text.language import _
from companion.text.refusals import explain_value

_MOST_NAMED = 12


def explain_storage(error: StorageError) -> str:
    params = dict(error.params)
    if error.code == "wrong_value":
        params["fault"] = explain_value(params).rstrip(".")
    if error.code == "another_kind":
        params["what"] = _kind_name(params["kind"])
    sentences = [_error_templates()[error.code].format(**params)]
    if "line" in params:
        sentences.append(_("Reading stopped at line {line}, column {column}.").format(**params))
    if backup := params.get("backup"):
        sentences.append(
            _("The newest good backup is from {time}: {path}").format(
                time=backup_time(backup), path=backup.path
            )
        )
    # A file's name or a key can hold half a surrogate pair, which no stream would take.
    return " ".join(sentences).encode(errors="replace").decode()


def explain_notice(notice: Notice) -> str:
    params = notice.params
    if notice.code == "moved_to_stash":
        return _("{hero}: the file broke a slot rule, so these went to the stash: {items}.").format(
            hero=params["hero"], items=_listed(params["items"])
        )
    if notice.code == "log_behind":
        calm = _("The game is saved, and its new log entries wait in the campaign's file.")
        return f"{explain_storage(params['error'])} {calm}"
    if notice.code == "pictures_missing":
        text = _(
            "Pictures are missing or damaged: {names}. Put them back in the folder “{folder}” beside the "
            "campaign's file, or add them again."
        )
        return text.format(names=_names_of(params["bearers"]), folder=pictures_dir(params["path"]).name)
    if notice.code in _log_templates():
        return _log_templates()[notice.code].format(log=params["log"].name)
    kept = params["kept"]
    if notice.code == "other_version":
        return _(
            "There were two versions of this campaign's file: another program changed it, or an export "
            "replaced it. The other version is kept as the backup from {time}."
        ).format(time=backup_time(kept))
    if notice.code == "older_than_log":
        older = _("This file is older than its log: it may have been replaced by an earlier copy.")
        newest = _("The newest backup is from {time}.").format(time=backup_time(kept)) if kept else ""
        return f"{older} {newest}".strip()
    if notice.code == "changed_outside":
        return _(
            "Another program changed the campaign's file. Your game is saved, and the other "
            "version is kept as the backup from {time}."
        ).format(time=backup_time(kept))
    sentences = [_("The backup from {time} is restored.").format(time=backup_time(params["backup"]))]
    if kept and kept.reason == "damaged":
        sentences.append(_("The damaged file is kept: {path}").format(path=kept.path))
    elif kept:
        sentences.append(_("The game as it was before is among the backups."))
    return " ".join(sentences)


def _log_templates() -> dict[str, str]:
    return {
        "log_cut": _(
            "The log “{log}” is missing or cut short, so some earlier lines are gone. "
            "The game itself is whole."
        ),
        "log_of_another_copy": _(
            "The log “{log}” is from another copy of this campaign, so its last lines tell of other play. "
            "The game itself is whole."
        ),
        "log_of_another_campaign": _(
            "The log “{log}” is another campaign's, so it will be put among the backups and a new one "
            "begun. The game itself is whole."
        ),
    }


def _listed(names: Sequence[str]) -> str:
    return ", ".join(names[:_MOST_NAMED]) + ("…" if names[_MOST_NAMED:] else "")


def _names_of(things: Sequence[Hero | Scene | Target]) -> str:
    return _listed(list(dict.fromkeys(thing.name or _("Unnamed room") for thing in things)))


def pictures_left_out(bearers: Sequence[Hero | Scene | Target]) -> str:
    text = _("These pictures are missing or damaged, and so are left out: {names}.")
    return text.format(names=_names_of(bearers))


def scenes_doubled(scenes: Sequence[Scene]) -> str:
    text = _("The campaign already had these rooms, and they are added again: {names}.")
    return text.format(names=_names_of(scenes))


def _kind_name(kind: Kind) -> str:
    return {
        "campaign": _("a campaign"),
        "part": _("a part of a campaign"),
        "hero": _("a hero file"),
        "dungeon": _("a dungeon file"),
        "library": _("your library"),
        "settings": _("a file of the program's settings"),
    }[kind]


def rescue_note(path: Path) -> str:
    return _("A rescue copy is kept: {path}").format(path=path)


def explain_script_line(error: StorageError) -> str:
    """Why one line of a script could not be read as JSON."""
    template = {
        "too_large": _("The line is too long. The limits: size {megabytes} MB, values {values}."),
        "too_deep": _("The line is nested too deeply. The limit of levels is {depth}."),
        "duplicate_key": _("The field “{key}” is given twice."),
        "encoding": _("The line is not in UTF-8."),
    }.get(error.code)
    if template is None:
        template = (
            _("The line is not valid JSON; see character {column}.")
            if "column" in error.params
            else _("The line is not valid JSON.")
        )
    return template.format(**error.params)


def explain_surprise(error: BaseException, report: Path | None) -> str:
    """`report` is where `record_error` wrote the exception down."""
    if report is None:
        return _("Something unexpected happened: {error}").format(error=repr(error))
    return _("Something unexpected happened. The details are in {path}").format(path=report)


def backup_time(backup: Backup) -> str:
    return moment(backup.time)


def moment(seconds: float) -> str:
    """Empty for a time that the system can't show."""
    try:
        return datetime.fromtimestamp(seconds).strftime(_("%Y-%m-%d %H:%M"))
    except (OverflowError, OSError, ValueError):
        return ""


def backup_reason(reason: Reason) -> str:
    return {
        "opened": _("On opening"),
        "timed": _("During play"),
        "closed": _("On closing"),
        "import": _("Before an import"),
        "restore": _("Before a restore"),
        "migration": _("Before a format update"),
        "outside": _("Another program's version"),
        "replaced": _("Before the file was replaced"),
        "damaged": _("Damaged file"),
    }[reason]


def _error_templates() -> dict[str, str]:
    return {
        "missing": _("There is no file “{path}”."),
        "folder_gone": _(
            "The folder “{folder}” is gone: it was renamed or deleted, or its drive was taken out."
        ),
        "not_a_file": _("“{path}” is not a file."),
        "exists": _("The file “{path}” already exists. Choose another name."),
        "cannot_read": _("Can't read “{path}”: {reason}."),
        "cannot_write": _("Can't write “{path}”: {reason}."),
        "disk_full": _("The disk is full, so “{path}” can't be written. Free some space."),
        "read_only": _("Can't write “{path}”: the file or its disk is read-only."),
        "denied": _(
            "Can't write “{path}”: the folder is read-only, or another program, such as an "
            "antivirus, holds the file."
        ),
        "locked": _(
            "“{path}” is locked: it is already open in another copy of Companion. Close it there first."
        ),
        "another_kind": _("“{path}” is {what}, so nothing was written there. Choose another name."),
        "not_a_dungeon": _("“{path}” is damaged, or is not a dungeon file."),
        "no_dungeon": _(
            "The archive “{path}” has no dungeon.json. If it holds a .dungeon file, unpack that first."
        ),
        "several_dungeons": _("The archive “{path}” holds several dungeons. Zip each one by itself."),
        "packed_otherwise": _(
            "The archive “{path}” has a password, or is packed in an unusual way. Unpack it, and zip its "
            "folder again with the usual settings."
        ),
        "dungeon_too_large": _(
            "The dungeon “{path}” is too large: the limit is {megabytes} MB. Save it floor by floor."
        ),
        "empty": _("The file “{path}” is empty."),
        "garbled": _("The file “{path}” is damaged or cut off, or it is not a Companion file."),
        "duplicate_key": _("In “{path}” the field “{key}” is given twice in one place. Leave one."),
        "wrong_value": _("The file “{path}” has a wrong value. {fault}."),
        "foreign": _("“{path}” is another kind of file: its format is not “{expected}”."),
        "too_new": _(
            "“{path}” is from a newer version of Companion: its format version is {version}, and "
            "this one reads up to {known}. Update the program. The file is unchanged."
        ),
        "too_deep": _("The data in “{path}” is nested too deeply. The limit of levels is {depth}."),
        "too_large": _("“{path}” is too large. The limits: size {megabytes} MB, values {values}."),
        "too_large_to_save": _(
            "“{path}” was not written, because it would be too large to open. The limits: size "
            "{megabytes} MB, values {values}."
        ),
    }
