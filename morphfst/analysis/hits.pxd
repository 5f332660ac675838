cimport cython

from morphfst.analysis.weights cimport Key, mix

cdef int MAX_WORD_LENGTH, MAX_PATH, LENGTH_BITS, LETTER_BITS, KEY_COUNT

@cython.final
cdef class Hits:
    cdef int capacity, letter_count, length, offset, saved_size
    cdef Py_ssize_t steps
    cdef Key saved_key
    cdef readonly int count
    cdef str written
    cdef int[::1] word, needs, arc_keys, path, letters, readings, starts, ends, stem_ends, ranking, slots, table
    cdef Key[::1] lemma_keys, keys
    cdef double[::1] weights, spare

    cpdef void clear(self) noexcept
    @cython.locals(code=cython.uint, left=int)
    cpdef void read(self, str written, str lowered) except *
    @cython.locals(key=Key)
    cdef Key word_key(self) noexcept
    cdef void add(self, int reading, double weight, int lemma_length, int stem_end) noexcept
    @cython.locals(key=Key, start=Py_ssize_t)
    cdef bint _save_path(self, int size) noexcept
    @cython.locals(slot=Py_ssize_t, mask=Py_ssize_t)
    cdef int first_with(self, Key key, int first, int hit) noexcept
    cdef void add_lemma(self, int reading, double weight, str lemma) except *
    cpdef void drop_repeats(self, int first) noexcept
    @cython.locals(kept=int)
    cdef void drop_weightless(self, int first) noexcept
    cdef double total(self, int first) noexcept
    @cython.locals(place=int)
    cdef void rank(self) noexcept
    cpdef list found(self)
    cdef str output(self, int hit)
