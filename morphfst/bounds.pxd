cimport cython

@cython.locals(outside=int)
cpdef check_range(const int[::1] values, int low, int high)

@cython.locals(falls=int)
cpdef check_offsets(const int[::1] offsets, Py_ssize_t rows, Py_ssize_t items)
