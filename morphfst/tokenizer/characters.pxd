cimport cython

@cython.final
cdef class Characters:
    cdef str names
    cdef dict by_sign
    cdef unsigned char[::1] kinds, folds

    @cython.locals(code=int)
    cdef Py_UCS4 kind(self, str text, Py_ssize_t at) noexcept
    cdef int folded(self, str text, Py_ssize_t at) noexcept
    cdef Py_ssize_t word_end(self, str text, Py_ssize_t at) noexcept
    cdef Py_ssize_t skip(self, str text, Py_ssize_t at, Py_UCS4 kind) noexcept
    @cython.locals(character=object)
    cdef void _learn(self, int code) noexcept

@cython.locals(line_ends=Py_ssize_t)
cpdef bint breaks_sentence(str text, Py_ssize_t start, Py_ssize_t end, bint lines) noexcept
