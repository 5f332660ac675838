cimport cython

from morphfst.analysis.cascade cimport Cascade
from morphfst.analysis.transducer cimport Index, Transducer, signature

cdef Index MAX_WORD_LENGTH, MAX_DEPTH, MAX_STEPS

@cython.final
cdef class Restorer:
    cdef Cascade cascade
    cdef str letters
    cdef dict found
    cdef list choices
    cdef int[::1] word
    cdef Index steps

    cpdef list known_spellings(self, str word, Index start)
    cpdef list likely_spellings(self, str word, Index start)
    @cython.locals(marked=dict)
    cdef void _prepare(self, str word, Index start) except *
    @cython.locals(letters=str, letter=Py_UCS4)
    cdef void _choose(self, Transducer transducer, Index state, Index position, Index depth) except *
    @cython.locals(target=Index)
    cdef void _walk(self, Transducer transducer, Index state, Index position, Index depth) except *
