cimport cython

from morphfst.analysis.readings cimport Readings

@cython.final
cdef class Stage:
    cdef object path
    cdef dict steps

@cython.final
cdef class Step:
    cdef double share
    cdef Stage target
    cdef object closed

@cython.final
cdef class Stages:
    cdef object graph
    cdef Readings readings
    cdef dict _stages, _restrictions, _tag_numbers

    cdef Stage first(self, base)
    @cython.locals(step=Step)
    cdef Step step(self, Stage stage, number)
    cdef Step _new_step(self, Stage stage, number)
    @cython.locals(stage=Stage)
    cdef Stage _stage(self, path, bint is_before_stem)
    cdef int _tag_number(self, path) except -2
