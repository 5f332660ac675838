cimport cython

from morphfst.context.kinds cimport Bits, Classifier, Kinds, add_bits
from morphfst.numbering cimport Numbering
from morphfst.text.letter_set cimport LetterSet

cdef int TARGET, OWN, RIVAL
cdef Bits SCATTER, ALL_BITS
cdef double NEGLIGIBLE

@cython.final
cdef class Cohorts:
    cdef readonly Kinds table
    cdef object key, lower
    cdef Classifier forms, lemmas
    cdef int end, row, form_class, lemma_class
    cdef readonly int size, width
    cdef bint capital
    cdef str lemma
    cdef LetterSet small_letters
    cdef int[::1] starts, kinds, rows
    cdef Numbering hashes
    cdef float[::1] shares
    cdef Bits[::1] roles, main_roles, rare_roles

    cpdef int clear(self) except -1
    cpdef int open(self, str form, bint capital) except -1
    cpdef int add(self, int tag, str lemma, double share) except -1
    @cython.locals(open_to=Bits, part=int)
    cpdef int close(self) except -1
    @cython.locals(key=Bits, row=int)
    cdef int find_row(self) except -1
    @cython.locals(rare=double, reading=int, row=Py_ssize_t)
    cdef void gather(self) noexcept
    cpdef bint has_reading(self, int cohort, int place, int description) noexcept
