/* The ModRM, SIB, register and opcode tables as grids of cells, which the window and the figures both draw. */
#pragma once

#include "codec/encoding.h"
#include "text/syntax.h"

#include <glib.h>

typedef enum {
    PRISM_TABLE_MODRM,    /* with 32- or 64-bit addresses */
    PRISM_TABLE_MODRM_16, /* with 16-bit addresses */
    PRISM_TABLE_SIB,
    PRISM_TABLE_REGISTERS,
    PRISM_TABLE_OPCODES,
} PrismTableKind;

typedef struct {
    PrismTableKind kind;
    PrismMode mode;
    PrismSyntax syntax;
    PrismSpace space; /* with `map`, which opcode map */
    unsigned map;
    /* The instruction whose cells are lit, or NULL. Where it has a ModRM or SIB byte, those tables show what each
     * value would mean in this instruction, with its opcode and prefixes; otherwise they show a mov. */
    const PrismEncoding *current;
} PrismTableRequest;

typedef enum {
    PRISM_CELL_TITLE,   /* names a row or column of headings: "mod", "reg" */
    PRISM_CELL_BITS,    /* a heading that is a field's value: "101" */
    PRISM_CELL_HEADING, /* a heading that says what the value means: "[rbx+disp8]" */
    PRISM_CELL_VALUE,   /* in the body, and part of an instruction */
    PRISM_CELL_OTHER,   /* in the body, but no instruction: a prefix, an escape byte, an unused value */
} PrismCellRole;

typedef struct {
    PrismCellRole role;
    unsigned row, column;
    unsigned rows, columns; /* how many it spans */
    char *text;             /* plain and short; may be empty */
    char *detail;           /* a second, smaller line, or NULL */
    char *description;      /* a sentence, for cells of the body; otherwise NULL */
    int field;              /* the PrismFieldKind whose colour it has, or -1 */
    bool special;           /* an exception to the table's pattern, such as "a SIB byte follows" */
    bool lit;               /* the current instruction's cell, or one of its headings */
    unsigned value;         /* in the body: the byte, or the PrismRegister */
    PrismEncoding example;  /* of a PRISM_CELL_VALUE: the instruction that it loads, encoded at address 0 */
} PrismTableCell;

typedef struct {
    char *title;
    char *caption; /* how to read it */
    unsigned rows, columns;
    unsigned heading_rows, heading_columns; /* the body starts after these */
    GArray *cells;                          /* PrismTableCell; no two overlap */
} PrismTable;

PrismTable *prism_table_new(const PrismTableRequest *request);
void prism_table_free(PrismTable *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PrismTable, prism_table_free)

/* The forms (const PrismForm *) that share one cell of the request's opcode map. */
GPtrArray *prism_table_opcode_forms(const PrismTableRequest *request, unsigned opcode);

/* A typical instruction of a form. A register that the form keeps in its opcode is taken from `opcode`, unless that
 * is negative. False if the mode lacks the form. */
bool prism_table_form_example(const PrismForm *form, int opcode, PrismMode mode, PrismEncoding *example);

/* Moves a request to the ModRM table or the opcode map that holds its current instruction. */
void prism_table_follow(PrismTableRequest *request);

/* The current instruction's cell in the request's opcode map, or -1. */
int prism_table_current_opcode(const PrismTableRequest *request);

/* "One byte", "0F 38", "EVEX MAP5". */
char *prism_table_map_name(PrismSpace space, unsigned map);
