/* What each dialect's preprocessor is, and the machinery that they share. Private to this folder. */
#pragma once

#include "source/source.h"

#include <glib/gi18n-lib.h>

typedef struct {
    const char *at; /* without a NUL */
    uint32_t length;
} Text;

typedef struct {
    /* These two may be NULL. `start` makes the source's `state`, with the project's definitions. */
    void *(*start)(PrismSource *source);
    void (*finish)(void *state);
    /* If a file's line goes on in the next one: how much of it counts. Otherwise -1. May be NULL. */
    int (*continues)(PrismSource *source, Text line, Text next);
    /* Deals with the source's `text`, also under a false condition. Returns true if the assembler is to read it. May
     * be NULL. */
    bool (*read)(PrismSource *source);
} Preprocessor;

extern const Preprocessor nasm_preprocessor, masm_preprocessor, gnu_preprocessor;

/* A line as a file or a body has it. */
typedef struct {
    Text text;
    uint32_t number;
    uint16_t file;
} WrittenLine;

/* Where lines come from: a file, or the body of a macro or a repetition. */
typedef struct {
    PrismOriginKind kind;
    const char *name; /* must last as long as the lines: see source_keep() */
    GArray *body;     /* WrittenLine; the frame holds a reference */
    uint64_t repeats; /* how often the body is read again */
    void *data;       /* the preprocessor's, such as a call's arguments */
    GDestroyNotify free_data;

    /*< private >*/
    unsigned caller;
    unsigned next;        /* in the body, or the number of the file's next line */
    const char *at, *end; /* what is left of the file; NULL after its last line */
    uint16_t file;
    unsigned conditions; /* how many were open before it */
    PrismOrigin rest;    /* of a line that was split, if it has a text */
    unsigned comment_line;
    bool in_comment;
    bool has_slash; /* somewhere in the file, and so maybe a comment of C */
} Frame;

struct PrismSource {
    PrismSourceSetting setting;
    PrismSurvey survey;
    PrismSyntax syntax;
    void *state; /* the preprocessor's */
    Text text;   /* of the current line, as far as it has been rewritten */

    /*< private >*/
    const Preprocessor *preprocessor;
    GArray *frames;
    GArray *conditions;
    PrismOrigin origin;     /* of the current line */
    unsigned line;          /* its index; a derived line has none until something needs it */
    unsigned next_own_line; /* the first of the document's that the sequence lacks */
    size_t expanded_lines, expanded_size;
    bool is_skipping, has_ended;
};

/* current.c */
unsigned source_line(PrismSource *source);
/* Reports an error about it, and returns false. */
bool source_fail(PrismSource *source, const char *format, ...) G_GNUC_PRINTF(2, 3);
void source_warn(PrismSource *source, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* For a passed limit: reports it, and nothing more is read. Returns false. */
bool source_give_up(PrismSource *source, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Counts bytes that macros have made or gone through. Returns false once they are past the limit. */
bool source_spend(PrismSource *source, size_t size);
/* A copy, with a NUL, that lasts as long as the lines. It counts towards the limit. */
Text source_keep(PrismSource *source, const char *text, size_t length);
/* Gives the current line another text, which is copied. */
bool source_rewrite(PrismSource *source, const char *text, size_t length);
/* Tells editors that the current line defines this name. */
void source_list_macro(PrismSource *source, Text name, bool is_statement);
const char *source_charset(const PrismSource *source);
/* Asks the assembler, and reports any error. */
bool source_evaluate(PrismSource *source, Text expression, int64_t *value);

/* frames.c */
/* Makes the next line of the innermost frame the current one. Returns false at that frame's end. */
bool source_fetch(PrismSource *source);
/* Ends the current line at `end`. What stands from `rest` on comes next, as a line of its own. */
void source_split(PrismSource *source, const char *end, const char *rest);
/* Has the current line expand into the frame's lines. Takes over its body and its data, also if it fails. */
bool source_push(PrismSource *source, Frame frame);
bool source_push_file(PrismSource *source, unsigned file, PrismOriginKind kind);
/* The same for lines in one text, which count as written where the current line is. */
bool source_push_text(PrismSource *source, PrismOriginKind kind, const char *name, Text text);
bool source_include(PrismSource *source, const char *name, PrismIncludeKind kind);
/* Reads the body `count` times. Takes it over. */
bool source_repeat(PrismSource *source, const char *name, GArray *body, int64_t count);
void source_pop(PrismSource *source);
/* Marks the current line, if it is one that views can show. */
void source_flag_line(PrismSource *source, PrismLineFlags flag);
/* The innermost frame of that kind, or NULL. */
Frame *source_find_frame(PrismSource *source, PrismOriginKind kind);
/* Leaves that frame and all within it, with their open conditions. */
void source_leave(PrismSource *source, const Frame *frame);

/* 1 if the line opens a block of the kind that is being collected, -1 if it closes one, else 0. */
typedef int Nesting(PrismSource *source, Text line);
/* Sets aside the lines up to the one that closes the block, which becomes the current line. If there is none, it says
 * that `closer` is missing and returns NULL. */
GArray *source_collect(PrismSource *source, Nesting *nesting, const char *closer);
GArray *source_new_body(void);

/* A line that ends in a backslash goes on, unless that is part of a comment. For Preprocessor.continues. */
int source_continues_after_backslash(PrismSource *source, Text line, Text next);

/* conditions.c. Opening a condition, or another branch of it, returns whether its test is to be made. Then call
 * source_decide(), unless the test has an error: that skips all its branches. */
bool source_open_condition(PrismSource *source);
bool source_next_branch(PrismSource *source, const char *directive);
void source_decide(PrismSource *source, bool holds);
void source_last_branch(PrismSource *source, const char *directive);
void source_close_condition(PrismSource *source, const char *directive);
/* Closes those that are open beyond `count`, with an error if `is_fault`. */
void source_drop_conditions(PrismSource *source, unsigned count, bool is_fault);
GArray *source_new_conditions(void);

/* name-table.c: macros by name, in any letter case. */
typedef struct NameTable NameTable;
NameTable *name_table_new(GDestroyNotify free_value);
void name_table_free(NameTable *table);
bool name_table_is_empty(const NameTable *table);
void *name_table_find(const NameTable *table, Text name);
/* Frees the value that it replaces. NULL removes the name. */
void name_table_set(NameTable *table, Text name, void *value);

static inline Text text_between(const char *start, const char *end)
{
    return (Text){start, end - start};
}

static inline const char *text_end(Text text)
{
    return text.at + text.length;
}

static inline Text text_of(const char *string)
{
    return (Text){string, strlen(string)};
}

static inline bool text_is_blank(char character)
{
    return character == ' ' || (character >= '\t' && character <= '\r');
}

static inline Text text_trim(Text text)
{
    while (text.length && text_is_blank(*text.at))
        text = (Text){text.at + 1, text.length - 1};
    while (text.length && text_is_blank(text.at[text.length - 1]))
        text.length--;
    return text;
}

static inline bool text_equal(Text a, Text b, bool ignores_case)
{
    return a.length == b.length &&
           (ignores_case ? g_ascii_strncasecmp(a.at, b.at, a.length) : memcmp(a.at, b.at, a.length)) == 0;
}

/* Whether it is that word, in any letter case. */
static inline bool text_is(Text text, const char *word)
{
    return text_equal(text, text_of(word), true);
}

static inline GString *text_append(GString *out, Text text)
{
    /* GLib has this short way only from 2.76 on, and expanding appends token by token. */
    if (!text.length)
        return out;
    if (out->len + text.length >= out->allocated_len)
        return g_string_append_len(out, text.at, text.length);
    *(char *)mempcpy(out->str + out->len, text.at, text.length) = '\0';
    out->len += text.length;
    return out;
}

/* For "%.*s", cut to a length that suits a message. */
#define TEXT_ARGUMENTS(text) (int)MIN((text).length, 200), (text).at
