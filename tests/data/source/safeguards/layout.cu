// Sizes that differ from the sum of the members. Each block has 1024 threads by the Itanium ABI.
#include "absent.h" // has `#define PACKED __attribute__((packed))`
__global__ void k() {}
struct __attribute__((packed)) Before { char c; int n; };
struct After { char c; int n; } __attribute__((packed));
struct PACKED ByMacro { char c; int n; };
#pragma pack(push, 1)
struct ByPragma { char c; int n; };
#pragma pack(pop)
struct Bits { int a : 4, b : 4; };
struct Plain { int n; };
struct Virtual : virtual Plain {};
struct Padded { Padded(); int n; char c; };
struct InPadding : Padded { char d; };
typedef float Four __attribute__((vector_size(16)));
void sizes()
{
    k<<<1, sizeof(Before) == 5 ? 1024 : 2048>>>(); // expect: not invalid
    k<<<1, sizeof(After) == 5 ? 1024 : 2048>>>(); // expect: not invalid
    k<<<1, sizeof(ByMacro) == 5 ? 1024 : 2048>>>(); // expect: not invalid
    k<<<1, sizeof(ByPragma) == 5 ? 1024 : 2048>>>(); // expect: not invalid
    k<<<1, sizeof(Bits) == 4 ? 1024 : 2048>>>(); // expect: not invalid
    k<<<1, sizeof(Virtual) == 16 ? 1024 : 2048>>>(); // expect: not invalid
    k<<<1, sizeof(InPadding) == 8 ? 1024 : 2048>>>(); // expect: not invalid
    k<<<1, sizeof(Four) == 16 ? 1024 : 2048>>>(); // expect: not invalid
}

// Members that a macro declares.
struct WithMacro {
    int n;
    DECLARE_FIELDS(int, 3);
};
struct WithUnread {
    int n;
    DECLARE_FIELD(int, +) = 3;
};
void unread_members()
{
    k<<<1, sizeof(WithUnread) == 8 ? 1024 : 2048>>>(); // expect: not invalid
}
