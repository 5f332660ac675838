cimport cython

ctypedef Py_ssize_t Index

cdef Index FIRST_MARK, CUT, EVERYTHING
cdef str NO_EDIT

@cython.locals(text=str, form=str, lemma=str, letters=str, marks=str, morphemes=str, reads=str, writes=str,
               tab=Index, cut=Index)
cpdef tuple read_and_edit(list texts, bint generates)
@cython.locals(highest=Index)
cdef bint _has_marks(str form) except -1
@cython.locals(letters=str, marks=str, morphemes=str)
cdef tuple _without_marks(str form)
@cython.locals(length=Index)
cdef Index _shared_length(str first, str second) except -1
