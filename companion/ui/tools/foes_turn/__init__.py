"""The foes' turn: who goes for whom, the faces, and each result."""
