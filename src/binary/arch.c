#include "binary/arch.h"

struct word arch_name(struct arch arch)
{
    return word_printf("%s_%u%.1s", arch.ptx ? "compute" : "sm", arch.cc, &arch.suffix);
}

unsigned arch_preference(struct arch arch, unsigned cc)
{
    bool crosses_majors = arch.ptx && !arch.suffix;
    if (arch.cc > cc || (arch.suffix == 'a' && arch.cc != cc) ||
        (!crosses_majors && arch.cc / 10 != cc / 10))
        return 0;
    unsigned specific = arch.suffix == 'a' ? 2 : arch.suffix == 'f';
    return (arch.ptx ? 1 : 1U << 16) + arch.cc * 4 + specific;
}
