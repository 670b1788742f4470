"""Companion. The command line and the file formats are public; every Python module is private."""

__version__ = "1.0.0"
