// The entry point of a C++ host function that takes a float among its arguments.
#include "entry_point.cuh"

namespace casebook {

// `void*` stands for any pointer.
template <class Passed, class Taken>
constexpr bool fits = std::is_pointer_v<Passed> ? std::is_pointer_v<Taken> : std::is_same_v<Passed, Taken>;

template <class... Passed, class... Args>
void call_with_floats(int (*function)(Args...), void** slots) {
  static_assert(sizeof...(Args) == sizeof...(Passed), "the function must take `args`, then a stream");
  static_assert((fits<Passed, Args> && ...),
                "a buffer is passed as a pointer, an expression as an int, and 0.5 or f32(...) as a float");
  *static_cast<int*>(slots[sizeof...(Args)]) = unpack(function, slots, std::index_sequence_for<Args...>{});
}

}  // namespace casebook
