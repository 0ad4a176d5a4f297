#include "parse/parse.h"
#include "support/unit.h"

static struct name definitions[6];
static struct names names = {.all = definitions};

static int define_names(void **state __attribute__((unused)))
{
    static const char *const texts[] = {
        "n=1e6", "W=1920", "H = W * 9 / 16", "block=dim3(16, 8)", "mask=0xff", "b=256.0"};
    struct error error;
    for (; names.count < COUNT_OF(texts); names.count++)
        if (!parse_definition(texts[names.count], &names, &definitions[names.count], &error))
            return -1;
    return 0;
}

TEST(reads_counts_and_bytes)
{
    static const struct {
        const char *text;
        uint64_t value;
    } cases[] = {
        {"3000", 3000},
        {"1_000_000", 1000000},
        {"1'000'000", 1000000},
        {"1e6", 1000000},
        {"1.5e3", 1500},
        {"256u", 256},
        {"1ULL << 40", 1099511627776},
        {"010", 10},
        {"4k", 4096},
        {"4Ki", 4096},
        {"1M", 1048576},
        {"1.5k", 1536},
        {"2G", 2147483648},
        {"1T", 1099511627776},
        {"0xc000", 49152},
        {"101,376", 101376},
        {"1,024.00", 1024},
        {"48KB", 49152},
        {"48kb", 49152},
        {"48 KiB", 49152},
        {"12B", 12},
        {" 7 ", 7},
        {"256.0", 256},
        {"2 + 3 * 4", 14},
        {"(2 + 3) * 4", 20},
        {"7 / 2", 3},
        {"7 % 4", 3},
        {"1 << 2 + 1", 8},
        {"256 >> 2", 64},
        {"10 - 3 - 2", 5},
        {"2^3^2", 512},
        {"2**10", 1024},
        {"2 * 3^2", 18},
        {"-2^2 + 5", 1},
        {"2^63-1", 9223372036854775807},
        {"9223372036854775807", 9223372036854775807},
        {"2^64 / 2^10", 18014398509481984},
        {"1^1e18", 1},
        {"0e999", 0},
        {"32 * sizeof(float)", 128},
        {"sizeof(unsigned long long)", 8},
        {"sizeof(float4)", 16},
        {"ceil(n/256.0)", 3907},
        {"ceil(n/256)", 3906},
        {"ceil(n/b)", 3907},
        {"ceil(1500/1e3)", 2},
        {"floor(n/256.0)", 3906},
        {"(int)ceil((float)n / 256)", 3907},
        {"std::min(n, 1024)", 1024},
        {"max(1,024)", 24},
        {"static_cast<int>(2.5 * 3)", 7},
        {"(W + block.x - 1) / block.x", 120},
        {"H", 1080},
        {"mask", 255},
        /* 2^24 + 1 is no float, so it rounds down before the division, as it does in C. */
        {"ceilf(16777217 / 256.0f)", 65536},
        {"ceil(16777217 / 256.0)", 65537},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        uint64_t value = UNKNOWN;
        struct error error = {0};
        if (!parse_bytes(cases[i].text, &names, &value, &error) || value != cases[i].value)
            fail_msg("%s gave %s %s", cases[i].text, decimal(value).s, error.message.s);
    }
}

TEST(reads_shapes)
{
    static const char *const cases[][2] = {
        {"256", "256"},
        {"16x16", "16x16"},
        {"32X32x2", "32x32x2"},
        {"32×32", "32x32"},
        {"32 x 32", "32x32"},
        {"32,4,1", "32x4"},
        {"(16, 16)", "16x16"},
        {"(128,)", "128"},
        {"[256,1,1]", "256"},
        {"{16,16}", "16x16"},
        {"dim3(16, 16)", "16x16"},
        {"dim3{512,512}", "512x512"},
        {"0x4", "0x4"},
        {"1,024", "1024"},
        {"1,000,000", "1000000"},
        {"1,234,567,890", "1234567890"},
        {"16,16", "16x16"},
        {"1920,1080", "1920x1080"},
        {"4,16,128", "4x16x128"},
        {"16,128,4", "16x128x4"},
        {"512, 512", "512x512"},
        {"(65,535)", "65x535"},
        {"4kx4k", "4096x4096"},
        {"2^31-1x2", "2147483647x2"},
        {"(n + 255) / 256", "3907"},
        {"(1 + 2) x (3 + 4)", "3x7"},
        {"WxH", "1920x1080"},
        {"block", "16x8"},
        {"dim3(ceil(W/16.0), ceil(H/16.0))", "120x68"},
        {"32*32", "1024"},
        {"1e3x1e3", "1000x1000"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct shape shape;
        struct error error;
        if (!parse_shape(cases[i][0], &names, &shape, &error))
            fail_msg("%s", error.message.s);
        assert_string_equal(shape_text(shape).s, cases[i][1]);
    }
}

TEST(refuses_with_the_text_and_the_cause)
{
    static const char *const cases[][2] = {
        {"", "expected a number"},
        {"65,535", "65_535 for one number, or 65x535"},
        {"512,512", "512x512"},
        {"1,234,567", "two ways"},
        {"1.000", "two ways"},
        {"1,00,000", "leading zero"},
        {"1.5", "fractional"},
        {"1e-3", "fractional"},
        {"n/256.0", "fractional"},
        {"2^-1", "fractional"},
        {"-1", "negative"},
        {"3 - 4", "negative"},
        {"2^63", "above 2^63-1"},
        {"9223372036854775808", "above 2^63-1"},
        {"18446744073709551621", "above 2^63-1"},
        {"2^200", "above 2^63-1"},
        {"1e999", "above 2^63-1"},
        {"8388608T", "above 2^63-1"},
        {"1 << 200", "too large"},
        {"9007199254740993.0", "not exact"},
        {"1/0", "division by zero"},
        {"1/0.0", "division by zero"},
        {"12abc", "unexpected 'abc'"},
        {"1 2", "unexpected '2'"},
        {"1__0", "unexpected"},
        {"16x", "at the end"},
        {"16,", "at the end"},
        {"(16, 16", "expected ')'"},
        {"[16, 16)", "expected ']'"},
        {"1x2x3x4", "three axes"},
        {"m", "-D m=VALUE"},
        {"block + 1", "block.x"},
        {"sqrt(4)", "unknown function"},
        {"sizeof(thing)", "known type"},
        {"4KB", "not a size in bytes"},
        {"1.5 << 1", "whole numbers"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct shape shape;
        struct error error;
        if (parse_shape(cases[i][0], &names, &shape, &error))
            fail_msg("%s was read as %s", cases[i][0], shape_text(shape).s);
        assert_int_equal(error.status, STATUS_BAD_INPUT);
        assert_contains(error.message.s, quoted(cases[i][0]).s);
        assert_contains(error.message.s, cases[i][1]);
    }
}

TEST(nests_32_deep_and_no_more)
{
    static const char opening[] = "((((((((((((((((((((((((((((((((((((((((";
    static const char closing[] = "))))))))))))))))))))))))))))))))))))))))";
    for (int depth = 32; depth <= 33; depth++) {
        struct word text = word_printf("%.*s1%.*s", depth, opening, depth, closing);
        struct shape shape;
        uint64_t count;
        struct error error;
        assert_int_equal(parse_count(text.s, NULL, &count, &error), depth == 32);
        assert_int_equal(parse_shape(text.s, NULL, &shape, &error), depth == 32);
    }
}

TEST(reads_types)
{
    static const struct {
        const char *name;
        uint64_t bytes;
    } cases[] = {{"float", 4},
                 {"f16", 2},
                 {"int64", 8},
                 {"float4", 16},
                 {"int4", 16},
                 {"int8", 1},
                 {"uchar3", 3},
                 {"uint32_t", 4},
                 {"__half2", 4},
                 {"__nv_bfloat162", 4},
                 {"torch.bfloat16", 2},
                 {"unsigned char", 1},
                 {"12", 12},
                 {"2*sizeof(double)", 16},
                 {"flaot", 0},
                 {"0", 0},
                 {"int324", 0}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        uint64_t bytes = 0;
        struct error error;
        assert_int_equal(parse_type(cases[i].name, NULL, &bytes, &error), cases[i].bytes != 0);
        assert_int_equal(bytes, cases[i].bytes);
    }
}

TEST(reads_launch_lines)
{
    struct launch_line line;
    struct error error;
    assert_true(parse_launch_line(
        "k<float, 4><<<dim3(W / 16, 2), block, 0x100 << 2, s[i].get()>>>(a, b); // go", &names,
        &line, &error));
    assert_string_equal(shape_text(line.grid).s, "120x2");
    assert_string_equal(shape_text(line.block).s, "16x8");
    assert_int_equal(line.smem, 1024);
    assert_true(parse_launch_line("<<<65,535>>>", NULL, &line, &error));
    assert_string_equal(shape_text(line.block).s, "535");
    assert_int_equal(line.smem, UNKNOWN);

    static const char *const bad[] = {"<<<1>>>",
                                      "<<<1, 2",
                                      "<<<1,2,3,4,5>>>",
                                      "<<<1,>>>",
                                      "<<<1,2>>> junk",
                                      "<<<>>>",
                                      "a<<<1,2>>>(); b<<<3,4>>>();"};
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_false(parse_launch_line(bad[i], NULL, &line, &error));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_counts_and_bytes),
        cmocka_unit_test(reads_shapes),
        cmocka_unit_test(refuses_with_the_text_and_the_cause),
        cmocka_unit_test(nests_32_deep_and_no_more),
        cmocka_unit_test(reads_types),
        cmocka_unit_test(reads_launch_lines),
    };
    return cmocka_run_group_tests(tests, define_names, NULL);
}
