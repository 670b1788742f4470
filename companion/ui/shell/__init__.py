"""The window, its docks and its actions: the only place that knows all panels and tools."""
