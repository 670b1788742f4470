"""Runs ahead of PyInstaller's own hooks, which load Qt."""

import gc

# `companion.cli.main` lets the collector go again.
gc.disable()
