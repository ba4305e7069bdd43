"""How much the authors' tools look at and show."""

from .muddl import each_name, world
from .play import play
from .trial import Limit, Trial, repeat


def neighbours(trial: Trial, count: int) -> str:
    """Only the last of the other worlds uses the text that they all include."""
    trial.write("I.GET", "1\tShared.\n")
    trial.write("A.TXT", world(texts="@i\n"))
    for number in range(1, count + 1):
        trial.write(f"N{number:02}.TXT", world(texts="@i\n", travel="\t1\tu\n" * (number == count)))
    return trial.run("check A.TXT")


def buried(trial: Trial, depth: int) -> str:
    (trial.folder / ("a/" * (depth + 1))).mkdir(parents=True)
    trial.write("a/" * (depth + 1) + "W.TXT", world())
    return trial.run("check a")


def unknown_uses(trial: Trial, count: int) -> str:
    trial.write("W.TXT", world(travel=repeat("\tn\tattic\tu\n", count)))
    return f"{trial.run('check W.TXT').count('[unknown-room]')} of {count} reported"


def told_apart(trial: Trial, length: int) -> str:
    """Two rooms whose names differ only in their last character."""
    names = ["x" * (length - 1) + last for last in "ab"]
    rooms, travel = (f"{name}\n\tA\n" for name in names), (f"{name}\t0\n" for name in names)
    trial.write("W.TXT", world(2, rooms=rooms, travel=travel))
    return trial.run("check W.TXT")


def old_map(trial: Trial, length: int) -> str:
    trial.write("W.TXT", world(maps=f"h\n/{'x' * length}/\n"))
    return trial.run("check W.TXT")


def picture(trial: Trial, rooms: list[str], travel: str) -> str:
    """Of a world with these rooms besides the hall, whose travel block `travel` continues."""
    entries = (f"{it}\n\tA\n" for it in rooms)
    motions = (f"\tway{number}\n" for number in range(len(rooms)))
    trial.write("W.TXT", world(len(rooms), rooms=entries, motions=motions, travel=travel))
    trial.run("map W.TXT --output atlas.svg")
    return (trial.folder / "atlas.svg").read_text()


def listed(trial: Trial, count: int) -> str:
    rooms = list(each_name("#", count))
    travel = f"\tn\t<{' '.join(rooms)}>\tway0\n" + "".join(f"{room}\t0\n" for room in rooms)
    drawn = picture(trial, rooms, travel)
    ways = {room for room in rooms if f"<title>h to {room}" in drawn}
    return f"{len(ways)} of {count} drawn" + ", and a ?" * ("h to one of many" in drawn)


def discs(trial: Trial, count: int) -> str:
    """Nobody can reach the attic, so its ways to the start rooms end in discs."""
    starts = list(each_name("#", count))
    travel = "".join(f"{room}\t0\n" for room in starts)
    travel += "attic" + "".join(f"\tn\t{room}\tway{at}\n" for at, room in enumerate(starts))
    drawn = picture(trial, ["attic", *(f"{room}\tstartrm" for room in starts)], travel)
    return f"{drawn.count('sign hue')} of {count} drawn"


def why(trial: Trial, count: int) -> str:
    rule, demon = "\twind\tnone\tnone\tnull\tnull\t0\t0\t-1\n", "1\t$idle\tnone\tnone\t50\n"
    trial.write("W.TXT", world(rules=rule, demons=demon))
    said = play(trial, "wind\n" * count + "/wait 60\n/why\n", "W.TXT --debug")
    return f"{said.count(') fired')} told; {said}"


LIMITS = [
    Limit("Check: worlds beside", 32, neighbours, r"loads", r"unused-text"),
    Limit("Check: folders below", 2, buried, r"(loads).*exit 0$", r"(no-world).*exit 1$"),
    Limit("Check: uses of an unknown name", 3, unknown_uses, "3 of 3 reported", "3 of 4 reported"),
    Limit("Check: characters of a name", 6, told_apart, r"loads", r"already a room"),
    Limit("Check: characters in a 1986 map", 639, old_map, r"loads", r"a map of 640"),
    Limit("Atlas: rooms in a list", 6, listed, r"6 of 6 drawn$", r"0 of 7 drawn, and a \?"),
    Limit("Atlas: discs on a room", 8, discs, r"8 of 8 drawn", r"8 of 9 drawn"),
    Limit("Debugging: demons in /why", 20, why, r"^20 told", r"^(20 told).*Left out: 1 run"),
]
