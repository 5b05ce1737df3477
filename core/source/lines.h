/* Every line that a program is made of, and where each came from.
 *
 * The document's own lines come first, so that an index below `own_count` is a line of the editor. After them come the
 * derived lines: those of other files, and those that a macro, a repetition or a directive expands into. */
#pragma once

#include "source/project.h"
#include "text/lexer.h"

#define PRISM_MAX_SOURCE_SIZE (64u << 20)
#define PRISM_MAX_LINES (1u << 24)
#define PRISM_MAX_LINE_SIZE (1u << 20)

#define PRISM_NO_LINE G_MAXUINT

typedef enum {
    PRISM_LINE_EMPTY, /* at most a label and a comment */
    PRISM_LINE_INSTRUCTION,
    PRISM_LINE_DATA,
    PRISM_LINE_DIRECTIVE, /* has bytes only if it pads */
} PrismLineKind;

typedef enum {
    PRISM_LINE_HAS_ERROR = 1 << 0, /* it, or a line that it expands into */
    PRISM_LINE_HAS_LABEL = 1 << 1,
    PRISM_LINE_HAS_PLACEHOLDER = 1 << 2, /* a field is zero because its symbol is external or unknown */
    PRISM_LINE_DEFAULT_REL = 1 << 3,
    PRISM_LINE_IN_COMMENT = 1 << 4,  /* it starts inside a block comment, continues a line, or follows `end` */
    PRISM_LINE_SET_ASIDE = 1 << 5,   /* it is in the body of a macro or a repetition, or under a false condition */
    PRISM_LINE_EXPANDED = 1 << 6,    /* other lines stand for it; its kind and its bytes are theirs */
    PRISM_LINE_HAS_ADDRESS = 1 << 7, /* it starts with the address that gdb showed, which is no part of its statement */
    PRISM_LINE_SKIPPED = 1 << 8,     /* it is set aside by a false condition */
    PRISM_LINE_CONTINUES = 1 << 9,   /* it goes on with the line before */
} PrismLineFlags;

typedef struct {
    uint32_t start;    /* of its text in the document, if it is one of the document's own */
    uint32_t position; /* in the sequence */
    /* The assembler fills in the rest. */
    uint32_t offset; /* of its bytes, in its section */
    uint32_t size;
    uint16_t section;
    uint16_t flags; /* PrismLineFlags */
    uint8_t kind;   /* PrismLineKind */
    uint8_t mode;   /* PrismMode in force here */
    uint8_t syntax; /* PrismSyntax in force here */
} PrismLine;

typedef enum {
    PRISM_ORIGIN_FILE, /* the document, or a file that is linked with it */
    PRISM_ORIGIN_INCLUDE,
    PRISM_ORIGIN_MACRO,
    PRISM_ORIGIN_REPEAT,    /* its caller is the line that ends the repeated block */
    PRISM_ORIGIN_DIRECTIVE, /* such as `invoke` */
    PRISM_ORIGIN_REWRITE,   /* its caller, with names replaced or with the lines that continue it */
    PRISM_ORIGIN_HEADER,    /* a calling convention's prologue or epilogue, which no file has */
} PrismOriginKind;

typedef struct {
    const char *text; /* as it was assembled; without a line end or a NUL */
    const char *name; /* of the macro or directive, or NULL */
    uint32_t length;
    uint32_t number; /* of the line that it was written on, from 0 */
    uint32_t caller; /* the line that expanded into it or included it, or PRISM_NO_LINE */
    uint16_t file;
    uint8_t kind; /* PrismOriginKind */
} PrismOrigin;

typedef struct {
    uint32_t number; /* of the line that first defined it, from 0 */
    uint16_t file;
    bool is_statement; /* it is called like an instruction, and not put in place of a word */
} PrismMacro;

typedef struct {
    PrismLine *all;
    unsigned count, own_count;
    /* The lines in the order in which they were read. What a line expands into follows it directly. */
    unsigned *sequence;
    unsigned sequence_length;
    GPtrArray *files; /* PrismSourceFile: the document, and then all others that were read */

    GHashTable *macros; /* PrismMacro by name: all that were ever defined */
    const char *document;
    size_t document_length;
    bool has_too_many; /* so the document counts as empty */

    /*< private >*/
    PrismOrigin *origins; /* of the derived lines */
    unsigned room;        /* for derived lines */
    GStringChunk *texts;
} PrismLines;

/* Has the lines of the document, which counts as empty if it is past the limit. */
PrismLines *prism_lines_new(const PrismSourceFile *document);
void prism_lines_free(PrismLines *lines);

unsigned prism_lines_add_file(PrismLines *lines, const PrismSourceFile *file);
/* Adding a derived line moves `all`. */
unsigned prism_lines_add(PrismLines *lines, const PrismOrigin *origin);

static inline void prism_lines_append_to_sequence(PrismLines *lines, unsigned line)
{
    lines->all[line].position = lines->sequence_length;
    lines->sequence[lines->sequence_length++] = line;
}

static inline const PrismSourceFile *prism_lines_file(const PrismLines *lines, unsigned file)
{
    return g_ptr_array_index(lines->files, file);
}

static inline PrismOrigin prism_lines_origin(const PrismLines *lines, unsigned line)
{
    if (line >= lines->own_count)
        return lines->origins[line - lines->own_count];
    size_t start = lines->all[line].start;
    size_t end = line + 1 < lines->own_count ? lines->all[line + 1].start - 1 : lines->document_length;
    end -= end > start && lines->document[end - 1] == '\r';
    return (PrismOrigin){lines->document + start, .length = end - start, .number = line, .caller = PRISM_NO_LINE};
}

const PrismMacro *prism_lines_find_macro(const PrismLines *lines, const char *name, size_t length);

/* What a line says that is only a comment or empty, without the mark. NULL for any other. */
char *prism_lines_copy_comment(const PrismLines *lines, unsigned line);

/* The document's own line that led to this one, or PRISM_NO_LINE. */
unsigned prism_lines_root(const PrismLines *lines, unsigned line);

/* The line itself or, if it is part of a macro, the line of a file that called the outermost one. */
unsigned prism_lines_outside_macros(const PrismLines *lines, unsigned line);

/* Translated: how the line came from its caller, such as "in the macro 'put', called here". NULL if that is no more
 * than a rewriting. */
char *prism_lines_describe_call(const PrismLines *lines, unsigned line);

/* The position in the sequence that follows the line and all that it expands into. */
unsigned prism_lines_expansion_end(const PrismLines *lines, unsigned line);

/* For a message about `from`: "line 3", or "line 3 of io.inc". */
char *prism_lines_describe(const PrismLines *lines, unsigned line, unsigned from);

/* Byte offsets in a line. A part that is absent is empty, and stands where it would go. */
typedef struct {
    unsigned label_start, label_end;         /* the name, without its colon */
    unsigned statement_start, statement_end; /* all that follows the label, without the space around it */
    unsigned comment_start, comment_end;     /* with its ; or # */
} PrismLineParts;

PrismLineParts prism_lines_parts(const PrismLines *lines, unsigned line);

/* Starts a lexer on the line's statement, after any label. */
void prism_lines_start_statement(const PrismLines *lines, unsigned line, PrismLexer *lexer);

/* At the start of a line: whether a name stands in quotes, or is a demangled one that the line defines. It makes the
 * token all of that name. */
bool prism_label_is_compilers(PrismLexer *lexer);
