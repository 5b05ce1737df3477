/* MASM's preprocessor, which also reads TASM's and emu8086's macros. Private to this folder. */
#pragma once

#include "source/preprocessing/preprocessor.h"
#include "text/expression.h"

typedef struct {
    NameTable *macros;
    NameTable *texts;     /* Text, by the name of its equate */
    unsigned local_count; /* of the names that `local` has made */
    bool is_joining;      /* the last line went on in the next */
    bool in_comment;
} MasmMacros;

#define MASM_REPEATERS "rept repeat while for forc irp irpc"

typedef struct Macro Macro;

/* scanning.c: text before it is tokens. The `take` functions move `rest` past what they return. */
static inline bool masm_is_name_character(char character)
{
    return g_ascii_isalnum(character) || character == '_' || character == '$' || character == '@' || character == '?';
}

/* A name, with any dot before it. It is empty if something else comes next. */
Text masm_take_word(Text *rest);
bool masm_take(Text *rest, char character);
/* Past the string or the <literal> that starts there. A lone quote or bracket is one character. */
const char *masm_skip_quoted(const char *at, const char *end);
/* Up to a comma outside strings, <> and (), which is taken too. */
Text masm_take_item(Text *rest);
Text masm_without_comment(Text line);
/* Appends the text with one level of <> and ! taken off. */
void masm_append_literal(GString *out, Text text);
/* Whether it is one of the words, which have spaces between them. */
bool masm_is_any(Text word, const char *words);

/* equates.c */
typedef enum {
    EXPAND_NAMES = 1 << 0,       /* equates; macro functions are always called */
    EXPAND_EVERYWHERE = 1 << 1,  /* also in <>, and in strings after & */
    EXPAND_AS_LITERALS = 1 << 2, /* a function's result gets <> around it */
} Expansion;

/* Rewrites the current line from `start` on. Returns false if the line cannot go on now: it has an error, or waits for
 * a macro function, whose `exitm` takes it up again. */
bool masm_expand_line(PrismSource *source, const char *start, Expansion how);
bool masm_evaluate(PrismSource *source, Text expression, int64_t *value);
/* Appends a macro's argument: literal text, or the value of what follows a %. */
bool masm_append_argument(PrismSource *source, Text argument, GString *out);
/* Appends what a directive takes as text: a <literal>, an equate or a %value. */
bool masm_append_text(PrismSource *source, Text item, GString *out);
void masm_set_text(PrismSource *source, Text name, Text text);
/* For `name equ value`: whether the value is no number, and so stands for its text. */
bool masm_is_text(PrismSource *source, Text name, Text value);
/* `textequ` and the directives that take strings apart. */
void masm_define_text(PrismSource *source, Text name, Text directive, Text operands);

/* macros.c */
void masm_free_macro(void *data);
void masm_define_macro(PrismSource *source, Text name, Text parameters);
bool masm_is_function(const Macro *macro);
void masm_call(PrismSource *source, const Macro *macro, Text label, Text arguments);
/* The line goes on as `before`, the result and `after`. */
void masm_call_function(PrismSource *source, const Macro *macro, Text arguments, Text before, Text after,
                        bool as_literal);
/* Returns true if a line that called a function has become the current one. */
bool masm_exit_macro(PrismSource *source, Text result);
void masm_go_to(PrismSource *source, Text label);
void masm_repeat(PrismSource *source, Text directive, Text operands);
/* If the current line is the test of a `while` loop, makes it and returns true. */
bool masm_test_loop(PrismSource *source);

/* continuation.c */
int masm_continues(PrismSource *source, Text line, Text next);

/* tests.c: `if` and `.err`, with their kin. Returns false if the word is none of them. */
bool masm_read_test(PrismSource *source, Text word, Text operands);

static inline MasmMacros *masm_macros(const PrismSource *source)
{
    return source->state;
}

static inline Text text_of_string(const GString *string)
{
    return (Text){string->str, string->len};
}
