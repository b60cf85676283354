"""Puts the functions of a wasm program that are alike next to each other.

gzip looks back only 32 KB, and Rust scatters the copies of a generic function over megabytes.
Nothing changes but the functions' numbers.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable

IMPORTS, FUNCTIONS, EXPORTS, START, ELEMENTS, CODE = 2, 3, 7, 8, 9, 10
CALL, BRANCH_TABLE = 0x10, 0x0E

NUMBER = rb"[\x80-\xff]*[\x00-\x7f]"
# A run of the instructions that rustc writes, but for the two above, by what follows their opcodes.
PLAIN = re.compile(
    rb"(?:[\x00\x01\x05\x0b\x0f\x1a\x1b\x45-\xc4]|\xfc[\x00-\x07]"
    rb"|(?:[\x02-\x04\x0c\x0d\x20-\x24\x3f-\x42]|\xfc\x0b)%b"
    rb"|(?:[\x11\x28-\x3e]|\xfc\x0a)%b%b"
    rb"|\x43.{4}|\x44.{8})*" % (NUMBER, NUMBER, NUMBER),
    re.DOTALL,
)

# Two functions are alike by the pieces of this many bytes that they share.
PIECE = 6
# A piece that more functions have says little about any of them.
MOST_OWNERS = 60
# What a likeness is still worth after one more function, or one more kilobyte.
FADE = 0.9


def number(value: int) -> bytes:
    return bytes([value]) if value < 128 else bytes([value & 127 | 128]) + number(value >> 7)


def sized(content: bytes) -> bytes:
    return number(len(content)) + content


def listed(items: list[bytes]) -> bytes:
    return number(len(items)) + b"".join(items)


class Reader:
    def __init__(self, content: bytes) -> None:
        self.content, self.at = content, 0

    def take(self, count: int) -> bytes:
        self.at += count
        return self.content[self.at - count : self.at]

    def number(self) -> int:
        low = self.take(1)[0]
        return low if low < 128 else low - 128 + 128 * self.number()

    def sized(self) -> bytes:
        return self.take(self.number())

    def each(self, read: Callable[["Reader"], object]) -> list:
        return [read(self) for _ in range(self.number())]

    def expect(self, wanted: bytes, what: str) -> None:
        if self.take(len(wanted)) != wanted:
            raise SystemExit(f"web/tools/reorder.py does not know {what} that this compiler writes")

    def is_done(self) -> bool:
        return self.at == len(self.content)


def by_likeness(bodies: list[bytes]) -> list[int]:
    """Each next function is the one, of those that are left, that is most like the latest few."""
    pieces = [{body[at : at + PIECE] for at in range(len(body) - PIECE + 1)} for body in bodies]
    owners = defaultdict(list)
    for index, own in enumerate(pieces):
        for piece in own:
            owners[piece].append(index)
    owners = {piece: found for piece, found in owners.items() if 1 < len(found) <= MOST_OWNERS}

    left, order, likeness = dict.fromkeys(range(1, len(bodies))), [0], {}
    while left:
        last = order[-1]
        kept = FADE ** (1 + len(bodies[last]) / 1000)
        likeness = {other: was * kept for other, was in likeness.items() if was > 0.01 and other in left}
        shared = Counter(other for piece in pieces[last] for other in owners.get(piece, ()) if other in left)
        for other, count in shared.items():
            likeness[other] = likeness.get(other, 0) + count / (len(pieces[other]) + len(pieces[last]))
        # The number settles ties, so that every build gives the same order.
        order.append(max(likeness, key=lambda other: (likeness[other], other), default=next(iter(left))))
        del left[order[-1]]
    return order


def with_calls_renumbered(body: bytes, renumbered: list[bytes]) -> bytes:
    reader = Reader(body)
    reader.each(lambda local: (local.number(), local.take(1)))
    parts, copied = [], 0
    while True:
        reader.at = PLAIN.match(body, reader.at).end()
        if reader.is_done():
            return b"".join(parts) + body[copied:]
        if body[reader.at] == BRANCH_TABLE:
            reader.take(1), reader.each(Reader.number), reader.number()
            continue
        reader.expect(bytes([CALL]), f"the instruction {body[reader.at]:#04x}")
        parts += [body[copied : reader.at], renumbered[reader.number()]]
        copied = reader.at


def reordered(program: bytes) -> bytes:
    reader, sections = Reader(program), {}
    header = reader.take(8)
    while not reader.is_done():
        kind, content = reader.take(1)[0], reader.sized()
        # Those of kind 0 are only remarks, and may name functions by number.
        if kind:
            sections[kind] = content
    if START in sections:
        raise SystemExit("web/tools/reorder.py does not know the start section")

    def imported_function(entry: Reader) -> None:
        entry.sized(), entry.sized(), entry.expect(b"\0", "an import"), entry.number()

    imports = len(Reader(sections[IMPORTS]).each(imported_function))
    types, bodies = Reader(sections[FUNCTIONS]).each(Reader.number), Reader(sections[CODE]).each(Reader.sized)
    order = by_likeness(bodies)
    renumbered = [number(index) for index in range(imports + len(order))]
    for new, old in enumerate(order):
        renumbered[imports + old] = number(imports + new)

    def export(entry: Reader) -> bytes:
        name, kind, index = entry.sized(), entry.take(1), entry.number()
        return sized(name) + kind + (renumbered[index] if kind == b"\0" else number(index))

    def table(entry: Reader) -> bytes:
        from_slot_one = b"\x00\x41\x01\x0b"
        entry.expect(from_slot_one, "a table")
        return from_slot_one + listed([renumbered[index] for index in entry.each(Reader.number)])

    sections[FUNCTIONS] = listed([number(types[old]) for old in order])
    sections[CODE] = listed([sized(with_calls_renumbered(bodies[old], renumbered)) for old in order])
    sections[EXPORTS] = listed(Reader(sections[EXPORTS]).each(export))
    sections[ELEMENTS] = listed(Reader(sections[ELEMENTS]).each(table))
    return header + b"".join(bytes([kind]) + sized(content) for kind, content in sections.items())
