cimport cython
from libc cimport math

from morphfst.context.cohorts cimport Cohorts
from morphfst.context.matcher cimport Matcher
from taggers.decoding.passage cimport Passage
from taggers.decoding.session cimport Session
from taggers.decoding.trellis cimport Trellis
from taggers.decoding.vocabulary cimport Vocabulary

@cython.final
cdef class Candidates:
    cdef readonly object starts, tags, weights

    cdef void add(self, int tag, double weight) except *
    cdef int end_row(self) except -1

@cython.locals(rows=dict)
cpdef Candidates propose(Session session, list words, const int[::1] tokens, const int[::1] starts, const int[::1] joined, int[::1] sets)

@cython.locals(form=str)
cdef int _read(Passage passage, list words, const int[::1] tokens, const int[::1] joined, int first, int end) except -1

@cython.final
cdef class LatticeDecoder:
    cdef list words
    cdef const int[::1] tokens, joined, sets, offsets, tags
    cdef const float[::1] scores

    @cython.locals(token=int, weight=double, matcher=Matcher)
    cpdef Candidates decode(self, Session session, const int[::1] starts, bint weigh, double least)
    @cython.locals(tag=int)
    cdef int lay_out(self, Session session, int first, int end) except -1
    cdef int apply_rules(self, Session session, Matcher matcher, int first) except -1

@cython.locals(total=double, candidate=int)
cdef int _cohort(Trellis trellis, int token, Vocabulary vocabulary, Cohorts cohorts) except -1
