cimport cython
from libc cimport math

from taggers.decoding.session cimport Session

@cython.final
cdef class Candidates:
    cdef readonly object starts, tags, weights

    cdef void add(self, int tag, double weight) except *
    cdef int end_row(self) except -1

@cython.locals(rows=list, form=str)
cpdef Candidates propose(Session session, list words, const int[::1] tokens, const int[::1] starts, int[::1] sets)

@cython.final
cdef class LatticeDecoder:
    cdef list words
    cdef const int[::1] tokens, sets, offsets, tags
    cdef const float[::1] scores

    @cython.locals(token=int, weight=double)
    cpdef Candidates decode(self, Session session, const int[::1] starts, bint weigh, double least)
    @cython.locals(form=str, tag=int)
    cdef void add(self, Session session, int token) except *
