cimport cython

@cython.final
cdef class Slots:
    cdef readonly Py_ssize_t count
    cdef Py_ssize_t reach
    cdef const signed char[::1] offsets
    cdef const int[::1] wanted, barriers

    @cython.locals(place=Py_ssize_t, token=Py_ssize_t, slot=Py_ssize_t)
    cdef void fill(
        self, const int[::1] words, const int[::1] roles, Py_ssize_t start, Py_ssize_t end, int[::1] found
    ) noexcept
    @cython.locals(
        token=Py_ssize_t, step=Py_ssize_t, place=Py_ssize_t, stop=Py_ssize_t, stops=int, word=int, is_stop=int
    )
    cdef void search(
        self, Py_ssize_t slot, const int[::1] words, const int[::1] roles, Py_ssize_t start, Py_ssize_t end,
        int[::1] found,
    ) noexcept
    cpdef void fill_all(self, const int[::1] words, const int[::1] roles, const int[::1] starts, int[::1] found) except *
