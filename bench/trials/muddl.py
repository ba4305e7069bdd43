"""The smallest world that plays, with gaps for a trial to fill."""

import itertools
import re
import string
from collections.abc import Iterable, Iterator

GRAMMAR = (
    "conj and,fprep with,bprep at,quant all,pron it,mpron him,fpron her,ppron them,place there,"
    "self me,inst whichever,universal shout,noclass none,persn person,sthing something,"
    "athing anything,noise the"
)
VERBS = ("go", "look", "who", "quit")

TEMPLATE = "\n".join(
    [
        "*persona\ttrial",
        "*combat",
        *["\t1\n\tblow"] * 24,
        "*hours\n0\t0\t24",
        "*rooms\t{room_count}\nh\tlight\tstartrm\n\tThe hall.\n{rooms}*maps\n0\n~/{code}/",
        "{maps}*vocabulary\nclass\ttreasure\n\tc\n{classes}object\to\tc\t1\t0",
        *(entry.replace(" ", "\t") for entry in GRAMMAR.split(",")),
        "motion\tu\n{motions}action\t$idle\tnone\tnone\tnull\tnull\t0\t0",
        *(f"\t{verb}\t.{verb}\tnone\tnone\tnull\tnull\t0\t0" for verb in VERBS),
        "{rules}*demons\t9\n0\t$idle\tnone\tnone\t-1",
        "{demons}*objects\no\th\t0\t0\t1",
        "{objects}*travel\tgo\nh\tn\th\tu",
        "{travel}*text\t9\n{texts}",
    ]
)


def world(more_rooms: int = 0, **gaps: Iterable[str]) -> Iterator[str]:
    gaps["room_count"] = [f"{1 + more_rooms:08}"]
    for index, part in enumerate(re.split(r"\{(\w+)\}", TEMPLATE)):
        yield from gaps.get(part, ()) if index % 2 else [part]


def size(pieces: Iterable[str]) -> int:
    return sum(map(len, pieces))


def each_name(form: str, count: int) -> Iterator[str]:
    """`form` with its `#` replaced by each of `count` five-character names that are no word."""
    letters = string.ascii_lowercase
    names = itertools.product(letters, string.digits, *[letters + string.digits] * 3)
    return (form.replace("#", "".join(name)) for name in itertools.islice(names, count))
