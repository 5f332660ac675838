cimport cython

from morphfst.analysis.cascade cimport Cascade
from morphfst.analysis.hits cimport Hits

cdef int MAX_WORD_LENGTH, LOWER, CAPITAL, UPPER, SMALL_LETTER, CAPITAL_LETTER, HYPHEN, OTHER, SHORTEST_TAIL

@cython.final
cdef class Finder:
    cdef readonly Cascade cascade
    cdef readonly object spelling, shapes
    cdef unsigned char[::1] sorts

    @cython.locals(cleaned=str, folded=str, is_native=bint)
    cpdef void find(self, Hits hits, str word, bint inside_sentence) except *
    @cython.locals(length=Py_ssize_t, code=int)
    cdef bint find_plain_line(self, Hits hits, str text, Py_ssize_t start) except -1
    cdef bint _find_as_spelled(self, Hits hits, str word) except -1
    @cython.locals(start=int, follows_hyphen=bint)
    cdef void _find_last_part(self, Hits hits, int casing, bint inside_sentence) except *
    @cython.locals(reading=int)
    cdef void _add_shapes(self, Hits hits, list matches) except *
    @cython.locals(content=int)
    cdef int _content(self, str word) except -1
    cdef inline int _sort(self, int code) noexcept

cdef int _casing(str word, str lowered) except -1
