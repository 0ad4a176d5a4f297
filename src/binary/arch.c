#include "binary/arch.h"

struct word arch_name(struct arch arch)
{
    return word_printf("%s_%u%.1s", arch.ptx ? "compute" : "sm", arch.cc, &arch.suffix);
}

unsigned arch_runs_as(struct arch arch)
{
    return arch.cc == 101 ? 110 : arch.cc;
}

static bool is_tegra(unsigned cc)
{
    return cc == 53 || cc == 62 || cc == 72 || cc == 87;
}

unsigned arch_preference(struct arch arch, unsigned cc)
{
    unsigned own = arch_runs_as(arch);
    bool crosses_majors = arch.ptx && !arch.suffix;
    bool is_exact = arch.suffix == 'a' || (!arch.ptx && (is_tegra(own) || is_tegra(cc)));
    if (own > cc || (is_exact && own != cc) || (!crosses_majors && own / 10 != cc / 10))
        return 0;
    unsigned specific = arch.suffix == 'a' ? 2 : arch.suffix == 'f';
    return (arch.ptx ? 1 : 1U << 16) + own * 4 + specific;
}
