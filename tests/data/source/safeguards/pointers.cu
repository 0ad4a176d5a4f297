// Writes and reads through pointers that are not followed.
#include <cstdarg>
#include <cstdint>
#include <cstring>
__global__ void k() {}
void unseen();
void keep(int *place);
struct Pair { int first, second; };

// Pointers that were numbers, or were computed.
void through_number()
{
    int threads = 32;
    uintptr_t address = (uintptr_t)&threads;
    *(int *)address = 2048;
    k<<<1, threads>>>(); // expect: not valid
}
void read_through_number()
{
    int threads = 32;
    k<<<1, *(int *)(uintptr_t)&threads>>>(); // expect: valid; or unknown
    k<<<1, (uintptr_t)&threads % 4 + 1024>>>(); // expect: valid; or unknown
}
void through_offset()
{
    Pair pair = {32, 32};
    *(int *)((char *)&pair + sizeof(int)) = 2048;
    k<<<1, pair.second>>>(); // expect: not valid
}
void read_at_offset()
{
    int sizes[8] = {32, 2048, 32, 32, 32, 32, 32, 32};
    k<<<1, *(int *)((char *)sizes + 4)>>>(); // expect: invalid block-threads; or unknown
}
void null_or_not(int n)
{
    int threads = 32;
    int *place = n > 8 ? &threads : nullptr;
    k<<<1, *place>>>(); // expect: valid; or unknown
}
void may_be_null(int *p, bool skips)
{
    k<<<1, p + skips ? 32 : 2048>>>(); // expect: not valid
}

// Bytes, and other types.
void as_bytes()
{
    int threads = 32;
    memset(&threads, 1, 2);
    k<<<1, threads>>>(); // expect: valid; or unknown
    memset(&threads, 8, 2);
    k<<<1, threads>>>(); // expect: not valid
}
void input_as_bytes(int threads)
{
    memset(&threads, 8, sizeof threads);
    k<<<1, threads>>>(); // expect: invalid block-threads; or unknown
}
void read_as_byte()
{
    int threads = 256;
    k<<<1, *(unsigned char *)&threads>>>(); // expect: not valid
}
void written_as_byte()
{
    int threads = 2048;
    *(unsigned char *)&threads = 32;
    k<<<1, threads>>>(); // expect: not valid
}
void pointer_as_bytes()
{
    int threads = 32;
    uintptr_t slot;
    *(int **)&slot = &threads;
    *(int *)slot = 2048;
    k<<<1, threads>>>(); // expect: not valid
}

// An address that other code can reach.
extern int *shared_place;
void stored()
{
    int threads = 32;
    shared_place = &threads;
    unseen();
    k<<<1, threads>>>(); // expect: not valid
}
void stored_outside(int **out)
{
    int threads = 32;
    *out = &threads;
    unseen();
    k<<<1, threads>>>(); // expect: not valid
}
void kept()
{
    int threads;
    keep(&threads);
    threads = 32;
    unseen();
    k<<<1, threads>>>(); // expect: not valid
}
void lost_in_loop(int n)
{
    int threads = 32, other = 0;
    int *place = &threads;
    for (int i = 1; i < n; i++)
        place = &other;
    *place = 2048;
    k<<<1, threads>>>(); // expect: not valid
}
void two_parameters(int *a, int *b)
{
    *a = 32;
    *b = 2048;
    k<<<1, *a>>>(); // expect: not valid
}

// A variable argument.
static void widen(int count, ...)
{
    va_list places;
    va_start(places, count);
    *va_arg(places, int *) = 2048;
    va_end(places);
}
void variable_argument()
{
    int threads = 32;
    widen(1, &threads);
    k<<<1, threads>>>(); // expect: not valid
}

// What a kernel writes.
__managed__ int managed = 32;
__global__ void write(int *place) { *place = managed = 2048; }
void by_kernel()
{
    int *threads;
    cudaMallocManaged(&threads, sizeof *threads);
    *threads = managed = 32;
    write<<<1, 1>>>(threads); // expect: valid
    cudaDeviceSynchronize();
    k<<<1, *threads>>>(); // expect: not valid
    k<<<1, managed>>>(); // expect: not valid
}
