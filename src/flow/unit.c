#include "flow/unit.h"

#include "flow/reading.h"
#include "flow/statements.h"

enum { STEPS_FOR_EACH_TOKEN = 40, DECLARATION_STEPS = 100000 };

bool unit_open(struct unit *unit, struct error *error)
{
    flow_open(&unit->flow, &unit->source, &unit->translation,
              unit->shared_inputs ? unit->shared_inputs : &unit->own_inputs);
    unit->flow.architecture = unit->architecture;
    return translation_open(&unit->translation, &unit->source, unit->architecture, error);
}

void unit_declare(struct unit *unit)
{
    translation_declare(&unit->translation, unit->source.linker.index);
}

void unit_run_statements(struct unit *unit)
{
    struct flow *f = &unit->flow;
    struct frame frame;
    struct translation *own = &unit->translation;
    const struct node *block = parse_statements(&own->parser, first_token(own), end_of_tokens(own));
    bool has_functions = false;
    EACH_NODE (statement, block->a)
        has_functions |= statement->kind == NODE_FUNCTION || statement->kind == NODE_TEMPLATE ||
                         statement->kind == NODE_NAMESPACE;
    /* Functions see the statements around them as declarations. */
    if (has_functions) {
        translation_add(own, block->a, NULL);
        f->is_whole_program = true;
    }
    reading_open(f, &frame, NULL,
                 DECLARATION_STEPS + STEPS_FOR_EACH_TOKEN * (long)own->tokens.count);
    run_statement(f, block);
    reading_close(f);
}

void unit_close(struct unit *unit)
{
    flow_free(&unit->flow);
    translation_close(&unit->translation);
    map_free(&unit->own_inputs);
}
