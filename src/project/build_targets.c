#include "project/build_targets.h"

#include "device/catalog.h"

#include <string.h>

enum { CC_LIMIT = 1000 };

/* Toolkits differ in their oldest architecture; that of CUDA 13 is taken. */
static void mark_all(bool only_major, bool *is_built)
{
    unsigned oldest = device_portable().cc;
    for (size_t i = 0; i < architecture_count; i++) {
        unsigned cc = architectures[i].cc;
        is_built[cc] |= cc == oldest || (cc > oldest && (!only_major || cc % 10 == 0));
    }
}

/* The rest of sm_90a, compute_90 or lto_90. Null for a CPU, or another maker's GPU. */
static const char *number_of(const char *name)
{
    static const char prefixes[][12] = {"sm_", "compute_", "lto_"};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (strncmp(name, prefixes[i], strlen(prefixes[i])) == 0)
            return name + strlen(prefixes[i]);
    return NULL;
}

static bool mark(const char *name, bool is_wanted, bool *is_built, struct error *error)
{
    if (strcmp(name, "all") == 0 && !is_wanted)
        memset(is_built, 0, CC_LIMIT * sizeof *is_built);
    else if (strcmp(name, "all") == 0 || strcmp(name, "all-major") == 0)
        mark_all(strchr(name, '-'), is_built);
    if (!number_of(name))
        return true;
    unsigned cc;
    if (!read_cc(word_printf("sm_%s", number_of(name)).s, &cc) || !device_of_cc(cc).family)
        return bad_input(error, "unknown architecture %s; name the targets with -d",
                         quoted(name).s);
    is_built[cc] = is_wanted;
    return true;
}

/* Of `sm_80,sm_86`, or of `arch=compute_80,code=[sm_80,sm_86]`, where only the code runs. */
static bool mark_code(const char *value, bool *is_built, struct error *error)
{
    static const char marks[] = ",=[]\"'\\ ";
    bool is_code = true;
    for (size_t length; *(value += strspn(value, marks)); value += length) {
        length = strcspn(value, marks);
        struct word name = word_printf("%.*s", (int)length, value);
        if (value[length] == '=')
            is_code = strcmp(name.s, "code") == 0;
        else if (is_code && !mark(name.s, true, is_built, error))
            return false;
    }
    return true;
}

bool build_targets_list(const struct settings *settings, struct text *list, struct error *error)
{
    bool is_built[CC_LIMIT] = {0};
    /* Beside -code, -arch names only the PTX from which that is made. */
    const char *architecture = settings_last(settings, SET_ARCHITECTURE);
    bool is_read = !architecture || settings_last(settings, SET_CODE) ||
                   mark_code(architecture, is_built, error);
    EACH_SETTING (each, settings) {
        if (each->kind == SET_CODE || each->kind == SET_GENERATED_CODE)
            is_read = is_read && mark_code(each->value, is_built, error);
        else if (each->kind == SET_OFFLOAD || each->kind == SET_NO_OFFLOAD)
            is_read = is_read && mark(each->value, each->kind == SET_OFFLOAD, is_built, error);
    }
    for (size_t i = 0; i < architecture_count; i++)
        if (is_built[architectures[i].cc])
            text_add(list, "%ssm_%u", list->length ? "," : "", architectures[i].cc);
    return is_read;
}
