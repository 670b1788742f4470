"""Giving a picture to a hero, a foe or a scene, from a file or the clipboard."""

from functools import partial

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication

from companion.model.basics.refusal import Refusal
from companion.model.rules.pictures import SetPicture, ShowPlayers
from companion.storage.pictures import name_of, store_pictures
from companion.text.language import _, pgettext
from companion.ui.desk.desk import Desk
from companion.ui.kit.look.pictures import PICTURE_SUFFIXES, PictureSource, picture_in
from companion.ui.kit.menu import Menu
from companion.ui.parts.files import ask_open
from companion.ui.parts.pictures.intake import PORTRAIT_SIDE, SCENE_SIDE, stored_form
from companion.ui.parts.showing import showing_label, toggle_showing


def set_picture(desk: Desk, bearer: SetPicture, source: PictureSource | None) -> bool:
    def work() -> None:
        if source is None:
            raise Refusal("no_picture")
        if desk.session.path is None:
            raise Refusal("pictures_need_campaign")
        data = stored_form(source, PORTRAIT_SIDE if bearer.target else SCENE_SIDE)
        name = name_of(data)
        store_pictures(desk.session.path, {name: data})
        desk.shell.redraw()  # It may have mended a picture that is in use.
        desk.run_or_refuse(bearer.but(picture=name))

    return desk.attempt(work)


def choose_picture(desk: Desk, bearer: SetPicture) -> None:
    patterns = " ".join(f"*{suffix}" for suffix in PICTURE_SUFFIXES)
    kinds = _("Pictures") + f" ({patterns})"
    if path := ask_open(QApplication.activeWindow() or desk.shell.dialog_parent(), _("Picture"), kinds):
        set_picture(desk, bearer, path)


def paste_picture(desk: Desk, bearer: SetPicture) -> None:
    copied = QGuiApplication.clipboard().mimeData()  # None if it is empty.
    set_picture(desk, bearer, picture_in(copied) if copied else None)


def add_picture_entries(desk: Desk, bearer: SetPicture, menu: Menu) -> None:
    menu.add(_("Choose a file…"), partial(choose_picture, desk, bearer), "ui/folder-open")
    menu.add(pgettext("picture", "Paste"), partial(paste_picture, desk, bearer), "ui/copy", keys="Ctrl+V")
    if picture := bearer.bearer(desk.campaign).picture:
        show = ShowPlayers(picture=picture)
        menu.add(showing_label(desk, show), partial(toggle_showing, desk, show), "ui/monitor")
        menu.add(_("Remove the picture"), partial(desk.run, bearer), "ui/trash-2")
