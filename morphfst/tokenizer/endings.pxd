cimport cython

from morphfst.tokenizer.characters cimport Characters

@cython.final
cdef class Endings:
    cdef Characters characters
    cdef unsigned char[::1] on_path, is_form, is_ending

    @cython.locals(slot=int, at=Py_ssize_t)
    cdef bint may_match(self, str text, Py_ssize_t start, Py_ssize_t end) noexcept
    @cython.locals(slot=int, at=Py_ssize_t)
    cdef void _add(self, str letters, bint has_host) noexcept

cdef int _next_slot(int slot, int letter) noexcept
