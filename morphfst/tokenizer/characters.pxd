cimport cython

cdef int MOST_SIGNS, SMALL

@cython.final
cdef class Characters:
    cdef object key
    cdef str names
    cdef dict by_sign
    cdef unsigned char[::1] kinds, folds

    @cython.locals(code=int)
    cdef Py_UCS4 kind(self, str text, Py_ssize_t at) noexcept
    cdef int folded(self, str text, Py_ssize_t at) noexcept
    cdef Py_ssize_t word_end(self, str text, Py_ssize_t at) noexcept
    cdef Py_ssize_t skip(self, str text, Py_ssize_t at, Py_UCS4 kind) noexcept
    cdef Py_ssize_t skip_openers(self, str text, Py_ssize_t at) noexcept
    cdef Py_ssize_t skip_closers(self, str text, Py_ssize_t at) noexcept
    cdef bint is_capital(self, str text, Py_ssize_t at) noexcept
    @cython.locals(character=object)
    cdef void _learn(self, int code) noexcept

@cython.locals(count=Py_ssize_t)
cpdef Py_ssize_t line_ends(str text, Py_ssize_t start, Py_ssize_t end) noexcept
cpdef bint breaks_sentence(str text, Py_ssize_t start, Py_ssize_t end, bint lines) noexcept
