/* The spellings that the grammar knows. Neighbours form the ranges that token.h asks about. */
#ifndef SOURCE_WORDS_H
#define SOURCE_WORDS_H

/* clang-format off */
#define WORDS(WORD) \
    WORD(LEFT_PAREN, "(") WORD(LEFT_BRACKET, "[") WORD(LEFT_BRACE, "{") \
    WORD(RIGHT_PAREN, ")") WORD(RIGHT_BRACKET, "]") WORD(RIGHT_BRACE, "}") \
    WORD(SEMICOLON, ";") WORD(COMMA, ",") WORD(COLON, ":") WORD(SCOPE, "::") WORD(QUESTION, "?") \
    WORD(DOT, ".") WORD(ARROW, "->") WORD(ELLIPSIS, "...") WORD(HASH, "#") WORD(PASTE, "##") \
    WORD(NOT, "!") WORD(TILDE, "~") WORD(INCREMENT, "++") WORD(DECREMENT, "--") \
    WORD(LESS, "<") WORD(GREATER, ">") WORD(AT_MOST, "<=") WORD(AT_LEAST, ">=") \
    WORD(EQUAL, "==") WORD(UNEQUAL, "!=") WORD(AND, "&&") WORD(OR, "||") WORD(POWER, "**") \
    WORD(PLUS, "+") WORD(MINUS, "-") WORD(STAR, "*") WORD(SLASH, "/") WORD(PERCENT, "%") \
    WORD(AMPERSAND, "&") WORD(BAR, "|") WORD(CARET, "^") \
    WORD(SHIFT_LEFT, "<<") WORD(SHIFT_RIGHT, ">>") \
    WORD(PLUS_ASSIGN, "+=") WORD(MINUS_ASSIGN, "-=") WORD(STAR_ASSIGN, "*=") \
    WORD(SLASH_ASSIGN, "/=") WORD(PERCENT_ASSIGN, "%=") WORD(AMPERSAND_ASSIGN, "&=") \
    WORD(BAR_ASSIGN, "|=") WORD(CARET_ASSIGN, "^=") \
    WORD(SHIFT_LEFT_ASSIGN, "<<=") WORD(SHIFT_RIGHT_ASSIGN, ">>=") WORD(ASSIGN, "=") \
    WORD(LAUNCH, "<<<") \
    WORD(FLOOR_SLASH, "//") WORD(FLOOR_SLASH_ASSIGN, "//=") WORD(POWER_ASSIGN, "**=") \
    WORD(AT, "@") WORD(AT_ASSIGN, "@=") WORD(WALRUS, ":=") \
    /* Names for members that have none. */ \
    WORD(CONSTRUCTOR, "(constructor)") WORD(DESTRUCTOR, "(destructor)") \
    WORD(CONVERSION, "(conversion)") WORD(ANONYMOUS, "(anonymous)") \
    /* Keywords: the built-in types, */ \
    WORD(VOID, "void") WORD(BOOL, "bool") WORD(CHAR, "char") WORD(SHORT, "short") \
    WORD(INT, "int") WORD(LONG, "long") WORD(SIGNED, "signed") WORD(UNSIGNED, "unsigned") \
    WORD(FLOAT, "float") WORD(DOUBLE, "double") WORD(AUTO, "auto") \
    /* the specifiers, */ \
    WORD(CONST, "const") WORD(VOLATILE, "volatile") WORD(CONSTEXPR, "constexpr") \
    WORD(CONSTEVAL, "consteval") WORD(STATIC, "static") WORD(EXTERN, "extern") \
    WORD(INLINE, "inline") WORD(VIRTUAL, "virtual") WORD(EXPLICIT, "explicit") \
    WORD(FRIEND, "friend") WORD(MUTABLE, "mutable") WORD(TYPEDEF, "typedef") \
    WORD(THREAD_LOCAL, "thread_local") WORD(REGISTER, "register") WORD(GLOBAL, "__global__") \
    WORD(DEVICE, "__device__") WORD(HOST, "__host__") WORD(SHARED, "__shared__") \
    WORD(MANAGED, "__managed__") \
    /* and the rest. */ \
    WORD(STRUCT, "struct") WORD(CLASS, "class") WORD(UNION, "union") WORD(ENUM, "enum") \
    WORD(TYPENAME, "typename") WORD(DECLTYPE, "decltype") WORD(ATTRIBUTE, "__attribute__") \
    WORD(ALIGNAS, "alignas") WORD(TEMPLATE, "template") WORD(USING, "using") \
    WORD(NAMESPACE, "namespace") WORD(OPERATOR, "operator") WORD(PUBLIC, "public") \
    WORD(PROTECTED, "protected") WORD(PRIVATE, "private") WORD(NOEXCEPT, "noexcept") \
    WORD(SIZEOF, "sizeof") WORD(ALIGNOF, "alignof") WORD(NEW, "new") WORD(DELETE, "delete") \
    WORD(THIS, "this") WORD(TRUE, "true") WORD(FALSE, "false") WORD(NULLPTR, "nullptr") \
    WORD(STATIC_CAST, "static_cast") WORD(CONST_CAST, "const_cast") \
    WORD(REINTERPRET_CAST, "reinterpret_cast") WORD(DYNAMIC_CAST, "dynamic_cast") \
    WORD(THROW, "throw") WORD(STATIC_ASSERT, "static_assert") WORD(ASM, "asm") \
    WORD(IF, "if") WORD(ELSE, "else") WORD(FOR, "for") WORD(WHILE, "while") WORD(DO, "do") \
    WORD(SWITCH, "switch") WORD(CASE, "case") WORD(DEFAULT, "default") WORD(TRY, "try") \
    WORD(CATCH, "catch") WORD(RETURN, "return") WORD(BREAK, "break") \
    WORD(CONTINUE, "continue") WORD(GOTO, "goto") \
    /* Ordinary names, with a meaning in some places. */ \
    WORD(FINAL, "final") WORD(OVERRIDE, "override") WORD(REQUIRES, "requires") WORD(MAIN, "main") \
    WORD(IFDEF, "ifdef") WORD(IFNDEF, "ifndef") WORD(ELIF, "elif") WORD(ELIFDEF, "elifdef") \
    WORD(ELIFNDEF, "elifndef") WORD(ENDIF, "endif") WORD(DEFINE, "define") WORD(UNDEF, "undef") \
    WORD(INCLUDE, "include") WORD(PRAGMA, "pragma") WORD(DEFINED, "defined") \
    WORD(HAS_INCLUDE, "__has_include") WORD(IS_DEFINED, "__is_defined") \
    WORD(VA_ARGS, "__VA_ARGS__") WORD(VA_OPT, "__VA_OPT__") WORD(CUDA_ARCH, "__CUDA_ARCH__") \
    WORD(LINE, "__LINE__") WORD(COUNTER, "__COUNTER__") \
    WORD(THIS_GRID, "this_grid") \
    WORD(SYNC, "sync") WORD(X, "x") WORD(Y, "y") WORD(Z, "z") WORD(DIM3, "dim3") \
    WORD(ITEMS, "__items") WORD(SIZE, "__size") WORD(INITIALIZER_LIST, "initializer_list") \
    WORD(ZERO, "0") WORD(ONE, "1") WORD(SOME_STRING, "\"...\"") \
    /* Python's keywords, besides those that C++ has too. */ \
    WORD(DEF, "def") WORD(LAMBDA, "lambda") WORD(IN, "in") WORD(IS, "is") WORD(PYTHON_NOT, "not") \
    WORD(PYTHON_AND, "and") WORD(PYTHON_OR, "or") WORD(PASS, "pass") WORD(RAISE, "raise") \
    WORD(IMPORT, "import") WORD(FROM, "from") WORD(AS, "as") WORD(WITH, "with") \
    WORD(ASSERT, "assert") WORD(PYTHON_GLOBAL, "global") WORD(NONLOCAL, "nonlocal") \
    WORD(DEL, "del") WORD(YIELD, "yield") WORD(AWAIT, "await") WORD(ASYNC, "async") \
    WORD(EXCEPT, "except") WORD(FINALLY, "finally") WORD(PYTHON_NONE, "None") \
    WORD(PYTHON_TRUE, "True") WORD(PYTHON_FALSE, "False") \
    /* The calls that set a kernel's attributes, and those that launch. */ \
    WORD(SET_ATTRIBUTE, "cudaFuncSetAttribute") WORD(CU_SET_ATTRIBUTE, "cuFuncSetAttribute") \
    WORD(LAUNCH_KERNEL, "cudaLaunchKernel") WORD(LAUNCH_EX, "cudaLaunchKernelEx") \
    WORD(LAUNCH_EX_C, "cudaLaunchKernelExC") \
    WORD(LAUNCH_COOPERATIVE, "cudaLaunchCooperativeKernel") \
    WORD(CU_LAUNCH_KERNEL, "cuLaunchKernel") WORD(CU_LAUNCH_EX, "cuLaunchKernelEx") \
    WORD(CU_LAUNCH_COOPERATIVE, "cuLaunchCooperativeKernel")

#define WORD_CONSTANT(name, spelling) W_##name,
enum word_id { W_NONE, WORDS(WORD_CONSTANT) WORD_IDS };
/* clang-format on */

#endif
