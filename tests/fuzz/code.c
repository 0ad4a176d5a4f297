/* The input is a pasted launch, in which n is a range. */
#include "device/catalog.h"
#include "fuzz/judge.h"
#include "input/typed_case.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct device device = device_of_product(products);
    struct subject subject = {.device = &device};
    char *text = copy_of(data, size, 1);
    const char *definitions[] = {size % 2 ? "n=1000" : "n=1..300", "up(a, b)=(a + b - 1) / b"};
    struct launch_texts texts = {.definitions = {definitions, COUNT_OF(definitions), 0},
                                 .line = text};
    struct typed_launch typed;
    struct typed_case own = {0};
    struct error error;
    if (typed_launch_read(&texts, &typed, &error) &&
        typed_case_read(&own, &texts, &typed, &subject, 0, &error))
        judge(&own.record.launch, &subject);
    typed_case_free(&own);
    typed_launch_free(&typed);
    free(text);
    return 0;
}
