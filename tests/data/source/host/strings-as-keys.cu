// A guard on one key says nothing of another.
__global__ void k() {}
struct Options { int get(const char *key) const; };
#define GET(name) options.get(#name)
void same(const Options &options)
{
    if (options.get("a") > 1024) return;
    k<<<1, options.get("a")>>>(); // expect: valid
}
void made(const Options &options)
{
    if (GET(a) > 1024) return;
    k<<<1, GET(b)>>>(); // expect: not valid
}
void raw(const Options &options)
{
    if (options.get(R"(a)") > 1024) return;
    k<<<1, options.get(R"(b)")>>>(); // expect: not valid
}
void joined(const Options &options)
{
    if (options.get("a" ".threads") > 1024) return;
    k<<<1, options.get("b" ".threads")>>>(); // expect: not valid
}
