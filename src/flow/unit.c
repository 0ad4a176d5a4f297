#include "flow/unit.h"

#include "flow/conversions.h"
#include "flow/expressions.h"
#include "flow/reading.h"
#include "flow/statements.h"

enum { DIRECTIVE_STEPS = 100000, STEPS_FOR_EACH_TOKEN = 40, DECLARATION_STEPS = 100000 };

/* An #if is an expression like any other, with an evaluator that knows no declaration. */
struct directives {
    struct flow flow;
    struct parser parser;
    struct entities entities;
    struct frame frame;
};

static enum truth directive_holds(void *context, const struct token *first, const struct token *end)
{
    struct directives *directives = context;
    struct flow *f = &directives->flow;
    f->now.soft_limit = f->scopes.most_steps = f->scopes.steps + DIRECTIVE_STEPS;
    const struct node *node = parse_whole_expression(&directives->parser, first, end);
    const struct formula *truth = node->kind == NODE_OPAQUE ? NULL : as_truth(f, evaluate(f, node));
    return !truth || !truth->is_constant ? TRUTH_OPEN
           : truth->outcome.host.whole   ? TRUTH_YES
                                         : TRUTH_NO;
}

static void open_flow(struct unit *unit, struct flow *f, struct parser *parser,
                      struct entities *entities)
{
    const struct unit_source *source = &unit->source;
    struct library *library = source->library;
    *parser = (struct parser){.symbols = &library->symbols, .reads_powers = source->is_pasted};
    *entities = (struct entities){&library->entities, &library->symbols,
                                  .global = library->entities.global};
    *f = (struct flow){&library->symbols,
                       parser,
                       &library->parser,
                       source->given,
                       unit->shared_inputs ? unit->shared_inputs : &unit->own_inputs,
                       source->device,
                       source->is_pasted,
                       .lets_sizes_be_empty = source->lets_sizes_be_empty};
    flow_open(f, entities, source->pool);
}

bool unit_open(struct unit *unit, struct error *error)
{
    const struct unit_source *source = &unit->source;
    struct directives directives;
    struct map directive_inputs = {0};
    struct preprocessor pp = {source->files,      directive_holds,
                              &directives,        error,
                              &unit->omissions,   &source->library->headers,
                              unit->architecture, .given_names_win = source->is_pasted};
    open_flow(unit, &directives.flow, &directives.parser, &directives.entities);
    directives.flow.in_directive = true;
    directives.flow.shared_inputs = &directive_inputs;
    reading_open(&directives.flow, &directives.frame, NULL, DIRECTIVE_STEPS);
    preprocessor_open(&pp, &source->library->preprocessor, source->given);
    bool is_read = (!source->prelude || preprocess(&pp, source->prelude, &unit->tokens)) &&
                   preprocess(&pp, source->file, &unit->tokens);
    preprocessor_free(&pp);
    reading_close(&directives.flow);
    flow_free(&directives.flow);
    parser_free(&directives.parser);
    map_free(&directive_inputs);
    return is_read;
}

static void open_reader(struct unit *unit)
{
    open_flow(unit, &unit->flow, &unit->parser, &unit->entities);
    unit->parser.uses =
        side_table_copy(&unit->source.library->parser.uses, sizeof(struct name_uses));
}

void unit_declare(struct unit *unit)
{
    open_reader(unit);
    entities_add(&unit->entities,
                 parse_declarations(&unit->parser, unit_first_token(unit), unit_end(unit)));
    reach_open(&unit->flow.reach, &unit->entities, &unit->tokens, &unit->omissions);
}

void unit_run_statements(struct unit *unit)
{
    struct flow *f = &unit->flow;
    struct frame frame;
    open_reader(unit);
    const struct node *block =
        parse_statements(&unit->parser, unit_first_token(unit), unit_end(unit));
    bool has_functions = false;
    EACH_NODE (statement, block->a)
        has_functions |= statement->kind == NODE_FUNCTION || statement->kind == NODE_TEMPLATE ||
                         statement->kind == NODE_NAMESPACE;
    /* Functions see the statements around them as declarations. */
    if (has_functions) {
        entities_add(&unit->entities, block->a);
        reach_open(&f->reach, &unit->entities, &unit->tokens, &unit->omissions);
        f->is_whole_program = true;
    }
    reading_open(f, &frame, NULL,
                 DECLARATION_STEPS + STEPS_FOR_EACH_TOKEN * (long)unit->tokens.count);
    run_statement(f, block);
    reading_close(f);
}

void unit_close(struct unit *unit)
{
    flow_free(&unit->flow);
    entities_free(&unit->entities);
    parser_free(&unit->parser);
    omissions_free(&unit->omissions);
    map_free(&unit->own_inputs);
    free(unit->tokens.all);
}
