"""What `companion read` answers for a line, without the command line's start-up."""

from companion.cli.read import answer_for, read_as
from companion.exchange.library import known_things

KNOWN = known_things([])


def reads_of(what, text, known=KNOWN):
    return read_as(what, text, known)


def answer(what, text, known=KNOWN):
    return answer_for(reads_of(what, text, known))
