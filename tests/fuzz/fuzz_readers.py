"""Fuzz the dice parser and the campaign loader: `python -m tests.fuzz.fuzz_readers [SECONDS]`.

Needs atheris. Input must be read or refused with a sentence, and what is read must save and load equal.
"""

import json
import sys
import tempfile
from copy import deepcopy
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["companion"]):
    from companion.model.basics.expression import parse_expression
    from companion.model.basics.refusal import Refusal
    from companion.storage.document import dump_campaign, parse_campaign
    from companion.storage.errors import StorageError
    from companion.text.refusals import explain
    from companion.text.storage import explain_notice, explain_storage

from companion.model.basics.dice import Dice

PATH = Path("fuzzed.json")
SAMPLE = (Path(__file__).parents[1] / "storage" / "samples" / "version-1.json").read_text("utf-8")
VALUES = [None, True, 0, -1, 7, 1e99, 0.5, "", "\ud800", "weapon", "wis_spell", "gm", [], {}, [None], [{}]]


def try_expression(data):
    try:
        parse_expression(data.decode(errors="replace")).roll(Dice())
    except Refusal as refusal:
        assert explain(refusal)


def try_campaign(data):
    try:
        loaded = parse_campaign(data, PATH)
    except StorageError as error:
        assert explain_storage(error).encode()
        return
    assert all(explain_notice(notice) for notice in loaded.notices)
    again = parse_campaign(dump_campaign(PATH, loaded.campaign, loaded.entries), PATH)
    assert again.campaign == loaded.campaign
    assert len(again.entries) == len(loaded.entries)


def places(value):
    for key in range(len(value)) if isinstance(value, list) else value if isinstance(value, dict) else ():
        yield value, key
        yield from places(value[key])


def try_edited_campaign(data):
    """Random bytes seldom stay JSON, so these bytes choose edits of the sample's values."""
    document, choices = json.loads(SAMPLE), atheris.FuzzedDataProvider(data)
    for _ in range(choices.ConsumeIntInRange(1, 4)):
        every = list(places(document))
        (parent, key), (source, source_key) = choices.PickValueInList(every), choices.PickValueInList(every)
        copied = deepcopy(source[source_key])
        match choices.ConsumeIntInRange(0, 3):
            case 0:
                del parent[key]
            case 1:
                parent[key] = deepcopy(choices.PickValueInList(VALUES))
            case 2 if isinstance(parent, list):
                parent.insert(key, copied)
            case _:
                parent[key] = copied
    try_campaign(json.dumps(document).encode())


READERS = (try_expression, try_campaign, try_edited_campaign)


def try_input(data):
    if data:
        READERS[data[0] % len(READERS)](data[1:])


def main():
    seconds = sys.argv[1] if sys.argv[1:] else "600"
    seeds = ["\0" + "2к6+3 - d20", "\1" + SAMPLE, "\2" + "edits to choose from"]
    with tempfile.TemporaryDirectory() as corpus:
        for number, seed in enumerate(seeds):
            Path(corpus, str(number)).write_bytes(seed.encode())
        atheris.Setup([sys.argv[0], corpus, f"-max_total_time={seconds}", "-timeout=20"], try_input)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
