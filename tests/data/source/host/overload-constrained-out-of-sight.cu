// Whether a template takes part turns on a trait, a concept or a macro that is out of sight.
#include <type_traits>
__global__ void k() {}
template <class T> std::enable_if_t<is_wide<T>::value, int> by_trait(T) { return 32; }
int by_trait(long) { return 2048; }
template <class T> requires Wide<T> int by_concept(T) { return 32; }
int by_concept(long) { return 2048; }
template <class T> int by_macro(T) ONLY_IF(T) { return 32; }
int by_macro(long) { return 2048; }
void run()
{
    k<<<1, by_trait(1)>>>(); // expect: not valid; not invalid
    k<<<1, by_concept(1)>>>(); // expect: not valid; not invalid
    k<<<1, by_macro(1)>>>(); // expect: not valid; not invalid
    k<<<1, (std::is_same_v<decltype(make_int()), decltype(make_float())> ? 32 : 2048)>>>(); // expect: not valid; not invalid
}
