"""The box under a typed field, key by key and without drawing: `python -m tests.benchmarks.keys`."""

import statistics
import time
from contextlib import suppress
from itertools import cycle

from companion.exchange.library import known_things
from companion.exchange.starter import ReadyHero, starter_set
from companion.model.basics.refusal import Refusal
from companion.ui.parts.reading_hint import hint_for
from tests.reading.answers import KNOWN, reads_of
from tests.reading.test_as_gms_write import LINES

FRAME = 0.016


def seconds(what, text, known):
    began = time.perf_counter()
    with suppress(Refusal):
        hint_for(reads_of(what, text, known))
    return time.perf_counter() - began


def main():
    print(f"loading the vocabulary, once: {seconds('items', 'меч d6, sword', KNOWN):.2f} s")
    models = [thing for thing in starter_set("ru") if not isinstance(thing, ReadyHero)]
    many = [thing.but(name=f"{thing.name} {number}") for number, thing in zip(range(5_000), cycle(models))]
    typed = [(case["as"], case["text"][: end + 1]) for case in LINES for end in range(len(case["text"]))]
    for name, known in {"the starter set": KNOWN, "5,000 more entries": known_things(many)}.items():
        times = [seconds(what, text, known) for what, text in typed]
        slow = statistics.quantiles(times, n=100)[-1]
        print(
            f"{len(times)} keys with {name}: {statistics.median(times) * 1000:.1f} ms at the median, "
            f"{slow * 1000:.1f} ms at the 99th percentile, {slow / FRAME:.2f} of a frame"
        )


if __name__ == "__main__":
    main()
