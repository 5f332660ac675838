cimport cython

from morphfst.analysis.weights cimport Key, letters_key
from morphfst.numbering cimport Numbering

cdef Py_ssize_t MAX_WORD_LENGTH
cdef int CUT, FIRST_MARK
cdef Key KEY_BITS

cpdef Py_ssize_t bound_index(Py_ssize_t place, Py_ssize_t count) noexcept

@cython.final
cdef class Hits:
    cdef readonly Py_ssize_t count, lemma_count
    cdef Py_ssize_t capacity, length, offset, steps, stop_count, ending_start
    cdef int least_casing, most_casing
    cdef bint is_part, is_compound, is_cut_short
    cdef str token, written
    cdef int[::1] word, readings, lemmas, letters, bounds, stem_ends
    cdef int[::1] stop_arcs, stop_positions, path_edits, path_positions
    cdef int[::1] marks, mark_positions, mark_bounds, entries, places
    cdef Key[::1] lemma_keys, path_keys
    cdef Numbering distinct
    cdef double[::1] weights, spare

    cpdef void clear(self) noexcept
    @cython.locals(length=Py_ssize_t)
    cpdef void read(self, str written, str lowered) noexcept
    cdef Key word_key(self) noexcept
    cdef int end_lemma(self, Py_ssize_t end, int stem_end) noexcept
    cdef void add(self, int reading, double weight, str text) except *
    cpdef void drop_repeats(self, Py_ssize_t first) noexcept
    cdef void merge(self, const int[::1] classes) noexcept
    cdef void drop_weightless(self, Py_ssize_t first) noexcept
    cdef double total(self, Py_ssize_t first) noexcept
    cpdef list found(self)
    cdef str text(self, Py_ssize_t lemma)
    cdef str letters_read(self)
    cdef void add_cut(self, int reading, double weight, str lemma, str entry, list cuts, int stem_end) except *
    cdef int _add_lemma(self, str text) except -2
    cdef void _add_boundary(self, int lemma, int position) noexcept
    cpdef tuple morphemes(self, int lemma)
    cdef list cuts(self, int lemma)
    @cython.locals(count=Py_ssize_t, index=Py_ssize_t)
    cdef Py_ssize_t _sort_bounds(self, int lemma) noexcept
    @cython.locals(size=Py_ssize_t)
    cdef void rebuild_lemma(self, Py_ssize_t hit, tuple recipe) except *
    cdef void _replace_lemma(self, Py_ssize_t hit, int lemma) noexcept
    cdef inline Py_ssize_t _copy(self, const int[::1] source, Py_ssize_t start, Py_ssize_t end, Py_ssize_t size) noexcept
    cdef Py_ssize_t _write(self, str text, Py_ssize_t size) except -1
    cdef void change_lemma(self, Py_ssize_t hit, str text) except *
    cdef inline void _append(self, int reading, int lemma, double weight) noexcept
    cdef inline void _keep(self, Py_ssize_t hit) noexcept
    cdef inline int _number(self, Py_ssize_t hit, int label) noexcept
