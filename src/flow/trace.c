#include "flow/trace.h"

#include "formula/program.h"

const char device_data[] = "it is data of the kernel";

const char loop_pass[] = "pass";

static bool is_lost_index(const struct input *input)
{
    return input->lost && input->lost != device_data;
}

bool has_lost_index(const struct formula *offset)
{
    return offset->input_bits & LOST_BIT && has_input_where(offset, is_lost_index);
}

struct trace *trace_hold(struct trace *trace)
{
    if (trace)
        trace->holders++;
    return trace;
}

void trace_release(struct trace *trace)
{
    if (!trace || --trace->holders)
        return;
    free(trace->accesses);
    free(trace->occurrences);
    free(trace->halvings);
    free(trace->lanes);
    free(trace->tiles);
    free(trace);
}

bool has_wide_size(const struct formula *formula)
{
    const struct input_list *inputs = formula_inputs(formula);
    for (size_t i = 0; i < inputs->count; i++) {
        const struct input *input = input_of(inputs->all[i]);
        enum value_type type = inputs->all[i]->type;
        if ((type == VALUE_I64 || type == VALUE_U64) && !input->is_loaded && !input->property &&
            !input->is_fixed && !input->lost && !input->is_of_thread)
            return true;
    }
    return false;
}
