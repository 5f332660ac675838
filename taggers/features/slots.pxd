cimport cython

@cython.final
cdef class Slots:
    cdef readonly Py_ssize_t count
    cdef Py_ssize_t reach
    cdef const signed char[::1] offsets
    cdef const int[::1] wanted, barriers

    @cython.locals(token=Py_ssize_t, step=Py_ssize_t, stop=Py_ssize_t, stops=int)
    cdef void search(self, const int[::1] roles, Py_ssize_t size, int[::1] found, Py_ssize_t at) noexcept
    @cython.locals(place=Py_ssize_t, low=Py_ssize_t, high=Py_ssize_t, is_filled=int)
    cdef void fill(
        self, const int[::1] words, const int[::1] roles, Py_ssize_t size, Py_ssize_t token, int[::1] found,
        Py_ssize_t at,
    ) noexcept
    @cython.locals(token=Py_ssize_t, start=Py_ssize_t, own_words="int[::1]", own_roles="int[::1]")
    cpdef void fill_all(self, const int[::1] words, const int[::1] roles, const int[::1] starts, int[::1] found) except *
