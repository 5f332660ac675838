cimport cython
from libc cimport math

from taggers.decoding.parts cimport Transitions
from taggers.decoding.trellis cimport Trellis

cdef int EDGE, MAX_LIVE_NODES, PAIR_SLOTS
cdef long long SCATTER, ALL_BITS
cdef double NEVER, LIKELY_GAIN

@cython.final
cdef class PairCache:
    cdef Transitions transitions
    cdef long long[::1] keys
    cdef int[::1] histories
    cdef float[::1] scores

    @cython.locals(key=cython.longlong, slot=int)
    cdef int find(self, long long previous, long long state) noexcept
    cdef int history(self, int slot) noexcept
    cdef float score(self, int slot) noexcept

@cython.final
cdef class Decoder:
    cdef Transitions transitions
    cdef PairCache pairs
    cdef double beam, best
    cdef bint keeps_edges
    cdef int nodes, edges, live_count
    cdef int[::1] live, candidates, histories, previous, sources, targets
    cdef long long[::1] states
    cdef double[::1] scores, totals, posteriors, steps

    cpdef double choose(self, Trellis trellis) except? 0
    cpdef double weigh(self, Trellis trellis) except? 0
    @cython.locals(place=cython.longlong)
    cpdef void count_pairs(self, Trellis trellis, double[::1] counts, int width) except *
    cdef double edge_posterior(self, int edge) noexcept
    @cython.locals(node=int, token=int)
    cdef double search(self, Trellis trellis) except? 0
    cdef void extend(self, Trellis trellis, int start, int end) except *
    @cython.locals(pair=double, step=double, score=double, history=int, node=int, last_candidate=int)
    cdef void arrive(self, int candidate, long long state, double own_score) except *
    cdef void prune(self, int first_node) noexcept
    cdef void add_node(self, int candidate, long long state, int history, int previous, double score) except *
    cdef void add_edge(self, int source, int target, double step) except *

cdef long long _mixed(long long number) noexcept
cdef double _log_sum(double first, double second) noexcept
