cimport cython

from morphfst.analysis.transducer cimport signature

ctypedef long long Number

cdef Number AT_END, LONGEST, LENGTHS

@cython.locals(has_changed=bint, is_forward=bint, bits=Number, arc=Py_ssize_t)
cpdef void spread_signatures(const Number[::1] sources, const Number[::1] letters, const Number[::1] targets,
                             Number[::1] signatures) noexcept
