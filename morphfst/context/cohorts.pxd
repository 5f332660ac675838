cimport cython

from morphfst.context.kinds cimport Classifier, Kinds
from morphfst.text.letter_set cimport LetterSet

cdef int TARGET, ANCHOR, OWN, RIVAL, ROLES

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
    cdef int[::1] starts, kinds
    cdef float[::1] shares
    cdef unsigned long long[::1] roles

    cpdef void clear(self) noexcept
    cpdef int open(self, str form, bint capital) except -1
    cpdef int add(self, int tag, str lemma, double share) except -1
    @cython.locals(open_to=cython.ulonglong, part=int)
    cpdef int close(self) except -1
    @cython.locals(contexts=cython.ulonglong, reading=int)
    cdef inline unsigned long long gathered(self, int part) noexcept
    cpdef bint has_reading(self, int cohort, int place, int description) noexcept
