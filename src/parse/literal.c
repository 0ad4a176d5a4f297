/* One number as typed: 3000, 1'000, 1,024, 1.5e3, 0xc000, 256u, 48 KiB. */
#include "parse/scanner.h"

struct digits {
    struct number mantissa;
    int exponent; /* of ten */
    bool has_point, has_exponent;
};

static bool push_digit(struct scanner *scanner, struct number *number, int base, int digit)
{
    return scanner_accepts(scanner, number_apply(number, '*', number_whole(base))) &&
           scanner_accepts(scanner, number_apply(number, '+', number_whole(digit)));
}

/* Returns how many digits it read, or -1. */
static int scan_digits(struct scanner *scanner, struct number *number)
{
    int count = 0;
    for (; is_digit(*scanner->at); count++) {
        if (count > 64)
            return scanner_accepts(scanner, "too many digits") - 1;
        if (!push_digit(scanner, number, 10, *scanner->at++ - '0'))
            return -1;
        if ((*scanner->at == '_' || *scanner->at == '\'') && is_digit(scanner->at[1]))
            scanner->at++;
    }
    return count;
}

static bool refuse_both_readings(struct scanner *scanner, const char *start, const char *end)
{
    struct word number = word_printf("%.*s", (int)(end - start), start);
    struct word shape = number;
    for (char *comma = number.s; (comma = strchr(comma, ',')); comma++) {
        *comma = '_';
        shape.s[comma - number.s] = 'x';
    }
    return bad_input(scanner->error, "this reads two ways: write %s for one number, or %s for axes",
                     number.s, shape.s);
}

/* Reads the ",024" of 1,024, where the commas can only be thousands. */
static bool scan_thousands(struct scanner *scanner, const char *start, struct number *number)
{
    if (scanner->commas == COMMAS_SEPARATE || scanner->at - start > 3 || *start == '0')
        return true;
    int groups = 0;
    bool leading_zero = false;
    const char *end = scanner->at;
    for (; *end == ',' && strspn(end + 1, "0123456789") == 3; end += 4) {
        leading_zero |= end[1] == '0';
        groups++;
    }
    if (groups == 0 || (*end == ',' && is_digit(end[1])))
        return true;
    if (scanner->commas == COMMAS_EITHER && !leading_zero && groups < AXES && *end != '.')
        return refuse_both_readings(scanner, start, end);
    while (scanner->at < end) {
        scanner->at++;
        if (scan_digits(scanner, number) < 0)
            return false;
    }
    return true;
}

static bool scan_exponent(struct scanner *scanner, struct digits *digits)
{
    const char *at = scanner->at;
    if (*at != 'e' && *at != 'E')
        return true;
    bool negative = *++at == '-';
    at += *at == '-' || *at == '+';
    if (!is_digit(*at))
        return true;
    scanner->at = at;
    struct number power = number_whole(0);
    if (scan_digits(scanner, &power) < 0)
        return false;
    int bounded = power.whole > 999 ? 999 : (int)power.whole;
    digits->exponent += negative ? -bounded : bounded;
    digits->has_exponent = true;
    return true;
}

static bool scan_decimal(struct scanner *scanner, struct digits *digits)
{
    const char *start = scanner->at;
    int count = scan_digits(scanner, &digits->mantissa);
    if (count < 0 || (count > 0 && !scan_thousands(scanner, start, &digits->mantissa)))
        return false;
    if (*scanner->at == '.') {
        /* Much of the world writes a thousand like this. */
        if (scanner->at - start <= 3 && *start != '0' && strcmp(scanner->at, ".000") == 0)
            return bad_input(scanner->error, "this reads two ways: write %.*s or %.*s000", count,
                             start, count, start);
        scanner->at++;
        int decimals = scan_digits(scanner, &digits->mantissa);
        if (decimals < 0)
            return false;
        digits->has_point = true;
        digits->exponent = -decimals;
    }
    return scan_exponent(scanner, digits);
}

static bool scan_hexadecimal(struct scanner *scanner, struct number *number)
{
    for (scanner->at += 2; isxdigit((unsigned char)*scanner->at); scanner->at++) {
        char c = *scanner->at;
        if (!push_digit(scanner, number, 16, is_digit(c) ? c - '0' : (c | 0x20) - 'a' + 10))
            return false;
    }
    return true;
}

static bool ends_suffix(const struct scanner *scanner, const char *at)
{
    return !is_name_character(*at) || (scanner->in_shape && (*at == 'x' || *at == 'X'));
}

/* k, Ki, KB, KiB and so on, or B alone. Returns the power of 1024. */
static int scan_unit(struct scanner *scanner, bool *in_bytes)
{
    static const char prefixes[] = "kmgt";
    const char *at = after_spaces(scanner->at);
    const char *prefix = *at ? strchr(prefixes, tolower((unsigned char)*at)) : NULL;
    if (prefix)
        at += at[1] == 'i' || at[1] == 'I' ? 2 : 1;
    bool bytes = *at == 'b' || *at == 'B';
    at += bytes;
    if ((!prefix && !bytes) || !ends_suffix(scanner, at))
        return 0;
    scanner->at = at;
    *in_bytes = bytes;
    return prefix ? (int)(prefix - prefixes) + 1 : 0;
}

static bool scan_suffix(struct scanner *scanner, const char *letters, size_t most)
{
    size_t length = strspn(scanner->at, letters);
    if (length == 0 || length > most || !ends_suffix(scanner, scanner->at + length))
        return false;
    scanner->at += length;
    return true;
}

/* Multiplies by the power of ten exactly. A fraction that is left becomes floating point. */
static const char *scale(struct number *number, int exponent)
{
    if (number->whole == 0)
        return NULL;
    for (; exponent < 0 && number->whole % 10 == 0; exponent++)
        number->whole /= 10;
    struct number factor = number_whole(10);
    const char *problem =
        number_apply(&factor, '^', number_whole(exponent < 0 ? -exponent : exponent));
    if (exponent >= 0)
        return problem ? problem : number_apply(number, '*', factor);
    if (problem)
        return "too many decimal places";
    problem = number_cast(number, TYPE_DOUBLE);
    return problem ? problem : number_apply(number, '/', factor);
}

bool scan_literal(struct scanner *scanner, struct number *number)
{
    const char *at = scanner->at;
    struct digits digits = {.mantissa = number_whole(0)};
    bool hexadecimal = !scanner->in_shape && at[0] == '0' && (at[1] | 0x20) == 'x' &&
                       isxdigit((unsigned char)at[2]);
    if (!(hexadecimal ? scan_hexadecimal(scanner, &digits.mantissa)
                      : scan_decimal(scanner, &digits)))
        return false;

    *number = digits.mantissa;
    bool is_float = scan_suffix(scanner, "fF", 1);
    int unit =
        is_float || scan_suffix(scanner, "uUlL", 3) ? 0 : scan_unit(scanner, &number->in_bytes);
    if (!scanner_accepts(scanner,
                         number_apply(number, '<', number_whole((signed_wide)10 * unit))) ||
        !scanner_accepts(scanner, scale(number, digits.exponent)))
        return false;

    bool is_real = digits.has_exponent ? scanner->in_rounding : digits.has_point && unit == 0;
    if (is_float || is_real)
        return scanner_accepts(scanner, number_cast(number, is_float ? TYPE_FLOAT : TYPE_DOUBLE));
    return true;
}
