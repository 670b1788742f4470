"""The line under a typed field, key by key: `python -m tests.benchmarks.keys`."""

import statistics
import time
from contextlib import suppress
from itertools import cycle

from companion.exchange.library import known_things
from companion.exchange.starter import ReadyHero, starter_set
from companion.model.basics.refusal import Refusal
from companion.reading.conditions import read_condition
from companion.reading.fields import typed_items, typed_targets
from companion.reading.items import read_items
from companion.reading.powers import read_power
from companion.text.powers import condition_sentence, power_sentence
from companion.text.reading import will_make
from tests.reading.test_as_gms_write import LINES

FRAME = 0.016


def seconds(work, *arguments):
    began = time.perf_counter()
    with suppress(Refusal):
        work(*arguments)
    return time.perf_counter() - began


def keystrokes(known):
    fields = {
        "items": lambda text: will_make(typed_items(text, known)),
        "foes": lambda text: will_make(typed_targets(text, known)),
        "power": lambda text: power_sentence(read_power(text).spec),
        "condition": lambda text: condition_sentence(read_condition(text).spec),
    }
    typed = ((case["as"], case["text"][: end + 1]) for case in LINES for end in range(len(case["text"])))
    return [seconds(fields[field], text) for field, text in typed]


def main():
    print(f"loading the vocabulary, once: {seconds(read_items, 'меч d6, sword'):.2f} s")
    models = [thing for thing in starter_set("ru") if not isinstance(thing, ReadyHero)]
    many = [thing.but(name=f"{thing.name} {number}") for number, thing in zip(range(5_000), cycle(models))]
    for name, own in {"the starter set": [], "5,000 more entries": many}.items():
        times = keystrokes(known_things(own))
        slow = statistics.quantiles(times, n=20)[-1]
        print(
            f"{len(times)} keys with {name}: {statistics.median(times) * 1000:.1f} ms at the median, "
            f"{slow * 1000:.1f} ms at the 95th percentile, {slow / FRAME:.2f} of a frame"
        )


if __name__ == "__main__":
    main()
