// Variables that outlast a call, in a file that is only a part of its program.
__global__ void k() {}
void unseen();

// Another file may write it, as this one calls a function that it does not define.
int open_to_all = 32;
int main()
{
    unseen();
    k<<<1, open_to_all>>>(); // expect: not valid
}

// Writes that do not look like one.
struct Sizes { int all[2]; };
static Sizes sizes = {{32, 32}};
static int returned = 32;
static __managed__ int managed = 32;
int &place() { return returned; }
void widen()
{
    int *all = sizes.all;
    *all = 2048;
}
static int &own_place()
{
    static int threads = 32;
    k<<<1, threads>>>(); // expect: not valid
    return threads;
}
void hidden_writes()
{
    own_place() = 2048;
    k<<<1, sizes.all[0]>>>(); // expect: not valid
    k<<<1, returned>>>(); // expect: not valid
}
void set_by_symbol(int n) { cudaMemcpyToSymbol(managed, &n, sizeof n); }
void reads_managed()
{
    k<<<1, managed>>>(); // expect: not valid
}

// A constant has what the variable had at the start.
int changing = 2048;
const int at_start = changing;
void start()
{
    changing = 32;
    k<<<1, at_start>>>(); // expect: not valid
}

// A static has what the first call gave it.
void first_call(int n)
{
    static int threads = n;
    if (n <= 1024)
        k<<<1, threads>>>(); // expect: not valid
}
void counted()
{
    static int threads = 1024;
    k<<<1, threads++>>>(); // expect: not valid
}

// An enumerator is not yet declared in its own value.
constexpr int THREADS = 32;
namespace inner {
enum { THREADS = THREADS };
}
void same_name()
{
    k<<<1, inner::THREADS>>>(); // expect: valid; or unknown
}

// A constant that never gets a value.
static int unsupported() { throw 1; }
const int never_set = unsupported();
void no_value()
{
    k<<<1, never_set>>>(); // expect: not conditional
}
