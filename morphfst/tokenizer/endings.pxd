cimport cython

from morphfst.numbering cimport Numbering
from morphfst.tokenizer.characters cimport Characters

cdef int ROOT

@cython.final
cdef class Endings:
    cdef Characters characters
    cdef Numbering arcs
    cdef unsigned char[::1] is_form, is_ending

    @cython.locals(node=int, at=Py_ssize_t)
    cdef bint may_match(self, str text, Py_ssize_t start, Py_ssize_t end) noexcept
    @cython.locals(node=int, at=Py_ssize_t)
    cdef int _add(self, str letters) except? -1
    cdef long long _arc(self, long long node, str text, Py_ssize_t at) noexcept
