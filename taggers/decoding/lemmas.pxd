cimport cython

from taggers.decoding.parts cimport Part

@cython.final
cdef class Lemmas(Part):
    cdef dict seen, rules
    cdef list edits

    @cython.locals(word=str, key=str)
    cpdef str lemma(self, str form, tag, str proposed)
