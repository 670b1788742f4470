"""Eight phones send 2,000 moves to the window while the GM plays: `python -m tests.benchmarks.phones`."""

import asyncio
import json
import random
import statistics
import subprocess
import sys
from collections import Counter

from tests.benchmarks.offscreen import gm_actions, sample_table, spread

PHONES, WAVES, MOVES_EACH = 8, 10, 25
# Ten times as fast as fingers can drag.
PAUSE_SECONDS = 0.1


async def play(connect, link, outcomes, pause):
    """Follows the state like the page, moves at random, and sends every tenth request twice."""
    site, _, token = link.partition("/#")
    rng, state, arrived = random.Random(token), {}, asyncio.Event()
    async with connect(site, headers={"Authorization": f"Bearer {token}"}) as session:

        async def follow(seen=""):
            while True:
                async with session.get("/api/state", params={"seen": seen}) as reply:
                    if reply.status == 200:
                        seen = reply.headers["Tag"]
                        state.update(await reply.json())
                        arrived.set()

        async def send(command):
            while True:
                async with session.post("/api/command", json=command) as reply:
                    if reply.status == 200:
                        return (await reply.json()).get("refused", "done")
                await asyncio.sleep(0.05)

        following = asyncio.create_task(follow())
        await arrived.wait()
        for number in range(MOVES_EACH):
            hero = state["hero"]
            own = [item for area in hero["areas"] for item in area["slots"] if item]
            places = [
                {"area": area, "hero": hero["id"], "slot": rng.randrange(10)}
                for area in ("equipped", "backpack")
            ]
            places += [{"area": "stash"}, {"area": "backpack", "hero": rng.choice(state["party"])["id"]}]
            item = rng.choice(own + state["stash"] or [{"id": "none"}])
            place = rng.choice(places if item in own else places[:2])
            command = {"do": "move_item", "request": str(number), "item": item["id"], **place}
            (outcome,) = set(await asyncio.gather(*(send(command) for _ in range(1 if number % 10 else 2))))
            outcomes[outcome] += 1
            await asyncio.sleep(rng.uniform(0, 2 * pause))
        following.cancel()


async def phones(links, pause):
    from aiohttp import ClientSession

    print("ready", flush=True)
    outcomes = Counter()
    await asyncio.gather(*(play(ClientSession, link, outcomes, pause) for link in links))
    print(json.dumps(outcomes))


def wave(table, pause, outcomes):
    """The GM's times, while phones are on and sending."""
    from companion.ui.tools.players.host import PhoneHost

    host = PhoneHost(table.desk, "127.0.0.1", 0)
    links = [host.server.link(hero.id) for hero in table.campaign.heroes]
    command = [sys.executable, "-m", "tests.benchmarks.phones", str(pause), *links]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as clients:
        assert clients.stdout.readline().strip() == b"ready"
        times = gm_actions(table, lambda _times: clients.poll() is not None)
        outcomes.update(json.loads(clients.stdout.read()))
    host.stop()
    return times


def evening(table, pause):
    from companion.storage.document import read_campaign
    from tests.ui.driver import counted

    session = table.desk.session
    before, logged = counted(table.campaign.items()), session.entries[-1].number
    idle, busy, outcomes = [], [], Counter()
    # Off and on by turns, so that the machine's other work weighs on both alike.
    for _wave in range(WAVES):
        idle += gm_actions(table, lambda times: len(times) >= 30)
        busy += wave(table, pause, outcomes)
    session.flush()
    assert counted(read_campaign(session.path).items()) == before
    assert sum(bool(entry.by) for entry in session.all_entries() if entry.number > logged) == outcomes["done"]
    assert outcomes.total() == PHONES * WAVES * MOVES_EACH
    print(f"pauses of {pause} s: {dict(outcomes)}; nothing lost or doubled")
    print(f"GM's action, phones off: {spread(idle)}; on: {spread(busy)}")
    off, on = (statistics.quantiles(times, n=20) for times in (idle, busy))
    print(
        f"on against off: {on[9] / off[9]:.2f}× at the median, {on[18] / off[18]:.2f}× at the 95th percentile"
    )


def main():
    with sample_table() as table:
        from companion.model.rules.party import AddHero

        while len(table.campaign.heroes) < PHONES:
            table.desk.run(AddHero(name=f"Гость {len(table.campaign.heroes)}"))
        assert "aiohttp" not in sys.modules
        for pause in (PAUSE_SECONDS, 0):
            evening(table, pause)


if __name__ == "__main__":
    asyncio.run(phones(sys.argv[2:], float(sys.argv[1]))) if sys.argv[1:] else main()
