/* Which image a driver takes, by the compatibility rules of the CUDA programming guide. */
#include "binary/choice.h"
#include "binary/reader.h"
#include "support/unit.h"

#include <stdlib.h>

#define SM(cc, suffix)                                                                             \
    {                                                                                              \
        .arch = { cc, suffix, false }                                                              \
    }
#define PTX(cc, suffix)                                                                            \
    {                                                                                              \
        .arch = { cc, suffix, true }                                                               \
    }

TEST(takes_the_nearest_image_that_runs)
{
    struct image images[] = {SM(80, 0),    SM(86, 0),    PTX(80, 0),   SM(90, 0),  SM(90, 'a'),
                             PTX(90, 'a'), SM(100, 'f'), SM(120, 'a'), PTX(86, 0), PTX(110, 'f')};
    static const struct {
        unsigned cc;
        const char *image;
    } cases[] = {{75, ""},         {80, "sm_80"},      {86, "sm_86"},    {89, "sm_86"},
                 {90, "sm_90a"},   {100, "sm_100f"},   {103, "sm_100f"}, {110, "compute_110f"},
                 {120, "sm_120a"}, {121, "compute_86"}};
    struct binary binary = {.images = {images, COUNT_OF(images), 0}};
    for (size_t i = 0; i < COUNT_OF(images); i++)
        images[i].unit_end = COUNT_OF(images);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct text chosen = {0};
        for (size_t image = 0; image < COUNT_OF(images); image++)
            if (binary_image_chosen(&binary, image, cases[i].cc))
                text_list(&chosen, arch_name(images[image].arch).s);
        assert_string_equal(chosen.s, cases[i].image);
    }
}

TEST(names_have_no_return_type_or_parameters)
{
    static const char *const cases[][2] = {
        {"f", "f"},
        {"_Z3addPfi", "add"},
        {"_ZN4math5scaleIfEEvPT_", "math::scale<float>"},
        {"_Z5applyPFvvE", "apply"},
        {"_ZN12_GLOBAL__N_14fillEv", "(anonymous namespace)::fill"},
        {"__nv_static_5__a_cu__Z3addPfi", "add"},
        {"_Zbroken", "_Zbroken"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char *name = kernel_name(cases[i][0]);
        assert_string_equal(name, cases[i][1]);
        free(name);
    }
}

/* Each level names the one before it twice, so the text doubles 34 times. */
TEST(a_symbol_that_expands_without_end_stays_mangled)
{
    struct text symbol = {0};
    text_add(&symbol, "_Z1f1AIiiE");
    for (const char *level = "0123456789ABCDEFGHIJKLMNOPQRSTUVWX"; *level; level++)
        text_add(&symbol, "S_IS%c_S%c_E", *level, *level);
    char *name = kernel_name(symbol.s);
    assert_string_equal(name, symbol.s);
    free(name);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(takes_the_nearest_image_that_runs),
        cmocka_unit_test(names_have_no_return_type_or_parameters),
        cmocka_unit_test(a_symbol_that_expands_without_end_stays_mangled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
