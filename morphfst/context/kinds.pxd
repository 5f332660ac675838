cimport cython

from morphfst.context.rules cimport Effect, Sides, Step
from morphfst.numbering cimport Numbering

ctypedef unsigned long long Bits

cdef int JOINT, CLASS_BITS, ANYTHING
cdef int TARGET, LEFT, RIGHT, OWN, RIVAL, ROLES
cdef Bits ONE

@cython.final
cdef class Kinds:
    cdef object tags, alternatives
    cdef int[::1] owners, kinds
    cdef list features
    cdef int feature_count, description_count, fits_width, room, row
    cdef readonly int width
    cdef dict value_bits, described_tags, numbers
    cdef Numbering readings
    cdef unsigned char[::1] is_opening
    cdef long long[::1] values
    cdef Bits[::1] fits, roles, openings, lenient

    @cython.locals(step=Step)
    cdef void open_roles(self, Effect effect, Sides sides) except *
    cdef void open_step(self, int role, int bit, Step step) noexcept
    @cython.locals(opening=int)
    cdef void open_role(self, int role, int bit, int description, bint fits, bint is_lenient) noexcept
    @cython.locals(key=cython.longlong)
    cdef int find(self, int tag, bint capital, int form_class, int lemma_class) except -1
    @cython.locals(kind=int)
    cdef int classify(self, int tag, bint capital, int form_class, int lemma_class) except -1
    @cython.locals(alternative=int, description=int)
    cdef int add(self, int kind, bytes allowed, tuple values) except -1
    cdef inline void take_roles(self, int kind, int opening) noexcept
    cdef tuple describe_tag(self, int tag)
    @cython.locals(bits=object)
    cdef object value_set(self, value)
    cdef inline bint is_a(self, int kind, int description) noexcept

@cython.final
cdef class Classifier:
    cdef object classes
    cdef dict named, numbers, by_ending
    cdef list open_ended
    cdef bint is_used

    cdef int find(self, str text) except -1

cpdef void add_bits(Bits[::1] target, Py_ssize_t at, const Bits[::1] source, Py_ssize_t start, Py_ssize_t count) noexcept
cdef str _last_letter(str text)

@cython.locals(first=str, last=str, start=Py_ssize_t, end=Py_ssize_t)
cdef bint _has_parts(str text, list parts) except -1
