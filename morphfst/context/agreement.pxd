cimport cython

from morphfst.context.cohorts cimport Cohorts
from morphfst.context.kinds cimport Bits, Kinds
from morphfst.context.rules cimport Choice, Comparison, Step

cdef Bits ONE, ALL_BITS

@cython.final
cdef class Agreements:
    cdef Cohorts cohorts
    cdef Kinds table
    cdef int first, count, asked
    cdef long long[::1] questions
    cdef double[::1] answers

    cdef int open(self, int cohort) except -1
    @cython.locals(key=cython.longlong, question=int)
    cdef double share(self, Step step, long long neighbour, int place) noexcept
    @cython.locals(differences=int, row=int)
    cdef int first_alike(self, int place, const int[::1] places, int count) noexcept
    @cython.locals(start=int, size=int, place=int, other=int)
    cdef void answer(self, Choice choice, int neighbour, int row) noexcept
    @cython.locals(agreeing=Bits, passing=Bits, comparison=Comparison)
    cdef Bits agreeing(self, Choice choice, int kind, int first, int size) noexcept
    @cython.locals(clashing=Bits, place=int)
    cdef Bits clashing(self, Comparison comparison, int kind, int first, int size) noexcept
