# cython: infer_types=True, annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False
"""A growing buffer of UTF-8, in which kernels assemble their output without making strings."""

from typing import IO

from morphfst.arrays import Ints, zeros

SLACK = 64


class Output:
    def __init__(self) -> None:
        self.buffer = bytearray(1 << 12)
        self.capacity = len(self.buffer) - SLACK
        self.size = 0

    def take(self) -> bytes:
        """All that was added, leaving the buffer empty."""
        data = bytes(memoryview(self.buffer)[: self.size])
        self.size = 0
        return data

    def flush(self, file: IO[bytes]) -> None:
        """Like `take`, with no copy."""
        with memoryview(self.buffer)[: self.size] as view:
            self.size = 0
            file.write(view)

    def take_text(self) -> str:
        size, self.size = self.size, 0
        return self.text(0, size)

    def text(self, start: int, end: int) -> str:
        return self.buffer[start:end].decode("utf-8", "surrogatepass")

    def reserve(self, count: int) -> None:
        if self.size + count > self.capacity:
            self._grow(count)

    def _grow(self, count: int) -> None:
        self.buffer.extend(bytes(self.size + count + SLACK))
        self.capacity = len(self.buffer) - SLACK

    def add_bytes(self, data: bytes) -> None:
        count = len(data)
        self.reserve(count)
        source, target, at = data, self.buffer, self.size
        for index in range(count):
            target[at + index] = source[index]
        self.size = at + count

    def add_from(self, other: "Output", start: int, end: int) -> None:
        """Copies whole blocks, into the slack past the end, since a loop of fixed length runs far quicker."""
        self.reserve(end - start)
        source, target, at = other.buffer, self.buffer, self.size
        self.size = at + end - start
        while start < end:
            for index in range(64):
                target[at + index] = source[start + index]
            start, at = start + 64, at + 64

    def add_text(self, text: str, start: int, end: int) -> None:
        self.reserve(4 * (end - start))
        target, at = self.buffer, self.size
        for index in range(start, end):
            at = _encode(ord(text[index]), target, at)
        self.size = at

    def add_codes(self, codes: Ints, start: int, end: int) -> None:
        self.reserve(4 * (end - start))
        target, at = self.buffer, self.size
        for index in range(start, end):
            at = _encode(codes[index], target, at)
        self.size = at

    def add_character(self, code: int) -> None:
        self.reserve(4)
        self.size = _encode(code, self.buffer, self.size)

    def add_number(self, number: int) -> None:
        """Adds a whole number that is not negative."""
        if number >= 10:
            self.add_number(number // 10)
        self.add_character(ord("0") + number % 10)

    def add_probability(self, probability: float) -> None:
        """Adds four decimals, or four digits and an exponent where that would lose most of them."""
        exponent = 0
        if 0 < probability < 0.001:
            while probability < 0.99995:
                probability *= 10
                exponent += 1
        digits = int(probability * 10000 + 0.5) if 0 < probability < 10 else 0
        self.reserve(6)
        target, at = self.buffer, self.size
        for place in range(5, 1, -1):
            target[at + place] = ord("0") + digits % 10
            digits //= 10
        target[at], target[at + 1] = ord("0") + min(digits, 9), ord(".")
        self.size = at + 6
        if exponent:
            self.add_character(ord("e"))
            self.add_character(ord("-"))
            self.add_number(exponent)


class Pieces:
    """Numbered pieces of text that are put together once and written many times."""

    def __init__(self, count: int) -> None:
        self.draft = Output()
        self.starts: Ints = zeros("q", count)
        self.ends: Ints = zeros("q", count)
        self.origin = self.kept = 1  # places count on through `clear`, which so has nothing to erase

    def clear(self) -> None:
        self.origin = self.kept
        self.draft.size = 0

    def keep(self, number: int) -> None:
        """Gives a number to what was added to `draft` since the last piece. That may not be empty."""
        self.starts[number] = self.kept
        self.ends[number] = self.kept = self.origin + self.draft.size

    def write(self, number: int, output: Output) -> bool:
        """Whether there was such a piece."""
        if self.starts[number] < self.origin:
            return False
        output.add_from(self.draft, self.starts[number] - self.origin, self.ends[number] - self.origin)
        return True


def _encode(code: int, target: bytearray, at: int) -> int:
    """Writes a character as UTF-8, and returns the place after it."""
    if code < 0x800:  # no branch parts one byte from two, since many alphabets mix them
        is_double = code >= 0x80
        target[at + 1] = 0x80 | (code & 0x3F)
        target[at] = code ^ (-is_double & (code ^ (0xC0 | (code >> 6))))
        return at + 1 + is_double
    following = 2 if code < 0x10000 else 3
    target[at] = ((0xFF80 >> following) | (code >> 6 * following)) & 0xFF
    for index in range(following):
        target[at + following - index] = 0x80 | ((code >> 6 * index) & 0x3F)
    return at + following + 1
