/* NASM's preprocessor. A line has its macro parameters filled in; then it is a directive, or it has its single-line
 * macros replaced and may turn out to call a multi-line one. Private to this folder. */
#pragma once

#include "source/preprocessing/preprocessor.h"

typedef struct {
    Text name;
    unsigned id;
} Context;

typedef struct {
    const char *name, *base;
    unsigned slot_size;
    unsigned arguments, locals; /* how far from the base the next ones start */
} Stack;

typedef struct {
    PrismSource *source;
    NameTable *defines, *macros;
    GPtrArray *all_macros; /* a macro outlives its name, since a call may be under way */
    GArray *contexts;
    unsigned last_id; /* of a call or a context, for its local labels */
    Text section;     /* the latest `section` line */
    Stack stack;
    GString *scratch;
} Nasm;

/* tokens.c */
typedef enum {
    TOKEN_END, /* also at a comment */
    TOKEN_BLANK,
    TOKEN_NAME,
    TOKEN_NUMBER,
    TOKEN_STRING,
    TOKEN_PERCENT, /* %define, %1, %%local, %$local, %{…}, %[…], %+ */
    TOKEN_OTHER,
} TokenKind;

typedef struct {
    TokenKind kind;
    Text text;
} Token;

/* These take the token off the front of `rest`. */
Token nasm_token(Text *rest);
Token nasm_word(Text *rest); /* the next that is not blank */
/* Takes blanks and punctuation, and perhaps names and numbers, up to a %, a string or a comment. */
Text nasm_take_inert(Text *rest, bool takes_words);
bool nasm_take(Text *rest, char character);
/* Up to the next comma outside braces and, if asked, parentheses. It is trimmed, and loses braces around it. */
Text nasm_argument(Text *rest, bool counts_parentheses);
Text nasm_without_comment(Text text);
/* Appends what a string token stands for, or bytes as such a token. */
bool nasm_unquote(Nasm *nasm, Token token, GString *out);
void nasm_quote(Text bytes, GString *out);

/* A directive gets what follows it. `variant` is from its row in the table. */
typedef bool NasmDirective(Nasm *nasm, Text rest, int variant);

enum {
    IGNORES_CASE = 1 << 0,
    EXPANDS = 1 << 1,
};

/* defines.c: single-line macros. */
NameTable *nasm_new_defines(void);
/* Appends the text with its macros replaced. */
bool nasm_expand(Nasm *nasm, Text text, GString *out);
bool nasm_evaluate(Nasm *nasm, Text text, int64_t *value);
/* Takes the name that a directive defines or asks about. */
bool nasm_name(Nasm *nasm, Text *rest, Text *name);
void nasm_define(Nasm *nasm, Text name, Text body, bool ignores_case);
bool nasm_is_defined(Nasm *nasm, Text name);
NasmDirective nasm_read_define, nasm_read_assign, nasm_read_undef;

/* built-in.c: appends the value of a standard macro, such as __?BITS?__, if the name is one. */
bool nasm_append_built_in(Nasm *nasm, Text name, GString *out);
/* Appends the name that %$name stands for. */
bool nasm_append_context_name(Nasm *nasm, Text token, GString *out);
NasmDirective nasm_read_push, nasm_read_pop, nasm_read_repl;

/* packages.c */
NasmDirective nasm_read_use;

/* macros.c: multi-line macros. */
GPtrArray *nasm_new_macro_list(void);
/* Rewrites the current line with the innermost call's arguments and local labels, and with %[…] expanded. */
bool nasm_fill_in(Nasm *nasm);
/* Returns true if the current line calls a macro, or tries to. */
bool nasm_call(Nasm *nasm);
bool nasm_has_macro(Nasm *nasm, Text rest, bool *holds);
NasmDirective nasm_read_macro, nasm_read_unmacro, nasm_read_rotate;

/* stack.c */
NasmDirective nasm_read_stacksize, nasm_read_variables;

/* strings.c */
NasmDirective nasm_read_defstr, nasm_read_deftok, nasm_read_strlen, nasm_read_strcat, nasm_read_substr;

/* tests.c: returns false if the directive, without its %, is none of the %if family. */
bool nasm_read_condition(Nasm *nasm, Text directive);
