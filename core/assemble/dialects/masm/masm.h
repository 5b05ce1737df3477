/* What MASM's directives share. Private to this folder. */
#pragma once

#include "assemble/reader/reader.h"

typedef enum {
    MODEL_NONE,
    MODEL_TINY,
    MODEL_SMALL,
    MODEL_COMPACT,
    MODEL_MEDIUM,
    MODEL_LARGE,
    MODEL_HUGE,
    MODEL_FLAT,
} Model;

/* The segments that `.model` makes. */
typedef enum {
    SEGMENT_CODE,
    SEGMENT_CONST,
    SEGMENT_DATA,
    SEGMENT_BSS,
    SEGMENT_STACK,
    SEGMENT_FAR_DATA,
    SEGMENT_FAR_BSS,
} UsualSegment;

/* A segment that `ends` has yet to close, and what it then goes back to. */
typedef struct {
    unsigned section, outer;
    PrismMode outer_mode;
} OpenSegment;

typedef struct {
    Model model;
    bool has_far_stack;
    GHashTable *indexes; /* of the sections, by any spelling of their names */
    GHashTable *groups;  /* the name of each member's group */
    GArray *open;        /* OpenSegment */
    GPtrArray *assumed;  /* six names for each of this file's assumptions; they may be defined later */
} Segments;

#define LONGEST_NAME 247

/* Whose way of passing arguments: in which order, and who takes them off the stack. */
typedef enum {
    LANGUAGE_NONE,
    LANGUAGE_C,
    LANGUAGE_STDCALL,
    LANGUAGE_PASCAL,
} Language;

typedef struct {
    Language language;
    bool is_far, is_private;
    bool takes_more;       /* its last parameter is `vararg` */
    GPtrArray *parameters; /* Field */
    uint32_t size;         /* of those on the stack */
} Signature;

typedef struct Type {
    const char *name;
    uint32_t size;
    bool is_signed, is_real;
    bool is_made;               /* by the text, so that the parser does not know its name */
    unsigned index;             /* among those */
    const struct Type *target;  /* of a pointer, or NULL */
    const Signature *signature; /* of `typedef proto`, or NULL */

    /* Of a structure. */
    GPtrArray *fields;   /* Field, in their order; NULL for any other type */
    GHashTable *members; /* Field, by name */
    uint32_t alignment;
    unsigned depth;
    bool is_union;
} Type;

/* A field, a variable, a parameter or a local. */
typedef struct {
    const Type *type;
    uint32_t size;       /* of all its items */
    uint32_t length;     /* the count of the `dup` that it starts with, or 1; 0 if only the symbol knows these two */
    int64_t offset;      /* in its structure, or from the frame pointer */
    const char *initial; /* a field's default, as it was written */
} Field;

typedef struct {
    Type *type;
    uint32_t alignment; /* the most that a field gets */
    unsigned line;
} OpenStructure;

typedef struct {
    Signature *signature;  /* NULL outside a procedure */
    GHashTable *variables; /* Field */
    GArray *saved;         /* PrismRegister */
    uint32_t local_size;
    bool awaits_prologue;
    bool is_by_hand; /* its frame is made and removed by its own instructions */
} Procedure;

typedef enum {
    FRAME_LOCALS,
    FRAME_ARGUMENTS,
    FRAME_SAVED,
} FramePart;

typedef enum {
    BLOCK_IF,
    BLOCK_WHILE,
    BLOCK_REPEAT,
} BlockKind;

typedef enum {
    CONTROL_ELSEIF,
    CONTROL_ELSE,
    CONTROL_ENDIF,
    CONTROL_ENDW,
    CONTROL_UNTIL,
    CONTROL_UNTILCXZ,
    CONTROL_BREAK,
    CONTROL_CONTINUE,
} ControlWord;

/* An open `.if`, `.while` or `.repeat`. A label's number is 0 until something jumps there. */
typedef struct {
    BlockKind kind;
    unsigned line;
    unsigned next; /* the next branch, or a loop's test */
    unsigned top, end;
    const char *test; /* the code for the condition of `.while` */
} ControlBlock;

typedef enum {
    BRACKETS_UNSETTLED,
    BRACKETS_ARE_NUMBER,
    BRACKETS_ARE_MEMORY,
} Brackets;

/* Its tables find a name in any letter case. */
typedef struct {
    GArray *owned;
    Segments segments;

    GHashTable *types;
    GHashTable *fields;    /* of all structures */
    GHashTable *variables; /* Field: those whose type is more than a size */
    GPtrArray *made_types;
    GArray *structures;       /* OpenStructure */
    const Type *pointers[16]; /* what `assume` says of each general register */
    uint64_t filled_fields;

    GHashTable *signatures;
    Procedure procedure;
    GArray *blocks;
    unsigned label_count;

    Language language;
    unsigned radix;
    Brackets brackets;
    bool has_private_procedures, lacks_prologues, lacks_epilogues;
} Masm;

/* An operand or an expression in plain words, and what they stand for. */
typedef struct {
    GString *text;
    Field field;       /* what it names; the type is NULL if that is not known */
    const Type *cast;  /* by `ptr`, or NULL */
    PrismRegister reg; /* if it is no more than that */
    bool has_changed;
    bool has_brackets, has_register, has_variable;
    bool has_name; /* other than a constant's */
    bool in_frame, is_offset;
    bool has_size;   /* its text says `dword ptr` or the like */
    bool needs_size; /* its text has lost the name that gave one */
    bool is_unknown; /* it uses something from a file that could not be read */
} Operand;

static inline void operand_clear(Operand *operand)
{
    if (operand->text)
        g_string_free(operand->text, TRUE);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Operand, operand_clear)

static inline bool masm_is_memory(const Operand *operand)
{
    return (operand->has_brackets || operand->has_variable) && !operand->is_offset;
}

static inline bool masm_has_far_code(Model model)
{
    return model >= MODEL_MEDIUM && model <= MODEL_HUGE;
}

static inline PrismLexer lexer_after(const PrismLexer *lexer)
{
    PrismLexer next = *lexer;
    prism_lexer_next(&next);
    return next;
}

#define IS_ANY PRISM_LEXER_IS_ANY

/* state.c. What these make or own lasts to the end of the file. */
Masm *masm_of(Reader *reader);
void masm_clear(Reader *reader, Masm *masm);
void *masm_own(Reader *reader, void *data, GDestroyNotify free_data);
const char *masm_keep(Reader *reader, PrismSpan span);
GHashTable *masm_new_table(Reader *reader, GDestroyNotify free_value);
GPtrArray *masm_new_list(Reader *reader, GDestroyNotify free_item);
void *masm_find(GHashTable *table, const char *name, size_t length);
/* Whether the code must do without `leave` and `push 5`. */
bool masm_is_for_8086(const Reader *reader);
/* The register as wide as the mode: bp, ebp or rbp. */
const char *masm_register(const Reader *reader, PrismRegister reg);
bool masm_take_language(PrismLexer *lexer, Language *language);

/* types.c */
const Type *masm_type_of_size(uint32_t size);
const Type *masm_find_type(Reader *reader, const char *name, size_t length);
/* The type that the token names, which may also be `db` and its kin; or NULL. */
const Type *masm_data_type(Reader *reader, const PrismLexer *lexer);
Type *masm_new_type(Reader *reader, const Type *like);
bool masm_read_type(Reader *reader, const Type **type);
void masm_note_variable(Reader *reader, PrismSpan name, Field variable);

/* operands.c */
/* Clear the operand also if it fails. */
bool masm_resolve(Reader *reader, PrismSpan span, Operand *operand);
const Type *masm_operand_type(const Operand *operand);
void masm_add_size(Operand *operand);
/* Reads a constant that may use types, up to the token `stop`. */
bool masm_constant(Reader *reader, int stop, int64_t *value);
/* These move the lexer to the next comma, and to the end. */
PrismSpan masm_take_operand(PrismLexer *lexer);
PrismSpan masm_take_rest(PrismLexer *lexer);

/* brackets.c */
Brackets masm_brackets_of(Reader *reader);

/* segments.c */
DirectiveReader read_model, read_usual_segment, read_stack, read_group, read_assume, read_startup, read_exit;
bool masm_close_segment(Reader *reader);
void masm_finish_segments(Reader *reader, Segments *segments);

/* structures.c. The lexer stands after the type. */
DirectiveReader read_structure;
bool masm_close_structure(Reader *reader);
bool masm_read_field(Reader *reader, PrismSpan name, const Type *type);
bool masm_read_variable(Reader *reader, PrismSpan name, const Type *type);
bool masm_align_field(Reader *reader, bool is_even);

/* control.c */
DirectiveReader read_block_start, read_block_part;
/* Reports one that is still open. */
void masm_close_blocks(Reader *reader);

/* procedures.c */
DirectiveReader read_proc, read_endp, read_frame_part;
/* Has a result also if it sets the parser's error. `procedure` may be NULL. */
Signature *masm_read_signature(Reader *reader, Procedure *procedure);
bool masm_callee_pops(const Reader *reader, const Signature *signature);
uint32_t masm_stack_size(const Reader *reader, uint32_t size);
void masm_append_prologue(Reader *reader, GString *code);
/* At `ret`: returns whether it stands for more than itself, and has then been read. */
bool masm_generate_epilogue(Reader *reader);

/* invoke.c */
DirectiveReader read_invoke;

/* declarations.c */
DirectiveReader read_shared_names, read_typedef, read_option, read_radix;

/* statements.c */
bool masm_read_statement(Reader *reader, bool *is_read);
