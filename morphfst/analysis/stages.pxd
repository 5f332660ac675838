cimport cython

from morphfst.analysis.readings cimport Readings
from morphfst.numbering cimport Numbering

@cython.final
cdef class Stage:
    cdef long long number
    cdef object path

@cython.final
cdef class Step:
    cdef double share
    cdef Stage target
    cdef object closed

@cython.final
cdef class Stages:
    cdef object graph
    cdef Readings readings
    cdef list _steps
    cdef Numbering _step_places
    cdef dict _stages, _restrictions, _tag_numbers

    cdef Stage first(self, base)
    @cython.locals(key=cython.longlong)
    cdef Step step(self, Stage stage, int number)
    cdef Step _new_step(self, Stage stage, number)
    @cython.locals(stage=Stage)
    cdef Stage _stage(self, path, bint is_before_stem)
    cdef int _tag_number(self, path) except -2
