/* Reading the text: the first step of assembling. A function that returns false has set parser.error. */
#pragma once

#include "program/assembly.h"

#include <glib/gi18n-lib.h>

#define MAX_SECTIONS 60000

/* What a text has shown of its dialect. */
typedef enum {
    SIGN_NASM = 1 << 0,        /* a directive that only NASM has */
    SIGN_MASM = 1 << 1,        /* a directive that only MASM has */
    SIGN_GNU = 1 << 2,         /* a directive that only GNU as has */
    HINT_NASM = 1 << 3,        /* `bits`, which people also put above text of other dialects */
    HINT_MASM = 1 << 4,        /* `ptr` and MASM's type names */
    HINT_OFFSET = 1 << 5,      /* `offset`, which is needless unless a bare name means the contents */
    SIGN_REGISTER = 1 << 6,    /* a register without % */
    SIGN_MODE = 1 << 7,        /* the mode is named */
    SIGN_SYNTAX = 1 << 8,      /* .intel_syntax or .att_syntax */
    SIGN_REAL_MODE = 1 << 9,   /* the origin of a COM program or a boot sector */
    SIGN_UNREADABLE = 1 << 10, /* a line could not be parsed */
} Signs;

typedef struct Directive Directive;

typedef struct {
    uint32_t symbol;
    PrismDiagnostic error;
} DoubtedLabel;

typedef struct Reader {
    PrismAssembly *assembly;
    PrismParser parser;
    PrismSyntax syntax;
    unsigned signs;  /* Signs */
    bool uses_names; /* the statement does */
    bool has_bare_symbol;
    bool has_instruction;

    unsigned line;
    PrismLine *record;
    bool line_left_section; /* its size is final */
    PrismSpan statement;    /* its first token */
    Mark here;              /* where the statement's bytes start */
    uint64_t size;          /* of all that is known so far */
    unsigned depth;         /* of repetitions within repetitions */
    unsigned copied_pieces;
    uint64_t copied_bytes;

    Section *section;
    unsigned section_index, previous_section;
    GArray *section_stack;

    uint32_t label_scope, procedure;
    uint32_t last_label;
    uint32_t first_count; /* of the `dup` that this statement's data starts with */
    bool has_data_label;
    bool is_far;         /* the procedure is, so its `ret` is `retf` */
    PrismSpan name;      /* before a directive that defines it, such as `equ` */
    GArray *doubted;     /* labels without a colon, which are mistakes unless something uses them */
    GHashTable *defines; /* %define */
    GString *expanded;   /* the line, if it had to be rewritten */
    size_t expanded_size;
    const char *skips_to; /* the directive that ends a block that we cannot read */
    bool in_comment, has_ended;
    bool in_listing;   /* a debugger's heading or address has been seen */
    char comment_mark; /* that ends MASM's `comment` */
    unsigned comment_line;
} Reader;

struct Directive {
    char name[28];
    bool (*read)(Reader *reader, const Directive *directive);
    int argument;
    uint16_t signs; /* Signs */
    uint8_t flags;  /* DirectiveFlags */
};

typedef enum {
    DIRECTIVE_DATA = 1 << 0,        /* makes data, and may follow a label that has no colon */
    DIRECTIVE_NEEDS_NAME = 1 << 1,  /* defines the name before it */
    DIRECTIVE_FREE_TEXT = 1 << 2,   /* the rest of the statement is not read */
    DIRECTIVE_TAKES_NAMES = 1 << 3, /* what follows is a name, even if it is spelled like a directive */
    DIRECTIVE_MAY_LACK_NAME = 1 << 4,
} DirectiveFlags;

/* reader.c */
/* Reads every line of the assembly's program, and returns the Signs that it saw. */
unsigned reader_read(PrismAssembly *assembly, PrismMode mode, PrismSyntax syntax);

/* statement.c */
bool reader_statement(Reader *reader);
/* Reads a statement of ours, in NASM's spelling, as if the line had it. */
bool reader_generated(Reader *reader, const char *statement);

/* contents.c */
bool reader_refuse_in_bss(Reader *reader);
void reader_switch_section(Reader *reader, unsigned index);
bool reader_append(Reader *reader, const void *bytes, size_t size);
/* Adds a piece, made from `value` and the bytes of any pattern. It has that size, or 0 until layout. */
bool reader_add_piece(Reader *reader, PieceKind kind, PieceValue value, const void *pattern, uint32_t size);
/* Counts more bytes towards the size limit. */
bool reader_grow(Reader *reader, uint64_t count, uint64_t width);
Origin reader_origin(const Reader *reader, uint32_t start);
/* Reads an expression, which is made constant if its value is already certain. */
bool reader_expression(Reader *reader, PieceValue *value);
/* Refuses a value that is not yet a constant in that range. */
bool reader_settle(Reader *reader, const PieceValue *value, int64_t *number, int64_t lowest, int64_t highest);
bool reader_constant(Reader *reader, int64_t *number, int64_t lowest, int64_t highest);
bool reader_comma(Reader *reader);

/* names.c */
uint32_t reader_intern(void *assembly, const PrismReference *reference);
/* Takes a name, which GNU as lets stand in quotes. */
bool reader_name(Reader *reader, PrismSpan *name);
uint32_t reader_symbol(Reader *reader, PrismSpan name);
bool reader_define_label(Reader *reader, PrismSpan name, bool has_colon);
bool reader_define_value(Reader *reader, PrismSpan name, const PieceValue *value, bool is_variable);
/* Names the current section. */
bool reader_define_segment(Reader *reader, PrismSpan name);
/* The statement is code or, with the size of one item, data: tells the label before it. */
void reader_note_contents(Reader *reader, bool is_code, unsigned data_size);

/* Features that we lack. */
typedef enum {
    LACK_MACROS,
    LACK_BLOCKS,
    LACK_CONDITIONS,
    LACK_FILES,
    LACK_STRUCTURES,
    LACK_OTHER,
} Lack;

/* directive-table.c */
const Directive *directive_find(const char *name, size_t length);

/* debugger.c */
/* Moves past the address before an instruction. Returns false for a heading, which has nothing to read. */
bool debugger_skip_prefix(Reader *reader);

/* dialect.c */
bool dialect_is_att(const char *text, size_t length);
PrismSyntax dialect_from_signs(unsigned signs, bool counts_hints);
unsigned dialect_find_hints(const PrismProgram *program);

/* defines.c: NASM's preprocessor. */
bool defines_read_directive(Reader *reader);
/* Replaces the macros in the lexer's line, and starts the lexer again if it had any. */
bool defines_expand(Reader *reader);

typedef bool DirectiveReader(Reader *reader, const Directive *directive);
/* directives.c */
DirectiveReader read_bits, read_syntax, read_default, read_declaration, read_definition, refuse_directive;
/* data.c */
DirectiveReader read_data, read_floats, read_strings, read_leb128;
/* repeat.c */
DirectiveReader read_times, read_reserve, read_space, read_fill;
/* Reads `body` and has its bytes `count` times. */
bool reader_repeat(Reader *reader, PieceValue count, bool (*body)(Reader *, unsigned), unsigned argument);
bool reader_reserve(Reader *reader, PieceValue count, const uint8_t *pattern, unsigned width);
/* sections.c */
DirectiveReader read_section, read_named_section, read_section_stack, read_align, read_even, read_org, read_common,
    read_zerofill;
bool reader_enter_section(Reader *reader, const char *name, SectionKind kind);
/* masm.c */
DirectiveReader read_model, read_segment, read_proc, read_endp, read_proto, read_comment, read_end, read_label,
    read_startup, read_exit;

static inline bool reader_is_gnu(const Reader *reader)
{
    return prism_syntax_is_gnu(reader->syntax);
}

static inline int reader_token(const Reader *reader)
{
    return reader->parser.lexer.token.kind;
}

static inline bool reader_take(Reader *reader, int kind)
{
    return prism_lexer_take(&reader->parser.lexer, kind);
}

static inline bool reader_expected(Reader *reader, const char *message)
{
    return prism_lexer_expected(&reader->parser.lexer, &reader->parser.error, message);
}

/* A copy of part of the line, cut to a length that suits a message. */
static inline char *reader_quote(const Reader *reader, PrismSpan span)
{
    return g_strndup(reader->parser.lexer.text + span.start, MIN(span.length, 200));
}

#define reader_fail(reader, span, ...) prism_diagnostic_set(&(reader)->parser.error, span, __VA_ARGS__)

/* Skips to the end of the statement. */
static inline void reader_skip(Reader *reader)
{
    while (reader_token(reader) != PRISM_TOKEN_END)
        prism_lexer_next(&reader->parser.lexer);
}
