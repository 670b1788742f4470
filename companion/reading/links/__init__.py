"""Links: the stretches of a GM's prose that the reader understands whole."""
