cimport cython
from libc cimport math

from morphfst.numbering cimport Numbering

cdef int SEEN, ANALYZED, GUESSED, FAR

@cython.final
cdef class Tally:
    cdef object tagset
    cdef double least_share
    cdef bint keeps_reserve
    cdef readonly int size, end
    cdef readonly int[::1] tags
    cdef readonly double[::1] weights
    cdef double[::1] portions, strongest
    cdef int[::1] sources, firm, places, cores, distances
    cdef readonly list lemmas
    cdef list rivals
    cdef dict core_numbers
    cdef Numbering pairs

    cpdef int clear(self) except -1
    cpdef int add_seen(self, int tag, double count) except -1
    cdef void limit(self, double most) noexcept
    cpdef int add_analysis(self, int tag, double weight, str lemma, bint firm) except -1
    @cython.locals(place=int)
    cpdef int add_guess(self, int tag, double weight) except -1
    @cython.locals(nearest=int)
    cpdef int reconcile(self, int seen) except -1
    cdef int rewrite(self, int place, int tag) except -1
    cdef void merge(self, int place, int other) noexcept
    @cython.locals(total=double)
    cdef bint share_out(self, int place, int nearest) except -1
    @cython.locals(nearest=int, may_refine=bint)
    cdef int nearest(self, int tag, int sources) except -2
    @cython.locals(key=cython.longlong)
    cdef int distance(self, int tag, int other) except -1
    cdef int core(self, int tag) except 0
    cdef int place_of(self, int tag) except -1
    cdef int write(self, int place, int tag, double weight, str lemma, bint firm) except -1
    @cython.locals(place=int)
    cdef int prefer_lemma(self, int rival) except -1
    @cython.locals(best=int, place=int, total=double, count=int)
    cpdef int rank(self, double sharpness, int most) except -1
    @cython.locals(place=int, weight=double)
    cdef list firm_rivals(self)
    @cython.locals(first=int, place=int)
    cdef int add_rival(self, int tag, str lemma, double odds) except -1
    cdef int swap(self, int place, int other) except -1
