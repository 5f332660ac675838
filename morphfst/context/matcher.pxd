cimport cython

from morphfst.context.agreement cimport Agreements
from morphfst.context.cohorts cimport Cohorts
from morphfst.context.kinds cimport Bits, Kinds
from morphfst.context.rules cimport Effect, Sides, Step
from morphfst.context.screen cimport Screen

cdef int REACH, WINDOW_BITS, ONCE, REPEATED, JOINT, BIT_PRIME
cdef Bits ONE
cdef double LEAST_STRENGTH

@cython.final
cdef class Matcher:
    cdef list effects
    cdef readonly Cohorts cohorts
    cdef public list firings
    cdef public int muted
    cdef int size, used, touched
    cdef int[::1] owners, words, joined, starts, matched
    cdef double[::1] gains, strengths, reached, answers
    cdef long long passed
    cdef Bits[::1] wanted
    cdef long long[::1] asked
    cdef Kinds table
    cdef Screen screen
    cdef Agreements agreements

    cdef void own(self, int bit, int effect) noexcept
    cpdef void begin(self) noexcept
    cpdef int add(self, int cohort, bint joined) except -1
    @cython.locals(contexts=Bits, rest=Bits, token=int, part=int, tried=int, owner=int)
    cpdef int apply(self) except -1
    @cython.locals(touched=int)
    cdef void fetch(self) noexcept
    cpdef bint is_changed(self, int token) noexcept
    cpdef double gain(self, int token, int place) noexcept
    @cython.locals(differ=bint, step=Step, own=double, strength=double)
    cdef void try_effect(self, Effect effect, int token) except *
    @cython.locals(matched=int, alike=int)
    cdef int match_each(self, Effect effect, int token, double own) except -1
    cdef int fire(self, Effect effect, int token, int count) except -1
    cdef double strength(self, Effect effect, int token, int reading, double own) noexcept
    cdef double best_context(self, Sides sides, int token, int reading) noexcept
    @cython.locals(far=int, strength=double)
    cdef double walk(self, Step step, int token, int direction, int reading) noexcept
    @cython.locals(distance=int, later=int)
    cdef int take(self, Step step, int token, int direction, int reading, int far) noexcept
    @cython.locals(is_inside=bint)
    cdef bint advance(self, Step step, int place, int reading, int distance) noexcept
    @cython.locals(share=double, word=int, other=int)
    cdef double share(self, Step step, int token, int reading) noexcept
    @cython.locals(share=double, word=int, other=int, slot=int)
    cdef inline double plain_share(self, int description, int token) noexcept
    cdef inline bint fits(self, int reading, int description) noexcept
    cdef inline int count(self, int word) noexcept
