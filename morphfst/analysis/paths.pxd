cimport cython

from morphfst.analysis.readings cimport Detail, Readings
from morphfst.analysis.stages cimport Stage, Stages, Step
from morphfst.analysis.weights cimport Key, mix

cdef int END
cdef double LEAST_SHARE

@cython.final
cdef class PathReader:
    cdef str name
    cdef Readings readings
    cdef Stages stages
    cdef readonly object graph
    cdef readonly dict bases, changing
    cdef dict _firsts, _layouts
    cdef list _marks
    cdef object _found
    cdef int[::1] _outlines

    cpdef int new_reading(self, int root, tuple morphemes) except -2
    @cython.locals(stage=Stage, step=Step, share=double, outline=Key, words=list, layout=tuple, number=int)
    cdef int _new_reading(self, int root, tuple morphemes) except -2
