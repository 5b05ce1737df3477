/* Reading statements: the first step of assembling. A function that returns false has set parser.error. */
#pragma once

#include "assemble/assembly.h"

#include <glib/gi18n-lib.h>

#define MAX_SECTIONS 60000

/* The one that is being read. */
typedef struct {
    unsigned line;
    PrismSpan word; /* its first token */
    PrismSpan name; /* before a directive that defines it, such as `equ` */
    Mark here;      /* where its bytes start */
    bool uses_names;
    bool has_left_section; /* so its line's size is final */
} Statement;

/* Where bytes go. */
typedef struct {
    Section *section;
    unsigned index, previous;
    unsigned end_of_bss; /* the section of .lcomm and .comm, or 0 */
    GArray *stack;
    GHashTable *indexes; /* of this file's sections, by name */
    uint64_t size;       /* of all that is known so far */
    bool has_data_label; /* in a text section */
} Output;

/* What a name means here. */
typedef struct {
    uint32_t label, procedure; /* the symbols that local names belong to, or SCOPE_FILE */
    uint32_t last_label;       /* until something follows it */
    GArray *doubted;           /* DoubtedLabel */
} Scope;

/* A label without a colon, which is a mistake unless something uses it. */
typedef struct {
    uint32_t symbol;
    PrismDiagnostic error;
    bool suits_nasm, is_alone;
} DoubtedLabel;

/* `times` and `dup`. */
typedef struct {
    unsigned depth;
    unsigned copied_pieces;
    uint64_t copied_bytes;
    uint32_t first_count; /* of the `dup` that this statement's data starts with */
} Repetition;

typedef struct Directive Directive;

#define DIRECTIVE_SLOTS 2048

/* The directives that a text can use. */
typedef struct {
    const Directive *slots; /* all of x86's, by the hash of their names */
    const Directive *own;   /* of another machine's language, or NULL */
    PrismDialect dialect;   /* whose directive wins where two have one name */
} Vocabulary;

typedef struct Reader {
    PrismAssembly *assembly;
    PrismSource *source;
    const PrismSurvey *survey;
    const PrismLanguage *language;
    Vocabulary vocabulary;
    void *states[PRISM_DIALECT_COUNT];
    PrismSyntax syntax;
    bool has_named_mode;
    PrismParser parser;
    Statement statement;
    Output output;
    Scope scope;
    Repetition repetition;
} Reader;

/* The lexer stands after the directive's word. */
typedef bool DirectiveReader(Reader *reader, const Directive *directive);

typedef enum {
    DIRECTIVE_DATA = 1 << 0,        /* makes data, and may follow a label that has no colon */
    DIRECTIVE_NEEDS_NAME = 1 << 1,  /* defines the name before it */
    DIRECTIVE_FREE_TEXT = 1 << 2,   /* the rest of the statement is not read */
    DIRECTIVE_TAKES_NAMES = 1 << 3, /* what follows is a name, even if it is spelled like a directive */
    DIRECTIVE_MAY_LACK_NAME = 1 << 4,
    DIRECTIVE_IS_TYPE = 1 << 5,       /* such as `dword`, which operands have too */
    DIRECTIVE_ONLY_DECLARES = 1 << 6, /* after a mnemonic, its word is somebody's label */
    DIRECTIVE_MARKS_PLACE = 1 << 7,   /* `label` and `segment`, whose name is never a mnemonic */
    DIRECTIVE_IN_ANY_TEXT = 1 << 8,   /* NASM's text does not take it for a label without a colon */
} DirectiveFlags;

struct Directive {
    const char *name;      /* in lower case; one that ends in _ stands for all that start so */
    DirectiveReader *read; /* NULL if it changes no byte, and is skipped */
    int argument;
    uint16_t flags;  /* DirectiveFlags */
    uint8_t dialect; /* PrismDialect: whose table it is in. Leave it out there. */
};

/* What one assembler adds to the directives that all share. Every language's directives are read in every text, but
 * where two have one name, the text's own comes first. */
struct PrismLanguage {
    PrismDialect dialect;
    const Directive *directives; /* ends with one that has no name */
    /* At the end of a file, if it had state. May be NULL. */
    void (*finish)(Reader *reader, void *state);
    /* In its own texts, it sees each statement first, after the labels. If it sets `is_read`, it has read all of it.
     * May be NULL. */
    bool (*read_statement)(Reader *reader, bool *is_read);
    /* Reads a constant for the preprocessor, if its expressions have words of their own. May be NULL. */
    bool (*read_constant)(Reader *reader, int64_t *value);
};

/* reader.c */
void reader_read(PrismAssembly *assembly, const PrismSourceSetting *setting, unsigned file, const PrismSurvey *survey);

/* lookup.c */
const Directive *directive_find(const Vocabulary *vocabulary, const char *name, size_t length);

/* statement.c */
bool reader_statement(Reader *reader);
bool reader_add_instruction(Reader *reader, PieceStatement *written);
void reader_set_kind(Reader *reader, PrismLineKind kind);

/* contents.c */
/* For bytes in a section that only reserves: refuses them, or warns if their assembler does no more. */
bool reader_check_bss(Reader *reader);
/* Stores a number in `width` bytes. One that does not fit is refused, or cut with a warning. */
bool reader_add_number(Reader *reader, PieceValue value, unsigned width);
void reader_switch_section(Reader *reader, unsigned index);
bool reader_append(Reader *reader, const void *bytes, size_t size);
/* Adds a piece, made from `value` and the bytes of any pattern. It has that size, or 0 until layout. */
bool reader_add_piece(Reader *reader, PieceKind kind, PieceValue value, const void *pattern, uint32_t size);
/* Counts more bytes towards the size limit. */
bool reader_grow(Reader *reader, uint64_t count, uint64_t width);
Writing reader_writing(const Reader *reader, uint32_t start);
/* Reads an expression, which is made constant if its value is already certain. */
bool reader_expression(Reader *reader, PieceValue *value);
/* Refuses a value that is not yet a constant in that range. */
bool reader_settle(Reader *reader, const PieceValue *value, int64_t *number, int64_t lowest, int64_t highest);
bool reader_constant(Reader *reader, int64_t *number, int64_t lowest, int64_t highest);
bool reader_comma(Reader *reader);
void reader_warn(Reader *reader, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* names.c */
uint32_t reader_intern(void *assembly, const PrismReference *reference);
/* Takes a name, which GNU as lets stand in quotes. */
bool reader_name(Reader *reader, PrismSpan *name);
uint32_t reader_symbol(Reader *reader, PrismSpan name);
bool reader_is_defined(Reader *reader, const char *name, size_t length);
bool reader_define_label(Reader *reader, PrismSpan name, bool has_colon);
bool reader_define_value(Reader *reader, PrismSpan name, const PieceValue *value, bool is_variable);
/* Names the current section. */
bool reader_define_segment(Reader *reader, PrismSpan name);
/* The statement is code or, with the size of one item, data: tells the label before it. */
void reader_note_contents(Reader *reader, bool is_code, unsigned data_size);

/* data.c */
DirectiveReader read_data, read_floats, read_strings, read_leb128, read_incbin;

/* repeat.c */
DirectiveReader read_times, read_reserve, read_space, read_fill;
/* Reads `body` and has its bytes `count` times. */
bool reader_repeat(Reader *reader, PieceValue count, bool (*body)(Reader *, unsigned), unsigned argument);
bool reader_reserve(Reader *reader, PieceValue count, const uint8_t *pattern, unsigned width);

/* sections.c */
DirectiveReader read_section, read_named_section, read_section_stack, read_align, read_even, read_org, read_common,
    read_zerofill;
bool reader_enter_section(Reader *reader, const char *name, PrismSectionKind kind);
/* From here on, labels are constants that count from `address`. */
bool reader_enter_absolute(Reader *reader, int64_t address);

/* dialects/ */
extern const PrismLanguage common_language, nasm_language, masm_language, gnu_language;
Vocabulary vocabulary_of(const PrismLanguage *language);
const PrismLanguage *language_of(PrismDialect dialect);
DirectiveReader read_processor, read_masm_processor;
DirectiveReader read_bits, read_declaration, read_definition, read_end, refuse_directive;
DirectiveReader read_default, read_syntax, read_segment, read_proto, read_label;

/* A language's own state for this file, which is all zero at first. */
static inline void *reader_state(Reader *reader, PrismDialect dialect, size_t size)
{
    if (!reader->states[dialect])
        reader->states[dialect] = g_malloc0(size);
    return reader->states[dialect];
}

static inline PrismLine *reader_line(const Reader *reader)
{
    return &reader->assembly->lines->all[reader->statement.line];
}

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

/* The directive that the current token names, or NULL. */
static inline const Directive *reader_directive(const Reader *reader)
{
    const PrismLexer *lexer = &reader->parser.lexer;
    return directive_find(&reader->vocabulary, prism_lexer_text(lexer), lexer->token.span.length);
}

static inline bool reader_names_register(const Reader *reader, PrismSpan name)
{
    PrismRegister reg = prism_register_find(reader->parser.lexer.text + name.start, name.length);
    return reg && !(reader->parser.taken_names & prism_taken_name(reg));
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
