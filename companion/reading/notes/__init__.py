"""A GM's notes, as they were written for the GM, read into floors and rooms."""
