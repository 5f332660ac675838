cimport cython

from morphfst.analysis.weights cimport Key, mix

cdef int MAX_WORD_LENGTH, MAX_PATH, LENGTH_BITS, LETTER_BITS

@cython.final
cdef class Hits:
    cdef int capacity, letter_count, steps, length, offset
    cdef readonly int count
    cdef str written
    cdef int[::1] word, needs, path, letters, readings, starts, ends, stem_ends, ranking
    cdef Key[::1] lemma_keys
    cdef double[::1] weights, spare

    cpdef void clear(self) noexcept
    @cython.locals(code=int, left=int)
    cpdef void read(self, str written, str lowered) except *
    @cython.locals(key=Key)
    cdef Key word_key(self) noexcept
    @cython.locals(key=Key)
    cdef void add(self, int reading, double weight, int lemma_length, int stem_end) noexcept
    cdef void add_lemma(self, int reading, double weight, str lemma) except *
    cpdef void drop_repeats(self, int first) noexcept
    cdef void drop_weightless(self, int first) noexcept
    cdef double total(self, int first) noexcept
    cdef void rank(self) noexcept
    cpdef list found(self)
    cdef str output(self, int hit)
