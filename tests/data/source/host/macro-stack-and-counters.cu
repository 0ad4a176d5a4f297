__global__ void k() {}
#define THREADS 2048
#pragma push_macro("THREADS")
#undef THREADS
#define THREADS 256
void pushed() { k<<<1, THREADS>>>(); } // expect: valid
#pragma pop_macro("THREADS")
void popped() { k<<<1, THREADS>>>(); } // expect: invalid block-threads
void first() { k<<<1, __COUNTER__>>>(); } // expect: invalid zero-dimension
void second() { k<<<1, __COUNTER__>>>(); } // expect: valid
void line() { k<<<1, 100 * __LINE__>>>(); } // expect: invalid block-threads
#pragma pack(push, 1)
struct Packed { char a; double b; };
#pragma pack(pop)
struct Padded { char a; double b; };
void packed() { k<<<1, 100 * sizeof(Packed)>>>(); } // expect: not invalid
void padded() { k<<<1, 100 * sizeof(Padded)>>>(); } // expect: invalid block-threads
