cimport cython

from morphfst.tokenizer.characters cimport Characters

cdef Py_ssize_t ADDRESS_REACH

@cython.final
cdef class Signs:
    cdef Characters characters
    cdef bint keeps_runs
    cdef object match_special
    cdef str special_with_marks

    @cython.locals(sign=Py_UCS4, following=Py_UCS4)
    cdef Py_ssize_t end(self, str text, Py_ssize_t start, Py_ssize_t sentence_start) except -1
    cdef Py_ssize_t special_end(self, str text, Py_ssize_t start) except -1
    @cython.locals(at=Py_ssize_t)
    cdef bint _has_marks(self, str text, Py_ssize_t start) noexcept
    @cython.locals(sign=Py_UCS4, end=Py_ssize_t)
    cdef Py_ssize_t _run_end(self, str text, Py_ssize_t start, Py_ssize_t sentence_start) except -1
    @cython.locals(end=Py_ssize_t)
    cdef Py_ssize_t _emoji_end(self, str text, Py_ssize_t start) noexcept

cdef bint _is_smile(str text, Py_ssize_t at, Py_ssize_t sentence_start) except -1
cdef bint _is_flag_half(str text, Py_ssize_t at) noexcept
