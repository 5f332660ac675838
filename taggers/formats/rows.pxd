cimport cython

@cython.locals(
    line=cython.longlong, start=Py_ssize_t, end=Py_ssize_t, form_start=Py_ssize_t, form_end=Py_ssize_t,
    tabs=int, words=int, length=int, longest=int, is_word=bint, is_blank=bint, is_first=bint,
    opens_range=bint, in_range=int,
)
cpdef object find_words(str text, offset, str name, long long first_line, int columns=*)

@cython.locals(place=Py_ssize_t)
cdef bint _is_number(str text, Py_ssize_t start, Py_ssize_t end) except -1
