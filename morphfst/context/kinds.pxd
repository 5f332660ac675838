cimport cython

from morphfst.context.rules cimport Effect, Sides, Step
from morphfst.numbering cimport Numbering

cdef int ONCE, JOINT, CLASS_BITS
cdef int TARGET, LEFT, RIGHT, ANCHOR, OWN, RIVAL, ROLES
cdef unsigned long long ONE

@cython.final
cdef class Kinds:
    cdef object tags, alternatives
    cdef int[::1] owners
    cdef list features, contexts
    cdef int feature_count, description_count, room
    cdef readonly int width
    cdef dict value_bits, described_tags
    cdef Numbering numbers
    cdef unsigned char[::1] fits
    cdef long long[::1] values
    cdef unsigned long long[::1] roles

    @cython.locals(key=cython.longlong, context=int)
    cdef int find(self, int tag, bint capital, int form_class, int lemma_class) except -1
    cdef int make_room(self, int kind) except -1
    @cython.locals(bits=bytes, alternative=int)
    cdef int describe(self, int kind, int tag, bint capital, int form_class, int lemma_class) except -1
    cdef tuple describe_tag(self, int tag)
    @cython.locals(bits=object)
    cdef object value_set(self, value)
    cdef void cast(self, int kind, int context, Effect effect, Sides sides) noexcept
    cdef inline void allow(self, int kind, int role, int context, bint is_allowed) noexcept
    cdef bint may_begin(self, int kind, Step step) noexcept
    cdef inline bint is_a(self, int kind, int description) noexcept

@cython.final
cdef class Classifier:
    cdef object classes
    cdef dict named, numbers
    cdef list patterns
    cdef bint is_used

    cdef int find(self, str text) except -1

@cython.locals(first=str, last=str, start=Py_ssize_t, end=Py_ssize_t)
cdef bint _has_parts(str text, list parts) except -1
