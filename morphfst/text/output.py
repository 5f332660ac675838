# cython: infer_types=True, annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
"""A growing buffer of UTF-8, in which kernels assemble their output without making strings."""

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

    def repeat(self, start: int, end: int) -> None:
        """Adds once more the bytes that stand between two earlier values of `size`."""
        self.add_from(self, start, end)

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


def _encode(code: int, target: bytearray, at: int) -> int:
    """Writes a character as UTF-8, and returns the place after it."""
    if code < 0x80:
        target[at] = code
        return at + 1
    if code < 0x800:
        target[at], target[at + 1] = 0xC0 | (code >> 6), 0x80 | (code & 0x3F)
        return at + 2
    following = 2 if code < 0x10000 else 3
    target[at] = ((0xFF80 >> following) | (code >> 6 * following)) & 0xFF
    for index in range(following):
        target[at + following - index] = 0x80 | ((code >> 6 * index) & 0x3F)
    return at + following + 1
