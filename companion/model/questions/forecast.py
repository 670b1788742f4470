"""The forecast's table: a scene's fight, played many times at each difficulty."""

import random
from collections.abc import Iterator
from typing import NamedTuple

from companion.model.questions.arena import arena_of, can_forecast
from companion.model.questions.fights import Fights, Outlook
from companion.model.state.campaign import Campaign

DIFFICULTIES = range(10, 17)
FIGHTS = 400


class Forecast(NamedTuple):
    """`progress` is from 0 to 1. A difficulty has no row until its first fight has ended."""

    rows: tuple[Outlook, ...]
    progress: float


def forecast(
    campaign: Campaign, scene_id: str | None = None, fights: int = FIGHTS, seed: int = 0
) -> Iterator[Forecast]:
    """Ever better estimates, for DIFFICULTIES and the scene's own; nothing if there is no fight.

    It yields after each command, even in mid-fight, so a caller cancels by no longer asking.
    """
    if not can_forecast(campaign, scene_id):
        return
    scene, rng = campaign.scene_by_id(scene_id), random.Random(seed)
    latest = Forecast((), 0)
    levels: dict[int, Fights] = {}
    for difficulty in sorted({*DIFFICULTIES, scene.difficulty}):
        levels[difficulty] = Fights(arena_of(campaign, scene, difficulty), rng)
        yield latest
    rows: dict[int, Outlook] = {}
    for _ in range(fights):
        for difficulty, level in levels.items():
            for _command in level.play_one():
                yield latest
            rows[difficulty] = level.outlook()
            played = sum(row.fights for row in rows.values())
            latest = Forecast(tuple(rows.values()), played / fights / len(levels))
    yield latest
