"""The limits on what `walk`, `wumpus` and `fetch` read."""

import http.server
import struct
import threading
from collections.abc import Callable, Iterator
from functools import partial

from .muddl import each_name, size, world
from .trial import MIB, Limit, Trial, fill, repeat


def walk(trial: Trial, total: int) -> str:
    trial.write("W.TXT", world(objects=repeat("o\th\t0\t0\t1\n", 999)))
    trial.write("input", fill(total, "1\nh\n", "u "))
    return trial.run("walk --world W.TXT input")


def ring(rooms: int, reach: int = 1) -> Iterator[str]:
    """A cave in which each room has tunnels to this many on either side."""
    for room in range(rooms):
        ends = ((room + step) % rooms + 1 for step in range(-reach, reach + 1) if step)
        yield f"{room + 1}: {' '.join(map(str, ends))}\n"


def dense_cave(total: int) -> Iterator[str]:
    yield from ring(10_000, 41)
    yield "\n" * (total - size(ring(10_000, 41)))


def one_room_of_tunnels(total: int) -> Iterator[str]:
    return fill(total, "".join(ring(6)).rstrip(), " 1")


def check_cave(trial: Trial, cave: Iterator[str]) -> str:
    trial.write("cave", cave)
    return trial.run("wumpus check cave")


def hunt(trial: Trial, cave: Iterator[str], typed: str, options: str = "") -> str:
    trial.write("cave", cave)
    trial.write("typed", typed)
    return trial.run(f"wumpus --cave ./cave --seed 1 {options}", stdin="typed")


def play_ring(trial: Trial, rooms: int) -> str:
    checked = check_cave(trial, ring(rooms, 2))
    return checked + trial.run("wumpus autoplay --cave ./cave --games 1 --seed 1")


def with_arrows(trial: Trial, arrows: int) -> str:
    return hunt(trial, ring(20), "", f"--arrows {arrows}")


def long_shot(trial: Trial, rooms: int) -> str:
    return hunt(trial, ring(20), f"s{' 1' * rooms}\n", "--start you=9,wumpus=15")


def mapped(trial: Trial, rooms: int) -> str:
    return hunt(trial, ring(rooms), "map\n")


def crowded_zip(total: int) -> Iterator[str]:
    """One empty file, listed under as many names as fit. It takes ZIP64 to count them."""

    def record(kind: bytes, form: str = "", *fields: int) -> str:
        return (b"PK" + kind + struct.pack(f"<{form}", *fields)).decode("latin-1")

    file, entry = record(b"\3\4", "26x"), record(b"\1\2", "24xH16x", 5) + "#"
    count, spare = divmod(total - 30 - 56 - 20 - 22, 46 + 5)
    listing = count * (46 + 5)
    yield file
    yield from each_name(entry, count)
    yield record(b"\6\6", "QHH8x4Q", 44, 45, 45, count, count, listing, 30)
    yield record(b"\6\7", "4xQI", 30 + listing, 1)
    yield record(b"\5\6", "4x2h2iH", -1, -1, -1, -1, spare) + " " * spare


def fetch_file(trial: Trial, total: int) -> str:
    trial.write("a.zip", crowded_zip(total))
    return trial.run("fetch mud1 --url a.zip")


class Redirector(http.server.BaseHTTPRequestHandler):
    """Sends `/3` to `/2`, and so on down to `/0`, which is empty."""

    def do_GET(self) -> None:
        left = int(self.path[1:])
        self.send_response(302 if left else 200)
        self.send_header("Location", f"/{left - 1}")
        self.send_header("Content-Length", "0")
        self.send_header("Connection", "close")
        self.end_headers()

    def log_message(self, *_: object) -> None:
        pass


def fetch_redirected(trial: Trial, times: int) -> str:
    with http.server.HTTPServer(("127.0.0.1", 0), Redirector) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            return trial.run(f"fetch mud1 --url http://127.0.0.1:{server.server_port}/{times}")
        finally:
            server.shutdown()


def cave_size(kind: str, cave: Callable[[int], Iterator[str]], at: str) -> Limit:
    def try_with(trial: Trial, total: int) -> str:
        return check_cave(trial, cave(total)) + hunt(trial, cave(total), "hint\nmap\nnotes\n")

    return Limit(f"Cave: bytes of {kind}", 4 * MIB, try_with, at, r"(at most 4 MiB).*exit 1$")


def exact_odds(
    what: str, most: int, cave: Callable[[int], Iterator[str]], stock: str = ""
) -> Limit:
    def try_with(trial: Trial, count: int) -> str:
        return hunt(trial, cave(count), "hint\n", stock)

    return Limit(f"Advisor: {what}", most, try_with, r"\d+%", r"too large")


WRONG_SIZE = r"(6 to 10,000 rooms).*exit 1$"

LIMITS = [
    Limit(
        "Walk: bytes of input", 16 * MIB, walk, r"(1000 The hall\.)\s+exit 0$", "limit of 16 MiB"
    ),
    cave_size("10,000 dense rooms", dense_cave, r"(10000 rooms).*exit 0$"),
    cave_size("one room's tunnels", one_room_of_tunnels, r"(6 rooms).*exit 0$"),
    cave_size("tiny rooms", partial(fill, start="", piece="1\n"), WRONG_SIZE),
    cave_size("tiny labels", partial(fill, start="", piece="1:\n"), WRONG_SIZE),
    cave_size("nested JSON", partial(fill, start='{"rooms": ', piece="["), r"(no rooms).*exit 1$"),
    Limit("Cave: most rooms", 10_000, play_ring, r"(10000 rooms).*exit 0$", WRONG_SIZE),
    Limit("Cave: fewest rooms", 6, play_ring, r"(6 rooms).*exit 0$", WRONG_SIZE, step=-1),
    exact_odds("rooms", 32, ring),
    exact_odds("rooms with 4 pits (5,000 placings)", 21, ring, "--pits 4 --bats 1"),
    exact_odds("rooms with 3 of each (2.5 million)", 23, ring, "--pits 3 --bats 3"),
    exact_odds("tunnels to each side (100,000 paths)", 2, partial(ring, 20)),
    Limit(
        "Hunt: arrows", 1000, with_arrows, r"(1000 arrows).*exit 0$", r"(1 to 1,000).*exit [12]$"
    ),
    Limit("Hunt: rooms in a shot", 5, long_shot, r"arrow misses", r"1 to 5 rooms"),
    Limit("Hunt: rooms on a map", 32, mapped, r"\[1\] you", r"22 rooms nearest"),
    Limit("Fetch: bytes of ZIP", 32 * MIB, fetch_file, r"ZIP has no \S+", r"larger than 32\S* MiB"),
    Limit("Fetch: redirects", 10, fetch_redirected, r"not a whole ZIP", r"too many redirects"),
]
