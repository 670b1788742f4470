import os

import pytest

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ["QT_STYLE_OVERRIDE"] = "fusion"
# No test asks the real desktop to stay awake.
os.environ["WAKEPY_FAKE_SUCCESS"] = "1"


@pytest.fixture(autouse=True)
def data_folder(tmp_path_factory, monkeypatch):
    """No test touches the user's own campaigns or settings, or leaves its language to the next."""
    from companion.text.language import set_language

    folder = tmp_path_factory.mktemp("data") / "Иван Ёлкин" / "Мои игры"
    monkeypatch.setenv("COMPANION_DATA_DIR", str(folder))
    set_language("en")
    return folder


@pytest.fixture
def open_table(qtbot):
    """Opens windows, and closes those that the test has left open. An exception in a slot fails the test."""
    from shiboken6 import isValid

    from companion.ui.kit.dialog import dialogs_of
    from tests.ui.driver import Table

    tables = []

    def open_one(**options):
        tables.append(Table(**options))
        return tables[-1]

    yield open_one
    for table in tables:
        if isValid(table.window):
            for dialog in dialogs_of(table.window):
                dialog.dismiss()
            table.desk.table.cancel_all()
            table.desk.foes.type_faces([])
            table.desk.session.close()
            table.close()


@pytest.fixture
def table(open_table):
    """The sample campaign, in Russian."""
    return open_table(demo=True)
