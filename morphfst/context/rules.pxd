cimport cython

@cython.final
cdef class Comparison:
    cdef int feature, own
    cdef bint negated
    cdef Comparison following

@cython.final
cdef class Choice:
    cdef int description
    cdef Comparison comparison
    cdef Choice following

@cython.final
cdef class Step:
    cdef int description, repeat
    cdef bint negated, possible
    cdef Choice choice
    cdef readonly Step following

@cython.final
cdef class Sides:
    cdef readonly Step left, right
    cdef public int bit
    cdef readonly Sides following

@cython.final
cdef class Effect:
    cdef readonly int rule, target
    cdef readonly double gain
    cdef public Step word
    cdef public Sides contexts, unless
    cdef public int agrees
