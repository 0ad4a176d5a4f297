/* A small syntax tree. What is not understood is a NODE_OPAQUE, which still knows its tokens. */
#ifndef SYNTAX_TREE_H
#define SYNTAX_TREE_H

#include "source/token.h"

/* A child in brackets may be null. One with dots is the first of a chain of `next`. */
enum node_kind {
    NODE_OPAQUE,
    NODE_LIST, /* a...: in the brackets that `token` opens */

    NODE_LITERAL,
    NODE_NAME,        /* [a]::symbol<[b]>, of a type or of a value */
    NODE_PREFIX,      /* symbol a */
    NODE_POSTFIX,     /* a symbol */
    NODE_BINARY,      /* a symbol b */
    NODE_ASSIGN,      /* a symbol b */
    NODE_CONDITIONAL, /* a ? b : c */
    NODE_CALL,        /* a b; a is a type in T(x) and T{x} */
    NODE_LAUNCH,      /* a<<<b>>>[c]; `token` is the <<< */
    NODE_INDEX,       /* a[b] */
    NODE_MEMBER,      /* a symbol b, with . or -> */
    NODE_CAST,        /* (a)b */
    NODE_DESIGNATED,  /* .symbol = a */
    NODE_SIZEOF,      /* symbol(a), with sizeof or alignof */
    NODE_LAMBDA,      /* a is the list of captures, b the function, [c] its template parameters */
    NODE_NEW,         /* new a [b] */
    NODE_THROW,       /* throw [a] */
    NODE_EXPANSION,   /* a... */
    NODE_FOLD,        /* (a symbol ... symbol b), with at least one of the two */

    NODE_BUILTIN,   /* `builtin` tells which */
    NODE_DECLTYPE,  /* decltype(a) */
    NODE_POINTER,   /* a * */
    NODE_REFERENCE, /* a symbol, with & or && */
    NODE_ARRAY,     /* a[[b]] */
    NODE_SIGNATURE, /* [a](b...), with the attributes c... */
    NODE_RECORD,    /* struct [a] : b... { c... }, with the attributes d... */
    NODE_ENUM,      /* enum [a] : [b] { c... } */

    NODE_BLOCK,     /* { a... }; as a handler, it catches [b] */
    NODE_GROUP,     /* a..., which one statement declares */
    NODE_IF,        /* if ([a]; b) c else [d] */
    NODE_LOOP,      /* for ([a]; [b]; [c]) d, while and do */
    NODE_RANGE_FOR, /* for (a : b) d */
    NODE_SWITCH,    /* switch ([a]; b) c */
    NODE_CASE,      /* case [a]: */
    NODE_LABEL,     /* symbol: */
    NODE_JUMP,      /* symbol [a]: return, break, continue or goto */
    NODE_TRY,       /* try a, with the handlers b... */
    NODE_ASSERT,    /* static_assert(a) */

    NODE_VARIABLE,       /* a [c] = [b], with the attributes d...; c is its name */
    NODE_BINDINGS,       /* a [c...] = [b] */
    NODE_FUNCTION,       /* a is the signature, [c] the name, b... initialisers, [d] the body */
    NODE_ALIAS,          /* using c = a, or a typedef */
    NODE_USING,          /* using a, or with NODE_OF_NAMESPACE using namespace a */
    NODE_NAMESPACE,      /* namespace [c] { a... }, or namespace c = b */
    NODE_TEMPLATE,       /* template <[a]> b; without a, an explicit instantiation */
    NODE_TYPE_PARAMETER, /* typename [c] = [b] */
    NODE_ATTRIBUTE,      /* symbol [a] */

    /* Only Python has these. python_parser.h says how it uses the others. */
    NODE_SLICE,         /* [a]:[b]:[c] */
    NODE_COMPREHENSION, /* a for b..., in the brackets `symbol`; each is a RANGE_FOR or an IF */
    NODE_WITH,          /* with a...: d; each is an ASSIGN, or an expression */
};

enum node_flag {
    NODE_CONST = 1 << 0,
    NODE_CONSTEXPR = 1 << 1,
    NODE_STATIC = 1 << 2,
    NODE_EXTERN = 1 << 3,
    NODE_INLINE = 1 << 4,
    NODE_VIRTUAL = 1 << 5,
    NODE_FINAL = 1 << 6,
    NODE_FRIEND = 1 << 7,
    NODE_MUTABLE = 1 << 8,
    NODE_TYPEDEF = 1 << 9,
    NODE_KERNEL = 1 << 10,
    NODE_DEVICE = 1 << 11,
    NODE_SHARED = 1 << 12,
    NODE_MANAGED = 1 << 13,
    NODE_PACK = 1 << 14,
    NODE_VARIADIC = 1 << 15,  /* a signature that ends in C's ... */
    NODE_FROM_ROOT = 1 << 16, /* a name that starts with :: */
    NODE_BRACKETED = 1 << 17,
    NODE_DEFINED = 1 << 18,   /* a record or an enum with its braces */
    NODE_DEFAULTED = 1 << 19, /* = default, or = delete */
    NODE_UNION = 1 << 20,
    NODE_SCOPED = 1 << 21,
    NODE_OF_NAMESPACE = 1 << 22,
    NODE_BIT_FIELD = 1 << 23,
    NODE_UNKNOWN_MACRO = 1 << 24, /* an attribute or a loop that a missing header defines */
    NODE_TESTS_LAST = 1 << 25,    /* do ... while */
    NODE_NEGATED = 1 << 26,       /* not in, is not */
    NODE_CHAINED = 1 << 27,       /* the second < of a < b < c */
    NODE_YIELDS = 1 << 28,
    NODE_BY_KEYWORD = 1 << 29, /* a parameter after * */
};

enum builtin {
    BUILTIN_VOID,
    BUILTIN_AUTO,
    BUILTIN_BOOL,
    BUILTIN_CHAR,
    BUILTIN_SIGNED_CHAR,
    BUILTIN_UNSIGNED_CHAR,
    BUILTIN_SHORT,
    BUILTIN_UNSIGNED_SHORT,
    BUILTIN_INT,
    BUILTIN_UNSIGNED,
    BUILTIN_LONG,
    BUILTIN_UNSIGNED_LONG,
    BUILTIN_LONG_LONG,
    BUILTIN_UNSIGNED_LONG_LONG,
    BUILTIN_FLOAT,
    BUILTIN_DOUBLE,
    BUILTIN_LONG_DOUBLE,
    BUILTINS
};

struct node {
    uint8_t kind;    /* enum node_kind */
    uint8_t builtin; /* enum builtin */
    uint32_t flags;
    const struct symbol *symbol;
    const struct token *token; /* its name, operator or keyword */
    const struct token *first, *end;
    struct node *a, *b, *c, *d, *next;
};

#define EACH_NODE(each, chain)                                                                     \
    for (const struct node *(each) = (chain); (each); (each) = (each)->next)

static inline enum word_id operator_of(const struct node *node)
{
    return node->symbol->word;
}

/* Null for a declaration that has no name. */
static inline const struct symbol *declared_name(const struct node *declaration)
{
    return declaration->c ? declaration->c->symbol : NULL;
}

static inline size_t chain_length(const struct node *chain)
{
    size_t length = 0;
    for (; chain; chain = chain->next)
        length++;
    return length;
}

static inline bool is_braced(const struct node *node)
{
    return node->kind == NODE_LIST && is_word(node->token, W_LEFT_BRACE);
}

static inline bool is_decltype_auto(const struct node *type)
{
    return type && type->kind == NODE_BUILTIN && is_word(type->token, W_DECLTYPE);
}

static inline bool is_spelled_alike(const struct node *a, const struct node *b)
{
    bool is = a->end - a->first == b->end - b->first;
    for (ptrdiff_t i = 0; is && i < a->end - a->first; i++)
        is = a->first[i].symbol == b->first[i].symbol;
    return is;
}

static inline bool mentions_name(const struct node *node, const struct symbol *name)
{
    for (const struct token *at = node->first; at < node->end; at++)
        if (at->symbol == name)
            return true;
    return false;
}

static inline bool mentions_word(const struct node *node, enum word_id word)
{
    for (const struct token *at = node->first; at < node->end; at++)
        if (is_word(at, word))
            return true;
    return false;
}

#endif
