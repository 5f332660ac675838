cimport cython

from taggers.decoding.parts cimport Part
from taggers.decoding.texts cimport Texts

@cython.final
cdef class Lemmas(Part):
    cdef Texts seen, seen_lemmas
    cdef dict rules
    cdef list edits

    @cython.locals(word=str)
    cpdef str lemma(self, str form, tag, str proposed, lower=*)
    cpdef str seen_lemma(self, str form, tag, lower)
    @cython.locals(key=str, general=int)
    cdef str _seen(self, str word, tag, lower)
