"""Loads the part of the window's start that needs no Qt. It is imported for that effect, ahead of Qt.

Once PySide is imported, it reads the source of every further module, to see whether that uses Qt. For
the two hundred modules here, pydantic's among them, that would be a fifteenth of the whole start.
"""

import os

import companion.model.questions.moves
import companion.model.questions.rule_words
import companion.model.rules.journal
import companion.model.rules.party
import companion.model.rules.pictures
import companion.model.rules.table
import companion.model.rules.targets
import companion.reading.guess
import companion.reading.numbers
import companion.session.round_clock
import companion.text.brief_log
import companion.text.recap
import companion.text.refusals
import companion.text.storage
import companion.text.things  # noqa: F401
from companion.model.state.power import Power

# The program has no plug-ins for pydantic, which would look for them in every installed package.
os.environ["PYDANTIC_DISABLE_PLUGINS"] = "__all__"

# pydantic imports much of the standard library only when it builds its first schema. Every item's
# tile needs this one, and the campaign's schema reuses it.
Power.model_rebuild()
