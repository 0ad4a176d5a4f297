/* Each line of the input is the value of the next launch option, after two -D lines. */
#include "device/catalog.h"
#include "fuzz/judge.h"
#include "parse/launch_options.h"

static void check_round_trip(struct shape shape)
{
    struct shape again;
    struct error error;
    REQUIRE(!shape_given(shape) ||
            (parse_shape(shape_text(shape).s, NULL, &again, &error) && shape_equal(again, shape)));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = copy_of(data, size, 1);
    char *rest = text;
    struct error error;
    struct name definitions[2];
    struct names names = {.all = definitions};
    for (int i = 0; i < 2 && rest; i++)
        names.count +=
            parse_definition(strsep(&rest, "\n"), &names, &definitions[names.count], &error);

    struct launch_options settings = {.launch = launch_empty()};
    for (int option = 0; option < LAUNCH_OPTIONS && rest; option++) {
        const char *value = strsep(&rest, "\n");
        struct launch_line line;
        struct launch_options changed = settings;
        if (is_launch_line(value) && parse_launch_line(value, &names, &line, &error))
            check_round_trip(line.grid);
        if (launch_options_set(&changed, (enum option_id)option, value, &names, &error))
            settings = changed;
    }
    check_round_trip(settings.launch.block);
    struct device device = device_of_product(&products[size % product_count]);
    if (launch_options_finish(&settings, &error) &&
        (shape_given(settings.launch.block) || shape_given(settings.launch.size)))
        judge(&settings.launch, &(struct subject){.device = &device});
    free(text);
    return 0;
}
