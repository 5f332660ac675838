cimport cython
from libc cimport math

from morphfst.numbering cimport Numbering
from taggers.decoding.parts cimport Transitions
from taggers.decoding.trellis cimport Trellis

cdef int EDGE, MAX_LIVE_NODES, PAIR_SLOTS
cdef long long ROW_STEP
cdef double NEVER, LIKELY_GAIN

@cython.final
cdef class PairCache:
    cdef Transitions transitions
    cdef Numbering numbers
    cdef long long[::1] keys
    cdef int[::1] histories
    cdef float[::1] scores

    cdef int number(self, long long state) except -1
    @cython.locals(key=cython.longlong, slot=int)
    cdef int find(self, long long first, long long second) noexcept
    cdef int history(self, int slot) noexcept
    cdef float score(self, int slot) noexcept

@cython.final
cdef class Decoder:
    cdef Transitions transitions
    cdef PairCache pairs
    cdef double beam, best
    cdef bint keeps_edges
    cdef int nodes, edges, live_count
    cdef int[::1] live, candidates, states, histories, previous, sources, targets
    cdef double[::1] scores, totals, posteriors, steps

    cpdef double choose(self, Trellis trellis) except? 0
    cpdef double weigh(self, Trellis trellis) except? 0
    @cython.locals(place=cython.longlong)
    cpdef void count_pairs(self, Trellis trellis, double[::1] counts, int width) except *
    cdef long long state(self, int node) noexcept
    cdef double edge_posterior(self, int edge) noexcept
    @cython.locals(node=int, token=int)
    cdef double search(self, Trellis trellis) except? 0
    cdef int extend(self, Trellis trellis, int start, int end) except -1
    @cython.locals(pair=double, step=double, score=double, history=int, node=int, last_candidate=int)
    cdef int arrive(self, int candidate, long long state, double own_score) except -1
    cdef void prune(self, int first_node) noexcept
    cdef int add_node(self, int candidate, int state, int history, int previous, double score) except -1
    cdef int add_edge(self, int source, int target, double step) except -1

cdef double _log_sum(double first, double second) noexcept
