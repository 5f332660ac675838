# cython: infer_types=True, annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False
"""A growing buffer of UTF-8, in which kernels assemble their output without making strings."""

from typing import IO

from morphfst.arrays import Ints


class Output:
    def __init__(self) -> None:
        self.buffer = bytearray(1 << 12)
        self.capacity = len(self.buffer)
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
        self.buffer.extend(bytes(self.size + count))
        self.capacity = len(self.buffer)

    def add_bytes(self, data: bytes) -> None:
        count = len(data)
        self.reserve(count)
        source, target, at = data, self.buffer, self.size
        for index in range(count):
            target[at + index] = source[index]
        self.size = at + count

    def add_from(self, other: "Output", start: int, end: int) -> None:
        self.reserve(end - start)
        source, target, at = other.buffer, self.buffer, self.size
        for index in range(end - start):
            target[at + index] = source[start + index]
        self.size = at + end - start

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
        self.reserve(20)
        self.size = _write_number(number, self.buffer, self.size)

    def add_probability(self, probability: float) -> None:
        self.reserve(20)
        self.size = write_probability(probability, self.buffer, self.size)


def write_probability(probability: float, target: bytearray, at: int) -> int:
    """Writes four decimals, and an exponent where that would lose most digits. Returns the place after."""
    exponent = 0
    if 0 < probability < 0.001:
        while probability < 0.99995:
            probability *= 10
            exponent += 1
    digits = int(probability * 10000 + 0.5) if 0 < probability < 10 else 0
    high, low = digits // 100 % 100, digits % 100
    target[at], target[at + 1] = ord("0") + min(digits // 10000, 9), ord(".")
    target[at + 2], target[at + 3] = ord("0") + high // 10, ord("0") + high % 10
    target[at + 4], target[at + 5] = ord("0") + low // 10, ord("0") + low % 10
    if exponent == 0:
        return at + 6
    target[at + 6], target[at + 7] = ord("e"), ord("-")
    return _write_number(exponent, target, at + 8)


def _write_number(number: int, target: bytearray, at: int) -> int:
    if number >= 10:
        at = _write_number(number // 10, target, at)
    target[at] = ord("0") + number % 10
    return at + 1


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
