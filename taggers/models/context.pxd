cimport cython

from taggers.decoding.parts cimport Scorer
from taggers.decoding.trellis cimport Trellis
from morphfst.numbering cimport Numbering
from taggers.features.properties cimport Describer
from taggers.features.slots cimport Slots

cdef long long SCATTER, LOW_BITS
cdef float SURE_LEAD
cdef int HEADER

@cython.final
cdef class Weights:
    cdef Slots slots
    cdef Numbering index
    cdef Py_ssize_t width
    cdef float unit
    cdef const unsigned int[::1] masks
    cdef const signed char[::1] vectors, trait_vectors
    cdef long long[::1] first
    cdef dict traits
    cdef object seen

cdef class WsabieScorer(Scorer):
    cdef Weights model
    cdef Describer describer
    cdef list tags
    cdef Py_ssize_t width, slot_count, word_count, cache_mask, stride, touched
    cdef short[::1] tag_vectors, cache, token_vector
    cdef signed char[::1] tag_ready
    cdef int[::1] first, properties, roles, open_tokens, token_roles, fillers
    cdef long long[::1] signatures, cached, keys, rows

    @cython.locals(end=Py_ssize_t)
    cpdef void add_word(self, str form, list tags, list probabilities) except *
    @cython.locals(unit=float, at=Py_ssize_t)
    cpdef void score(self, Trellis trellis, float weight) except *
    @cython.locals(count=Py_ssize_t, token=Py_ssize_t)
    cdef Py_ssize_t _fill_slots(self, Trellis trellis, float lead) except -1
    @cython.locals(touched=Py_ssize_t, row=Py_ssize_t)
    cdef void _fetch(self, Py_ssize_t count) noexcept
    @cython.locals(key=cython.longlong, row=Py_ssize_t)
    cdef void _embed_token(self, Py_ssize_t token) noexcept
    @cython.locals(at=Py_ssize_t, start=Py_ssize_t, slot=Py_ssize_t)
    cdef void _sign(self, Py_ssize_t word) noexcept
    @cython.locals(count=Py_ssize_t, touched=Py_ssize_t, at=Py_ssize_t)
    cdef void _embed_word(self, Py_ssize_t word, int slot, Py_ssize_t start) noexcept
    @cython.locals(row=Py_ssize_t)
    cdef void _embed_tag(self, Py_ssize_t tag) except *

@cython.locals(code=cython.longlong)
cdef long long _scattered(long long number) noexcept
@cython.locals(best=float, second=float, at=int)
cdef bint _is_open(Trellis trellis, Py_ssize_t token, float lead) noexcept
cdef int _bit_count(unsigned int bits) noexcept
cdef void _clear(short[::1] target, Py_ssize_t at, Py_ssize_t count) noexcept
cdef void _add_row(
    short[::1] target, Py_ssize_t at, const signed char[::1] source, Py_ssize_t start, Py_ssize_t count
) noexcept
cdef void _add_sum(short[::1] target, const short[::1] source, Py_ssize_t start, Py_ssize_t count) noexcept
@cython.locals(total=int)
cdef int _dot(const short[::1] vector, const short[::1] rows, Py_ssize_t start, Py_ssize_t count) noexcept
