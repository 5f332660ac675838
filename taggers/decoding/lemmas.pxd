cimport cython

from taggers.decoding.parts cimport Part
from taggers.decoding.texts cimport Texts

@cython.final
cdef class Lemmas(Part):
    cdef Texts seen, seen_lemmas
    cdef dict rules
    cdef list edits

    cpdef str lemma(self, str form, tag, str proposed, lower=*)
    @cython.locals(word=str, key=str)
    cpdef str seen_lemma(self, str form, tag, lower)
