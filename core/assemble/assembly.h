/* The assembler's working state. Private to this folder. */
#pragma once

#include "assemble/assemble.h"
#include "assemble/names/symbols.h"
#include "codec/encoding.h"
#include "habits/processor.h"
#include "text/parser.h"

#define PRISM_MAX_TABLES_SIZE (768u << 20)
#define NO_SECTION G_MAXUINT
#define SEGMENT_REGISTER_COUNT 6

typedef enum {
    PIECE_INSTRUCTION,
    PIECE_JUMP,   /* an instruction that is short if it reaches its label, and otherwise near */
    PIECE_VALUE,  /* a number in data */
    PIECE_LEB128, /* a number in as many bytes as it needs */
    PIECE_REPEAT, /* a pattern, some number of times */
    PIECE_ORG,    /* padding up to an offset */
    PIECE_ALIGN,
} PieceKind;

typedef struct {
    uint32_t fixed; /* how many fixed bytes stand before it */
    uint32_t size;
    uint32_t through; /* the size of this and all earlier pieces */
    uint32_t line;
    uint32_t detail;               /* where its PackedStatement is, or the index of its PieceValue */
    uint8_t kind;                  /* PieceKind */
    bool is_settled;               /* its size no longer depends on layout */
    uint8_t short_size, near_size; /* of a jump */
    Mark target;                   /* of a jump */
} Piece;

/* Where something was written. */
typedef struct {
    Mark here; /* what `$` means there */
    PrismSpan span;
} Writing;

/* What a piece other than an instruction is made from. */
typedef struct {
    Writing writing;
    PrismExpression expression; /* the value, count, offset or alignment */
    uint32_t pattern;           /* where the bytes to repeat are, in `packed` */
    uint32_t width;             /* of the value or the pattern; 0 pads with no-operation instructions */
    uint32_t most;              /* an alignment that needs more bytes is skipped */
    uint8_t mode;
    bool is_signed;  /* LEB128 */
    bool is_address; /* `org` names an address, `.org` an offset */
} PieceValue;

typedef struct {
    Writing writing;
    PrismStatement statement;
    PrismMode mode;
} PieceStatement;

typedef struct {
    Writing writing;
    PrismExpression expression;
    uint32_t symbol;
    /* Each formula is worked out once a round, however many others use it. */
    PrismValue value;
    unsigned round;
    unsigned last_position; /* of the lines that it depends on */
    uint64_t fragments;     /* see values_fragments() */
    uint32_t placeholder;   /* the symbol without a value that it uses, or PRISM_NO_SYMBOL */
    bool is_busy, is_valid;
} Formula;

typedef struct {
    char *name;
    PrismSectionKind kind;
    bool is_lenient; /* as its file's survey says */
    uint64_t start;  /* the address that it asks for, or 0 */
    unsigned start_line;
    bool has_virtual_start; /* its labels count from there, wherever it is placed */
    uint64_t virtual_start;
    bool has_place; /* in the layout of an object file */
    uint64_t place;
    bool has_code, has_data;
    bool goes_by_contents; /* MASM's `name segment` is data until it has an instruction */
    uint32_t alignment;    /* or 0 */
    uint64_t address;
    GString *fixed;
    GArray *pieces;
    GArray *fragment_ends; /* how many pieces it had at each; see fragments.c */

    /* Of a DOS segment. */
    char *group; /* a name that is the same for all sections whose offsets count from one place; otherwise NULL */
    PrismSegment segment;
    unsigned line; /* that first opened it */
    bool is_fixed; /* `segment at paragraph` */
    uint16_t paragraph;
} Section;

/* How instructions are encoded from some line on. */
typedef struct {
    unsigned position; /* in the sequence */
    PrismAssembler assembler;
    unsigned line; /* that named the processor, or PRISM_NO_LINE */
    PrismProcessor processor;
    PrismTakenNames taken_names;
    unsigned pushed; /* one more than the index of the manner that `.arch pop` goes back to, or 0 */
} Manner;

/* A distance between labels that was needed before layout, as by `%if $ - start > 8`. Layout must bear it out. */
typedef struct {
    PieceValue value;
    unsigned section, line;
    int64_t number;
} Estimate;

/* What MASM takes the segment registers to point to, from a place in the sequence of lines on. */
typedef struct {
    unsigned position;
    bool is_made;                              /* false past the end of its file */
    unsigned sections[SEGMENT_REGISTER_COUNT]; /* from es to gs; or NO_SECTION */
} Assumption;

struct PrismAssembly {
    PrismProgramOptions options;
    const PrismLoader *loader;
    PrismLines *lines;
    PrismProblems problems;
    PrismObject *object;

    SymbolTable symbols;
    PrismExpressionPool *pool;
    GPtrArray *sections; /* Section, with the indexes of the object's */
    GString *packed;     /* statements and patterns */
    GArray *values;      /* PieceValue */
    GArray *formulas;
    GArray *estimates;
    const GArray *answers; /* while reading: the estimates of the last reading as layout found them, or NULL */
    bool has_wrong_estimate;
    GArray *manners; /* in the order of their positions */
    GArray *assumptions;

    PrismMode mode; /* these two are the first instruction's */
    PrismSyntax syntax;
    uint32_t entry;      /* the symbol that `end` names */
    uint32_t first_code; /* a hidden label on the first instruction */
    uint64_t moved_by;   /* from an origin at which it cannot be loaded */
    bool is_tiny;        /* by `.model` */
    bool has_debugger_origin;
    bool has_object_layout;
    bool is_unlinked;      /* it has that layout, and is not to run */
    bool has_placeholders; /* or a GOT base */
    bool is_cancelled;

    /* While lines are being read, and labels have no addresses yet. */
    struct Reader *reader;
    unsigned placed_lines; /* of the sequence */
    bool is_estimating;
    bool lacked_value; /* an expression needed a symbol that has no value yet */

    /* While formulas are worked out. */
    unsigned round; /* of layout */
    unsigned depth;
    bool is_too_deep;
};

/* lifetime.c. Its lines and its object are the caller's to free. */
PrismAssembly *assembly_new(PrismLines *lines, const PrismProgramOptions *options);
void assembly_free(PrismAssembly *assembly);

/* assembly.c */
unsigned assembly_add_section(PrismAssembly *assembly, const char *name, PrismSectionKind kind);
Piece *assembly_add_piece(Section *section, PieceKind kind, uint32_t line, uint32_t detail, uint32_t size);
uint32_t assembly_pack_statement(PrismAssembly *assembly, const PieceStatement *statement);
void assembly_unpack_statement(const PrismAssembly *assembly, const Piece *piece, PieceStatement *statement);
/* Tells the caller how far the work is. Returns false if it is to stop. */
bool assembly_go_on(PrismAssembly *assembly, double fraction);
/* Whether its tables, with what layout and emitting will add to them, are within PRISM_MAX_TABLES_SIZE. */
bool assembly_fits_memory(const PrismAssembly *assembly);
char *problem_too_large(void);
/* Stores a number in `width` bytes, and returns whether it fits them as signed or as unsigned. */
bool store_number(uint8_t *out, int64_t number, unsigned width, PrismSpan span, PrismDiagnostic *error);
/* Where the section is lenient, takes over the error of a value that was cut and lists it as a warning. */
bool assembly_forgive_cut(PrismAssembly *assembly, const Section *section, unsigned line, PrismDiagnostic *error);

static inline unsigned line_position(const PrismAssembly *assembly, unsigned line)
{
    return assembly->lines->all[line].position;
}

static inline Section *assembly_section(const PrismAssembly *assembly, unsigned index)
{
    return g_ptr_array_index(assembly->sections, index);
}

static inline Piece *section_pieces(const Section *section)
{
    return (Piece *)(void *)section->pieces->data;
}

static inline PieceValue *piece_value(const PrismAssembly *assembly, const Piece *piece)
{
    return &g_array_index(assembly->values, PieceValue, piece->detail);
}

static inline Mark section_end(const Section *section)
{
    return (Mark){section->fixed->len, section->pieces->len};
}

/* What a label on its first byte is worth: its address or, in a DOS segment, its offset. */
static inline uint64_t section_start(const Section *section)
{
    return section->address - section->segment.frame;
}

static inline uint32_t mark_offset(const Section *section, Mark mark)
{
    return mark.fixed + (mark.piece ? section_pieces(section)[mark.piece - 1].through : 0);
}

static inline uint32_t section_size(const Section *section)
{
    return mark_offset(section, section_end(section));
}

static inline uint32_t piece_offset(const Piece *piece)
{
    return piece->fixed + piece->through - piece->size;
}

static inline PrismPlace writing_place(const Section *section, const Writing *writing)
{
    return (PrismPlace){section_start(section) + mark_offset(section, writing->here), section_start(section)};
}

/* refusals.c */
/* Has the encoder's refusal of an instruction put into words, with what would mend it. */
void refusals_add(PrismAssembly *assembly, unsigned line, const PieceStatement *written,
                  const PrismInstruction *instruction, uint64_t address);
/* Turns each problem's suggested word into a statement to use. */
void refusals_offer_suggestions(PrismAssembly *assembly);

/* names/evaluate.c. `data` is the assembly. */
bool values_look_up(void *data, uint32_t id, PrismValue *value);
char *values_describe_undefined(void *data, uint32_t id);
/* The symbol without a value that the expression uses, or PRISM_NO_SYMBOL. */
uint32_t values_find_placeholder(const PrismAssembly *assembly, const PrismExpression *expression);
/* The position of the last line that defines something that the expression needs. */
unsigned values_last_position(const PrismAssembly *assembly, const PrismExpression *expression);
/* The tags of the labels' fragments, combined by xor: 0 for a number that GNU as knows while it reads. */
uint64_t values_fragments(const PrismAssembly *assembly, const PrismExpression *expression, bool is_address,
                          const Section *section, Mark here);
/* Starts a round of layout: works out each formula anew. */
void values_refresh(PrismAssembly *assembly);
/* While reading: works out a number from the labels so far, in which unsized pieces count as empty. */
bool values_estimate(PrismAssembly *assembly, Estimate *estimate);
/* Before layout: forgets what was worked out for estimates. */
void values_reset(PrismAssembly *assembly);
void values_report(PrismAssembly *assembly);
/* The name that an undefined symbol is a slip for, or NULL. */
const char *values_meant_name(const PrismAssembly *assembly, const Symbol *symbol);

/* layout/fragments.c */
/* The section's latest piece ends one. */
void fragments_end(Section *section);
bool fragments_end_at(const PrismInstruction *instruction);
/* An odd number that is the same for all places in one fragment. */
uint64_t fragments_tag(const Section *section, Mark mark);

/* layout/pieces.c */
typedef struct {
    PieceStatement written;
    PrismInstruction instruction;
    PrismEncoding encoding;
    const Manner *manner;
    uint64_t address;
    uint8_t placeholders; /* a bit for each operand */
    bool may_cut;         /* a value that is too large for its field */
    int64_t cut_value;    /* what that was, or 0 */
    bool passes_jump;     /* the encoding is a short branch on the opposite condition, and then a jmp */
} ResolvedPiece;

/* Gives an instruction's symbols their present values. `error` may be NULL. */
bool piece_resolve(const PrismAssembly *assembly, const Section *section, const Piece *piece, ResolvedPiece *resolved,
                   PrismDiagnostic *error);
/* Encodes it; `wide` asks for fields that hold any value, if it has such a form. */
bool piece_encode(ResolvedPiece *resolved, bool wide);
/* Encodes it in the size that layout gave it. */
bool piece_encode_final(const Piece *piece, ResolvedPiece *resolved);
/* For any other piece: its present size and, if `out` is given, its bytes. `error` may be NULL. */
bool piece_make(const PrismAssembly *assembly, const Section *section, const Piece *piece, uint32_t *size, uint8_t *out,
                PrismDiagnostic *error);
void repeat_pattern(uint8_t *out, size_t size, const void *pattern, size_t width);
uint32_t piece_padding(const PieceValue *alignment, uint32_t offset);

/* names/segments.c */
/* Before layout: forms the groups, and decides between a .com and an .exe. */
void segments_settle(PrismAssembly *assembly);
uint16_t segments_value(const PrismAssembly *assembly, unsigned section);
/* Gives a resolved instruction the override or the far pointer that its label needs. */
bool segments_apply(const PrismAssembly *assembly, const Section *section, unsigned line, ResolvedPiece *resolved,
                    PrismDiagnostic *error);
/* These list the fields that hold a segment. The first also completes a far pointer. */
void segments_emit_value(PrismAssembly *assembly, const Section *section, const Piece *piece, uint8_t *out);
void segments_emit_instruction(PrismAssembly *assembly, const ResolvedPiece *resolved);
void segments_check_sizes(PrismAssembly *assembly);

/* manner.c */
void manner_begin(PrismAssembly *assembly, const Manner *manner);
const Manner *manner_at(const PrismAssembly *assembly, unsigned line);
PrismStatus manner_encode(ResolvedPiece *resolved);
/* Whether its processor has the instruction, and the error if it has not. */
bool manner_allows(const Manner *manner, const PrismInstruction *instruction, const PrismEncoding *encoding);
void manner_refuse(PrismAssembly *assembly, unsigned line, const ResolvedPiece *resolved);

/* layout/unlinked.c */
bool unlinked_is_same_section(const Section *a, const Section *b);
/* The symbol for which a field in that section must wait, or PRISM_NO_SYMBOL. */
uint32_t unlinked_find_open(const PrismAssembly *assembly, const Section *section, const PrismExpression *expression,
                            bool is_relative, bool is_address);
/* What the line's comment says that its next open field holds, or 0. That field's fixup is not yet added. */
uint64_t unlinked_held(const PrismAssembly *assembly, unsigned line);
/* As prism_loader_place(). */
bool unlinked_place(PrismAssembly *assembly);

/* names/variables.c */
/* The first label or external name that the expression leads to, or NULL. */
const Symbol *variables_find(const PrismAssembly *assembly, PrismExpression expression, PrismSpan *span);
/* Refuses a register of another size than its MASM variable, and reads `xlat table`. */
bool variables_apply(const PrismAssembly *assembly, ResolvedPiece *resolved, PrismDiagnostic *error);

/* The steps after reading, each in a file of its name. */
void assembly_link_file(PrismAssembly *assembly, uint32_t first_symbol, const PrismSurvey *survey);
void assembly_link_program(PrismAssembly *assembly);
bool assembly_lay_out(PrismAssembly *assembly);
void assembly_emit(PrismAssembly *assembly, bool has_layout);

/* names/exports.c: the object's symbols and fixups. */
/* Notes that the field which starts at `offset` waits for `symbol`, the assembler's own. */
void exports_add_fixup(PrismAssembly *assembly, PrismFixup fixup, const PrismExpression *expression, PrismPlace place);
/* Lists the symbols, finds the entry, and has the loader bind the fixups. */
void exports_finish(PrismAssembly *assembly);

/* layout/placing.c: gives each line the final place of its bytes. */
void assembly_place_lines(PrismAssembly *assembly);

/* layout/relax.c: grows the section's jumps until each reaches its label. */
void section_relax(const PrismAssembly *assembly, Section *section);
