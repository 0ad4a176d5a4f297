/* Calls: followed where the function is in sight and short, and else feared for what they may
 * change. */
#include "parse/scanner.h"
#include "source/interpreter.h"

enum { LONGEST_HELPER = 400, DEEPEST_CALL = 12, MOST_OVERLOADS = 16 };

void read_arguments(struct interpreter *in, struct call *call)
{
    struct operand arguments[MOST_ARGUMENTS];
    struct cursor outer = enter_group(in);
    call->count = 0;
    for (const struct token *at = in->at, *end; at < in->end; at = end + 1) {
        end = item_end(at, in->end);
        /* A macro that is out of sight may take statements. */
        bool is_code = find_sign(at, end, ";") < end ||
                       (is(at, "{") && find_sign(at + 1, at + at->span, ";") < at + at->span) ||
                       is_any(at, "if for return");
        if (is_code)
            run_repeatedly(in, at, end = is(at, "{") ? end : in->end);
        struct operand argument = is_code ? unreadable(in, at) : evaluate_tokens(in, at, end);
        if (call->count < COUNT_OF(arguments))
            arguments[call->count++] = argument;
        else
            forget_operand(in, &argument, "is passed to a call", false);
    }
    leave(in, outer);
    call->arguments = arena_copy(&in->arena, arguments, call->count * sizeof *arguments);
    call->end = in->at;
}

void activate(struct interpreter *in, struct activation *activation, struct declaration *scope)
{
    activation->frame = (struct frame){.scope = scope,
                                       .entry_guard = in->guard,
                                       .call = in->frame ? in->frame->call : NULL,
                                       .depth = in->frame ? in->frame->depth + 1 : 0};
    activation->outer = in->frame;
    activation->below = in->variables;
    activation->count = 0;
    in->frame = &activation->frame;
    in->depth += 4;
}

void deactivate(struct interpreter *in, struct activation *activation)
{
    close_scope(in, activation->below);
    in->frame = activation->outer;
    in->depth -= 4;
}

struct parameter {
    struct code_type type;
    const struct token *name, *fallback, *end;
};

static struct parameter read_parameter(struct interpreter *in, const struct token *first,
                                       const struct token *limit)
{
    struct parameter parameter = {unknown_type, .end = item_end(first, limit)};
    const struct token *equals = find_sign(first, parameter.end, "=");
    struct cursor outer = enter(in, first, equals);
    read_type(in, true, &parameter.type);
    read_pointers(in, &parameter.type);
    /* Of several words, all but the last are macros that are out of sight. */
    for (; is_name(peek(in)); read_pointers(in, &parameter.type)) {
        if (parameter.name && !is_scalar(parameter.type))
            parameter.type.flags |= TYPE_UNKNOWN;
        parameter.name = in->at++;
    }
    if (read_array_bounds(in, &parameter.type))
        parameter.type.flags ^= TYPE_ARRAY | TYPE_POINTER;
    leave(in, outer);
    parameter.fallback = equals < parameter.end ? equals + 1 : NULL;
    return parameter;
}

/* A plain T or T * takes its type from the argument. */
static void deduce(struct interpreter *in, const struct token *first,
                   const struct operand *argument)
{
    const struct token *name = first + is(first, "const");
    struct variable *type = is_name(name) ? find_variable(in, name) : NULL;
    const struct token *next = name + 1 + is(name + 1, "const");
    if (!type || !type->is_type || !(type->type.flags & TYPE_UNKNOWN) || is(next, "::") ||
        is(next, "<") || argument->is_address)
        return;
    type->type = is(next, "*") ? element_type(argument->type) : argument->type;
    type->type.flags &= TYPE_CONST - 1;
}

static void bind_parameters(struct interpreter *in, struct activation *activation,
                            const struct token *opener, const struct call *call, bool with_values)
{
    const struct token *end = opener + opener->span;
    /* The instances of a template differ in their parameters' types, so each has its own inputs. */
    const void *instance = call && !with_values ? arena_alloc(&in->pool->arena, 1) : opener;
    size_t i = 0;
    for (const struct token *at = opener + 1; call && at < end && i < call->count;
         at = item_end(at, end) + 1)
        deduce(in, at, &call->arguments[i++]);
    activation->count = 0;
    for (const struct token *at = opener + 1; at < end && activation->count < MOST_ARGUMENTS;
         activation->count++) {
        struct parameter parameter = read_parameter(in, at, end);
        const struct operand *argument = with_values && activation->count < call->count
                                             ? &call->arguments[activation->count]
                                             : NULL;
        const struct formula *value = NULL;
        if (argument && (!argument->is_address || argument->value->type == VALUE_OBJECT))
            value = argument->value;
        else if (with_values && !argument && parameter.fallback)
            value = evaluate_tokens(in, parameter.fallback, parameter.end).value;
        note_place(in, (struct place){PLACE_DECLARATION, at, parameter.end, parameter.type.first,
                                      parameter.type.end});
        struct input open = {.name = parameter.name ? parameter.name->symbol->text : "parameter",
                             .is_parameter = true};
        if (with_values && !value)
            value = lost_value(
                in, unknown_type,
                "it is passed through a pointer, or by a default that is out of sight", at);
        value = value ? convert_value(in, value, parameter.type)
                      : shared_input(in, instance, parameter.type, open);
        if (parameter.type.flags & TYPE_UNKNOWN && value->operation == OP_DIM3)
            parameter.type.flags ^= TYPE_UNKNOWN | TYPE_DIM3;
        activation->parameters[activation->count] =
            declare_variable(in, parameter.name, parameter.type, value);
        activation->passed[activation->count] = value;
        at = parameter.end + 1;
    }
}

void bind_function(struct interpreter *in, struct activation *activation,
                   const struct declaration *function, const struct call *call, bool with_values)
{
    static const struct template_arguments none;
    activation->is_bound = bind_template(in, function->template_parameters,
                                         !call                      ? NULL
                                         : call->template_arguments ? call->template_arguments
                                                                    : &none);
    bind_parameters(in, activation, function->parameters, call, with_values);
}

static bool takes_count(const struct declaration *function, size_t count)
{
    const struct token *end = function->parameters + function->parameters->span;
    size_t required = 0;
    size_t all = 0;
    for (const struct token *at = function->parameters + 1, *last;
         at < end && !(is(at, "void") && at + 1 == end); at = last + 1) {
        last = item_end(at, end);
        if (find_sign(at, last, "...") < last)
            return count >= required;
        required += find_sign(at, last, "=") == last;
        all++;
    }
    return count >= required && count <= all;
}

static bool fits_exactly(struct interpreter *in, struct declaration *function,
                         const struct call *call)
{
    const struct token *end = function->parameters + function->parameters->span;
    const struct token *at = function->parameters + 1;
    bool fits = !function->template_parameters;
    for (size_t i = 0; fits && i < call->count; i++) {
        struct parameter parameter = read_parameter(in, at, end);
        fits = is_scalar(parameter.type) && is_scalar(call->arguments[i].type) &&
               parameter.type.value == call->arguments[i].type.value;
        at = parameter.end + 1;
    }
    return fits;
}

struct declaration *choose_function(struct interpreter *in, const struct call *call,
                                    struct code_type *owner)
{
    struct declaration *found[MOST_OVERLOADS];
    size_t count =
        find_declarations(in, &call->path, DECLARES_FUNCTION, found, COUNT_OF(found), owner);
    struct declaration *declared = NULL;
    struct declaration *defined[MOST_OVERLOADS];
    size_t definitions = 0;
    for (size_t i = 0; i < count && count <= COUNT_OF(found); i++) {
        if (call->arguments && !takes_count(found[i], call->count))
            continue;
        declared = found[i];
        if (found[i]->body)
            defined[definitions++] = found[i];
    }
    for (size_t i = 0; i < definitions && definitions > 1 && call->arguments; i++)
        if (fits_exactly(in, defined[i], call))
            return defined[i];
    return definitions == 1 ? *defined : definitions ? NULL : declared;
}

bool may_take_reference(const struct token *name)
{
    bool is_declared = false;
    for (const struct declaration *function = name->symbol->declarations; function;
         function = function->next) {
        const struct token *opener =
            function->kind == DECLARES_FUNCTION ? function->parameters : NULL;
        for (const struct token *at = opener; opener && at < opener + opener->span; at++)
            if ((is(at, "&") || is(at, "&&")) && !is(at - 1, "const") && !is(at - 2, "const"))
                return true;
        is_declared |= opener != NULL;
    }
    return !is_declared;
}

bool keeps_arguments(const struct token *name)
{
    static const char *const starts[] = {
        "cuda", "cublas", "cudnn", "curand", "cufft", "cusparse", "cusolver", "nccl",
        "nvtx", "npp",    "gl",    "make_",  "mem",   "str",      "MPI_",     "__builtin"};
    static const char *const parts[] = {"print", "check", "assert", "alloc",
                                        "log",   "error", "timer"};
    const char *text = name->symbol->text;
    if (name->symbol->declarations)
        return false;
    for (size_t i = 0; i < COUNT_OF(starts); i++)
        if (strncmp(text, starts[i], strlen(starts[i])) == 0 &&
            (strcmp(starts[i], "gl") != 0 || isupper((unsigned char)text[2])))
            return true;
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (strcasestr(text, parts[i]))
            return true;
    if (is(name - 1, "::") && is_any(name - 2, "std torch at c10 thrust cub"))
        return !is_any(name, "swap tie exchange getline from_chars ref");
    return is_any(
        name, "min max abs fabs fabsf ceil ceilf floor floorf sqrt sqrtf pow powf exp expf sin cos "
              "rand srand atoi atol atof free fopen fclose fread fwrite fflush puts time exit");
}

/* `parameters` is the callee's bracket, or null if that is out of sight. */
static void forget_arguments(struct interpreter *in, const struct call *call,
                             const struct token *parameters, bool by_value)
{
    const struct token *name = call->path.name;
    const struct token *end = parameters ? parameters + parameters->span : NULL;
    const struct token *at = parameters ? parameters + 1 : NULL;
    bool fills = name && (strstr(name->symbol->text, "scanf") ||
                          is_any(name, "fread read cudaMemcpy cudaMemcpyAsync MPI_Bcast"));
    const char *why = NULL;
    for (size_t i = 0; i < call->count; i++) {
        const struct operand *argument = &call->arguments[i];
        unsigned flags = by_value ? TYPE_POINTER : TYPE_POINTER | TYPE_REFERENCE;
        if (at && at < end) {
            struct parameter parameter = read_parameter(in, at, end);
            flags = parameter.type.flags | (parameter.type.flags & TYPE_UNKNOWN ? TYPE_POINTER : 0);
            at = parameter.end + 1;
        }
        bool points = argument->is_address || argument->type.flags & TYPE_ARRAY ||
                      (argument->type.flags & TYPE_POINTER &&
                       (!by_value || argument->value->operation == OP_WITH));
        if (!argument->variable || flags & TYPE_CONST ||
            !(flags & TYPE_REFERENCE || (points && flags & TYPE_POINTER)))
            continue;
        why = why ? why
                  : keep_text(in, "may be changed by %s()", name ? name->symbol->text : "a call");
        forget_operand(in, argument, why, fills);
    }
}

static struct operand opaque_result(struct interpreter *in, const struct call *call,
                                    struct code_type type)
{
    const char *text = call->path.name->symbol->text;
    bool is_status = strncmp(text, "cu", 2) == 0 || strncmp(text, "nccl", 4) == 0;
    if (is(peek(in), ";") && is_any(call->path.first - 1, "; { }"))
        return plain_operand(int_value(in, 0), call->path.first);
    struct input input = {
        .name = is_status && !in->is_pasted ? text : spelling(in, call->path.first, call->end),
        .is_status = is_status && keeps_arguments(call->path.name),
        .is_volatile = true};
    struct operand result = plain_operand(open_value(in, type, input), call->path.first);
    result.type = type;
    return result;
}

static struct code_type result_type(struct interpreter *in, const struct declaration *function)
{
    struct code_type type = unknown_type;
    const struct token *first =
        function->start + (function->start[1].symbol->kind == TOKEN_STRING ? 2 : 0);
    struct cursor outer = enter(in, first, function->name);
    while (read_type(in, true, &type) && type.flags & TYPE_UNKNOWN && is_name(peek(in)) &&
           !is(in->at + 1, "::"))
        continue;
    read_pointers(in, &type);
    leave(in, outer);
    type.flags &= TYPE_CONST - 1;
    return type;
}

static void copy_back(struct interpreter *in, const struct activation *activation,
                      const struct call *call)
{
    for (size_t i = 0; i < activation->count && i < call->count; i++) {
        const struct variable *parameter = activation->parameters[i];
        unsigned flags = parameter->type.flags;
        if ((parameter->value == activation->passed[i] && !parameter->has_escaped) ||
            flags & TYPE_CONST)
            continue;
        if (flags & TYPE_REFERENCE && !(flags & TYPE_POINTER) && !parameter->has_escaped)
            store(in, &call->arguments[i], parameter->value);
        else if (flags & (TYPE_REFERENCE | TYPE_POINTER) || call->arguments[i].is_address)
            forget_operand(in, &call->arguments[i], "is changed through a pointer", false);
    }
}

/* Runs a body whose parameters are bound, and returns its result. */
static const struct formula *run_body(struct interpreter *in, const struct token *body,
                                      struct code_type type)
{
    struct frame *frame = in->frame;
    struct frame outer = *frame;
    frame->result =
        declare_variable(in, NULL, type, lost_value(in, type, "a function returns no value", body));
    const struct variable *result = frame->result;
    struct junction returns = junction_open(in);
    frame->returns = &returns;
    frame->breaks = frame->continues = NULL;
    run_statements(in, body + 1, body + body->span);
    junction_reach(in, &returns);
    const struct formula *in_dead_code = result->value;
    junction_join(in, &returns, NULL);
    *frame = outer;
    if (result->has_escaped)
        return lost_value(in, type, "it is computed with a goto", body);
    return returns.was_dead ? in_dead_code : result->value;
}

static struct operand follow_call(struct interpreter *in, struct declaration *function,
                                  const struct call *call, struct code_type owner)
{
    struct activation activation;
    function->is_active = true;
    activate(in, &activation, function);
    activation.frame.call = activation.frame.call ? activation.frame.call : call->path.first;
    if (function->scope)
        bind_template(in, function->scope->template_parameters, owner.arguments);
    bind_function(in, &activation, function, call, true);
    struct code_type type = result_type(in, function);
    struct operand result = plain_operand(run_body(in, function->body, type), call->path.first);
    result.type = type.flags & TYPE_UNKNOWN ? result.type : type;
    deactivate(in, &activation);
    function->is_active = false;
    copy_back(in, &activation, call);
    return result;
}

void run_function(struct interpreter *in, struct declaration *function, const struct call *call)
{
    struct interpreter outer = *in;
    struct activation activation;
    in->outers = (struct map){0};
    in->guard = NULL;
    in->is_dead = false;
    in->root = function;
    function->is_active = true;
    activate(in, &activation, function);
    activation.frame.call = NULL;
    bool is_bound =
        !function->scope || bind_template(in, function->scope->template_parameters, NULL);
    bind_function(in, &activation, function, call, false);
    in->is_generic = function->template_parameters && !(call && is_bound && activation.is_bound);
    function->has_instances |= call && !in->is_generic;
    if (!call || !in->is_generic)
        run_statements(in, function->body + 1, function->body + function->body->span);
    deactivate(in, &activation);
    function->is_active = false;
    map_free(&in->outers);
    in->trail.count = outer.trail.count;
    in->writes.count = outer.writes.count;
    in->outers = outer.outers;
    in->guard = outer.guard;
    in->is_dead = outer.is_dead;
    in->is_generic = outer.is_generic;
    in->losses = outer.losses;
    in->root = outer.root;
}

const char *instance_name(struct interpreter *in, const char *name,
                          const struct template_arguments *arguments)
{
    struct text text = {0};
    text_add(&text, "%s", name);
    for (size_t i = 0; arguments && i < arguments->count; i++) {
        const struct template_argument *argument = &arguments->all[i];
        text_add(&text, "%s", i ? ", " : "<");
        if (argument->value && argument->value->is_constant)
            formula_print(argument->value, &text);
        else if (argument->value || argument->type.flags & TYPE_UNKNOWN)
            text_add(&text, "?");
        else
            text_add(&text, "type %u of %u", argument->type.value, (unsigned)argument->type.bytes);
    }
    return keep_text(in, "%s%s", text.s, arguments && arguments->count ? ">" : "");
}

/* A template is read once for each set of arguments in sight, with its parameters left open. */
static void run_instance(struct interpreter *in, struct declaration *function,
                         const struct call *call)
{
    struct text key = {0};
    text_add(&key, "%p %s", (void *)function, instance_name(in, "", call->template_arguments));
    for (size_t i = 0; i < call->count; i++)
        text_add(&key, " %u",
                 call->arguments[i].type.flags & TYPE_POINTER
                     ? (unsigned)call->arguments[i].type.bytes
                     : 0);
    bool *has_run = map_add_text(&in->instances, key.s, sizeof *has_run);
    if (!*has_run) {
        *has_run = true;
        run_function(in, function, call);
    }
}

static struct operand call_declared(struct interpreter *in, struct declaration *function,
                                    const struct call *call, struct code_type owner)
{
    bool can_follow = function->body && !function->is_active && !function->is_kernel &&
                      in->frame->depth < DEEPEST_CALL && in->effort > 0 && !in->is_dead;
    if (can_follow && function->is_wrapper && function->template_parameters && !in->is_dry)
        run_instance(in, function, call);
    if (can_follow && (function->is_wrapper || function->body->span <= LONGEST_HELPER))
        return follow_call(in, function, call, owner);
    forget_arguments(in, call, function->parameters, false);
    forget_outers(in, call->path.first);
    for (const struct token *at = function->start; at < function->name; at++)
        if (is_any(at, "noreturn __noreturn__"))
            end_path(in);
    return opaque_result(in, call,
                         function->template_parameters ? unknown_type : result_type(in, function));
}

static bool is_shouted(const char *text)
{
    return !strpbrk(text, "abcdefghijklmnopqrstuvwxyz");
}

struct operand evaluate_call(struct interpreter *in, const struct path *path)
{
    struct variable *variable = path->first == path->name ? find_variable(in, path->name) : NULL;
    if (variable && !variable->is_type) {
        struct operand callee = operand_of(in, variable, path->first);
        return evaluate_method(in, &callee, NULL);
    }
    if (in->in_directive) { /* __has_feature(x), and the like */
        in->at = after(in->at);
        return plain_operand(int_value(in, 0), path->first);
    }
    struct call call = {*path, read_template_arguments(in, path->arguments), NULL, 0, NULL};
    struct code_type owner;
    read_arguments(in, &call);
    if (read_launching_call(in, &call))
        return opaque_result(in, &call, unknown_type);
    struct declaration *function = choose_function(in, &call, &owner);
    const struct formula *value = function && function->body ? NULL : call_builtin(in, &call);
    if (value)
        return plain_operand(value, path->first);
    if (function)
        return call_declared(in, function, &call, owner);
    bool is_harmless = keeps_arguments(path->name) || (is_shouted(path->name->symbol->text) &&
                                                       !is_any(path->first - 1, "; { } )"));
    if (!call_cuda(in, &call))
        forget_arguments(in, &call, NULL, is_harmless || !may_take_reference(path->name));
    if (!is_harmless)
        forget_outers(in, path->first);
    return opaque_result(in, &call, unknown_type);
}

static const struct token *lambda_body(const struct token *opener, const struct token *end)
{
    return find_sign(after(opener), end, "{");
}

/* With a null `call`, its parameters are open. */
static const struct formula *run_lambda(struct interpreter *in, const struct token *opener,
                                        const struct call *call)
{
    const struct token *body = lambda_body(opener, in->tokens->all + in->tokens->count);
    const struct token *parameters = find_sign(after(opener), body, "(");
    const struct token *outer_call = in->frame->call;
    struct variable *below = in->variables;
    struct activation activation;
    activation.count = 0;
    in->depth += DEEPEST_CODE / 16;
    if (is(after(opener), "<"))
        bind_template(in, after(opener), NULL);
    if (parameters < body)
        bind_parameters(in, &activation, parameters, call, call != NULL);
    if (call && call->count && !outer_call)
        in->frame->call = call->path.first;
    const struct formula *value = run_body(
        in, body, (struct code_type){.value = VALUE_OBJECT, .flags = TYPE_AUTO | TYPE_UNKNOWN});
    in->frame->call = outer_call;
    in->depth -= DEEPEST_CODE / 16;
    close_scope(in, below);
    if (call)
        copy_back(in, &activation, call);
    return value;
}

/* A lambda that is kept may run after anything that the rest of the function does. */
static void forget_captures(struct interpreter *in, const struct token *opener,
                            const struct token *body)
{
    const struct declaration *function = in->frame->scope;
    const struct token *end = function && function->body ? after(function->body) : in->end;
    if (find_sign(opener + 1, after(opener), "&") == after(opener))
        return;
    for (const struct token *at = after(body); at < end && --in->effort > 0; at++) {
        struct variable *variable = is_name(at) ? find_variable(in, at) : NULL;
        if (variable && looks_written(at, true))
            forget_variable(in, variable, "is changed after a lambda has captured it", at);
    }
}

struct operand evaluate_lambda(struct interpreter *in)
{
    const struct token *opener = in->at;
    const struct token *body = lambda_body(opener, in->end);
    if (body == in->end)
        return unreadable(in, opener);
    in->at = after(body);
    struct operand lambda =
        plain_operand(refer_to(in, "lambda", (struct referent){.lambda = opener}), opener);
    if (is(peek(in), "(") && in->depth < DEEPEST_CODE)
        return lambda;
    struct junction before = junction_open(in);
    struct variable *below = in->variables;
    if (is(opener - 1, "="))
        forget_captures(in, opener, body);
    /* A capture with its own value hides the variable of that name. */
    for (const struct token *at = opener + 1; at < opener + opener->span; at++)
        if (is_name(at) && is(at + 1, "="))
            declare_variable(
                in, at, unknown_type,
                lost_value(in, unknown_type, "it is initialised in a lambda's captures", at));
    for (const struct token *at = body; at < after(body); at++)
        if (is_name(at) && find_variable(in, at) && looks_written(at, false) && !is(at + 1, "[") &&
            !is_name(at - 1) && !is(at - 1, ".") && !is(at - 1, "->"))
            escape(in, operand_of(in, find_variable(in, at), at).variable);
    size_t writes = in->writes.count;
    run_lambda(in, opener, NULL);
    close_scope(in, below);
    junction_restart(in, &before);
    in->losses = before.losses;
    for (size_t i = writes, end = in->writes.count; i < end; i++)
        if (in->writes.all[i]->serial <= before.serial)
            forget_variable(in, in->writes.all[i], "may be changed in a lambda", opener);
    return lambda;
}

struct operand evaluate_method(struct interpreter *in, const struct operand *object,
                               const struct token *name)
{
    const struct referent *referent = name ? NULL : referent_of(in, object->value);
    const struct token *opener = in->at;
    if (referent && referent->path.name)
        return evaluate_call(in, &referent->path);
    struct call call = {.path = {.first = object->first, .name = name}};
    read_arguments(in, &call);
    const struct token *lambda = referent ? referent->lambda : NULL;
    bool sees_present_values =
        lambda && (lambda->span == 1 || (lambda->span == 2 && is(lambda + 1, "&")) ||
                   after(lambda_body(lambda, in->tokens->all + in->tokens->count)) == opener);
    if (sees_present_values && in->depth < DEEPEST_CODE && in->effort > 0)
        return plain_operand(run_lambda(in, lambda, &call), object->first);

    bool is_getter =
        name && is_any(name, "size numel dim stride sizes length count rows cols width height data "
                             "data_ptr get at c_str empty ndim shape element_size");
    bool is_statement = is(peek(in), ";") && is_any(object->first - 1, "; { } ) else");
    forget_arguments(in, &call, NULL, is_getter || (name && !may_take_reference(name)));
    if (is_statement && !is_getter && !lambda)
        forget_operand(in, object, "may be changed by a call", false);
    if (!is_getter)
        forget_outers(in, object->first);
    /* A method whose value is used is taken to be a getter: it answers the same each time. */
    struct input input = {.name = spelling(in, object->first, in->at), .is_volatile = !is_getter};
    const struct input *whole = input_of(formula_bare(object->value));
    input.is_parameter = whole && whole->is_parameter;
    input.is_volatile |= !whole || whole->is_volatile;
    for (size_t i = 0; i < call.count; i++)
        name = call.arguments[i].value->is_constant ? name : NULL;
    input.is_volatile |= !name;
    return plain_operand(name ? shared_input(in, object->value, unknown_type, input)
                              : open_value(in, unknown_type, input),
                         object->first);
}
