"""The strip of foes, tasks and timers."""
