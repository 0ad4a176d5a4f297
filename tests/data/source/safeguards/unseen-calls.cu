// Code out of sight may change all that it can reach, and may not return.
// args: -d h100 -D given=2048..2048 -D 'halved(n)=n/2'
#include <functional>
#include "absent.h"
__global__ void k() {}
void declared();
void takes(int **place);
void require(bool truth);
int width;

// Globals.
void global_by_declared()
{
    width = 32;
    declared();
    k<<<1, width>>>(); // expect: not valid
}
void global_by_undeclared()
{
    width = 32;
    undeclared();
    k<<<1, width>>>(); // expect: not valid
}
void undeclared_global()
{
    from_header = 32;
    declared();
    k<<<1, from_header>>>(); // expect: not valid
}
void guarded_global()
{
    if (width < 1 || width > 1024)
        return;
    declared();
    k<<<1, width>>>(); // expect: not valid
}

// Arguments.
void indirect()
{
    int threads = 32;
    int *place = &threads;
    takes(&place);
    k<<<1, threads>>>(); // expect: not valid
}
void pointee(int *sizes)
{
    *sizes = 32;
    undeclared(sizes);
    k<<<1, *sizes>>>(); // expect: not valid
}
struct Buffer { int *sizes; };
void moved_buffer(Buffer &buffer)
{
    buffer.sizes[0] = 32;
    grow(buffer);
    k<<<1, buffer.sizes[0]>>>(); // expect: unknown
}
void braced()
{
    int threads = 32;
    undeclared({&threads, 1});
    k<<<1, threads>>>(); // expect: not valid
}
void to_method(Tuner &tuner)
{
    int threads = 32;
    tuner.tune(&threads);
    k<<<1, threads>>>(); // expect: not valid
}
void to_constructor()
{
    int threads = 32;
    Tuner tuner(&threads, 1);
    k<<<1, threads>>>(); // expect: not valid
}
struct Declared {
    int threads = 32;
    Declared() {}
    Declared(int *place);
    void tune();
};
void to_declared_constructor()
{
    int threads = 32;
    Declared tuner(&threads);
    k<<<1, threads>>>(); // expect: not valid
}
void extracted(Archive &in)
{
    int threads = 32;
    in >> threads;
    k<<<1, threads>>>(); // expect: not valid
}
void assigned_to_result()
{
    int threads = 32;
    slot() = &threads;
    declared();
    k<<<1, threads>>>(); // expect: not valid
}
Slot slot_of(const int &value);
void written_through_result()
{
    int threads = 32;
    slot_of(threads) = 2048;
    k<<<1, threads>>>(); // expect: not valid
}

void held_by_callable()
{
    int threads = 32;
    Setter set = &threads;
    set();
    k<<<1, threads>>>(); // expect: not valid
}
void held_by_object()
{
    int threads;
    Holder holder;
    holder.place = &threads;
    holder.check();
    threads = 32;
    *holder.place = 2048;
    k<<<1, threads>>>(); // expect: not valid
}

// Objects.
void declared_method()
{
    Declared plan;
    plan.tune();
    k<<<1, plan.threads>>>(); // expect: not valid
}
void unseen_method(Plan &plan)
{
    plan.threads = 32;
    plan.tune();
    k<<<1, plan.threads>>>(); // expect: not valid
}
void unseen_setter(Plan &plan)
{
    plan.set_threads(32);
    k<<<1, plan.threads()>>>(); // expect: valid; or unknown
}
void unseen_getter(Plan &plan)
{
    plan.width = 32;
    k<<<1, plan.threads()>>>(); // expect: valid; or unknown
}
struct Derived : Tunable {
    int threads;
    void own_field()
    {
        threads = 32;
        tune();
        k<<<1, threads>>>(); // expect: not valid
    }
    void inherited_field()
    {
        this->inherited = 2048;
        inherited = 32;
        k<<<1, this->inherited>>>(); // expect: not invalid
    }
};
void zero_of_unseen_type()
{
    Index none{};
    k<<<1, 1024 + none>>>(); // expect: not invalid
}
void member_of_number()
{
    Extent extent = 32;
    k<<<1, extent.width>>>(); // expect: valid; or unknown
}
void bound_parts()
{
    auto [blocks, threads] = split(64);
    k<<<1, threads>>>(); // expect: unknown
}

// Checks that may not return.
void declared_check()
{
    int threads = 2048;
    require(threads <= 1024);
    k<<<1, threads>>>(); // expect: not invalid
}
void undeclared_check()
{
    int threads = 2048;
    VERIFY(threads <= 1024);
    k<<<1, threads>>>(); // expect: not invalid
}
void method_check(Context &context)
{
    int threads = 2048;
    context.verify(threads <= 1024);
    k<<<1, threads>>>(); // expect: not invalid
}
void checked_value(int given)
{
    verify_block(given);
    k<<<1, given>>>(); // expect: not invalid
}

// Calls that differ only in a ninth argument.
void nine_arguments(const Table &table)
{
    if (table.at(0, 0, 0, 0, 0, 0, 0, 0, 1) == 32)
        k<<<1, table.at(0, 0, 0, 0, 0, 0, 0, 0, 2)>>>(); // expect: not valid
}

// Lambdas that it may call at any time.
void called_later()
{
    int threads;
    on_event([&] { threads = 2048; });
    threads = 32;
    declared();
    k<<<1, threads>>>(); // expect: not valid
}
void sees_later_local()
{
    int threads = 32;
    on_event([&] { k<<<1, threads>>>(); }); // expect: not valid
    threads = 2048;
    declared();
    threads = 32;
}
void sees_later_global()
{
    if (width < 1 || width > 1024)
        return;
    on_event([] { k<<<1, width>>>(); }); // expect: not valid
    width = 2048;
    declared();
}
void never_called()
{
    auto later = [] { k<<<1, 32>>>(); }; // expect: valid
}

// An overload that -D does not give.
void other_overload()
{
    k<<<1, halved(64, 2)>>>(); // expect: unknown
}
