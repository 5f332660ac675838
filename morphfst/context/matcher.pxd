cimport cython

from morphfst.context.cohorts cimport Cohorts
from morphfst.context.rules cimport Choice, Comparison, Effect, Sides, Step

cdef int REACH, NO_READING, ONCE, REPEATED, JOINT
cdef double LEAST_STRENGTH

@cython.final
cdef class Matcher:
    cdef list effects
    cdef readonly Cohorts cohorts
    cdef public list firings
    cdef public int muted
    cdef int size, used
    cdef int[::1] words, joined, starts
    cdef double[::1] gains, strengths, reached
    cdef unsigned char[::1] present

    cpdef void begin(self) noexcept
    cpdef int add(self, int cohort, bint joined) except -1
    @cython.locals(effect=Effect, token=int)
    cpdef int apply(self) except -1
    cpdef bint is_changed(self, int token) noexcept
    cpdef double gain(self, int token, int place) noexcept
    @cython.locals(some=cython.uchar[::1], present=cython.uchar[::1])
    cdef void survey(self) noexcept
    cdef inline bint is_present(self, int description) noexcept
    @cython.locals(sides=Sides)
    cdef bint may_hold(self, Effect effect) noexcept
    cdef bint are_present(self, Step step) noexcept
    @cython.locals(differ=bint, step=Step, own=double)
    cdef void try_effect(self, Effect effect, int token) except *
    cdef int fire(self, Effect effect, int token, int count) except -1
    cdef double strength(self, Effect effect, int token, int reading, double own) noexcept
    cdef double best_context(self, Sides sides, int token, int reading) noexcept
    @cython.locals(far=int)
    cdef double walk(self, Step step, int token, int direction, int reading) noexcept
    @cython.locals(distance=int, later=int)
    cdef int take(self, Step step, int token, int direction, int reading, int far) noexcept
    @cython.locals(is_inside=bint)
    cdef bint advance(self, Step step, int place, int reading, int distance) noexcept
    @cython.locals(share=double)
    cdef double share(self, Step step, int word, int reading) noexcept
    @cython.locals(comparison=Comparison)
    cdef bint agree(self, Choice choice, int other, int reading) noexcept
