cimport cython

ctypedef unsigned long long Hash

cdef double SURE, LIKELY, PLAUSIBLE, POSSIBLE
cdef int SURE_ROLES
cdef Hash HASH_START, HASH_FACTOR, HASH_MASK

@cython.final
cdef class _Trait:
    cdef int kind
    cdef Hash hash
    cdef double mass

@cython.final
cdef class _Summary:
    cdef Hash hash
    cdef int roles
    cdef list traits

@cython.final
cdef class Describer:
    cdef list tags
    cdef object seen
    cdef dict summaries, traits
    cdef long long[::1] keys
    cdef double[::1] role_mass
    cdef int count
    cdef readonly int roles

    cpdef void describe(self, str form, list tags, list probabilities) except *
    @cython.locals(size=Py_ssize_t)
    cdef void _add_letters(self, str word) except *
    @cython.locals(trait=_Trait, class_hash=Hash, role=int, probability=double, best=Py_ssize_t)
    cdef void _add_candidates(self, list tags, list probabilities) except *
    @cython.locals(summary=_Summary)
    cdef _Summary _summary(self, int number)
    cdef void _add(self, int kind, Hash value) noexcept

cpdef long long key(int kind, Hash value) noexcept
@cython.locals(value=Hash, code=int)
cpdef Hash text_hash(str text, Py_ssize_t start, Py_ssize_t end) noexcept
cdef int _certainty(double mass, int kind) noexcept
@cython.locals(shape=int, letter=Py_UCS4)
cdef int _shape(str form) noexcept
