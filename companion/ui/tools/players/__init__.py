"""The players' own views: the table screen and their phones."""
