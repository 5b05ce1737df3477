/* The preprocessor of GNU as, and the C preprocessor that a .S file goes through before it. Private to this folder. */
#pragma once

#include "source/preprocessing/preprocessor.h"

typedef struct CPreprocessor CPreprocessor;

typedef struct {
    PrismSource *source;
    CPreprocessor *c;
    NameTable *directives, *macros;
    GHashTable *registers; /* by the names that the text gave them */
    unsigned call_count;   /* what \@ means */
    unsigned local_count;  /* of the names that LOCAL made */
    bool is_alternate;     /* after .altmacro */
    /* While a block is collected. */
    int block, depth;
} Gnu;

typedef enum {
    GNU_BLOCK_MACRO = 1,
    GNU_BLOCK_REPEAT,
} GnuBlock;

/* `operands` are without comments and needless blanks. */
typedef bool GnuDirective(Gnu *gnu, const char *operands, int variant);

/* preprocessor.c: sets aside the lines up to the block's end. NULL if it has none. */
GArray *gnu_collect(Gnu *gnu, GnuBlock block);

/* words.c */
/* Takes a name, which may be empty, off the front. */
Text gnu_name(const char **at, const char *end);
/* The operands as GNU as's macros see them. */
char *gnu_scrub(Text operands, PrismSyntax syntax);
/* Moves past blanks and one comma. */
void gnu_skip_comma(const char **at);
/* Takes one argument, without its quotes. NULL after an error. */
char *gnu_argument(Gnu *gnu, const char **at);

/* macros.c */
typedef struct GnuMacro GnuMacro;
NameTable *gnu_new_macros(void);
GnuDirective gnu_read_macro, gnu_read_purgem, gnu_read_irp;
bool gnu_call(Gnu *gnu, GnuMacro *macro, const char *arguments);

/* registers.c */
bool gnu_names_register(const Gnu *gnu, Text statement);
/* For the current line's only statement, which starts there. Returns false if it names a register, and so is done. */
bool gnu_replace_registers(Gnu *gnu, const char *statement);

/* tests.c */
typedef enum {
    GNU_IF_NEGATIVE = 1 << 0, /* these three are the values for which a test of a number holds */
    GNU_IF_ZERO = 1 << 1,
    GNU_IF_POSITIVE = 1 << 2,
    GNU_IF_NOT = 1 << 3,
    GNU_IF_DEFINED = 1 << 4,
    GNU_IF_BLANK = 1 << 5,
    GNU_IF_SAME = 1 << 6,
    GNU_IF_SAME_STRINGS = 1 << 7,
} GnuTest;
GnuDirective gnu_read_if, gnu_read_elseif;

/* c-directives.c */
CPreprocessor *c_preprocessor_new(PrismSource *source);
void c_preprocessor_free(CPreprocessor *c);
/* Whether gcc would have the file go through the C preprocessor. */
bool c_preprocessor_is_certain(const CPreprocessor *c);
bool c_preprocessor_continues(const CPreprocessor *c);
/* Deals with the current line. Returns false if that leaves nothing for GNU as. */
bool c_preprocessor_read(CPreprocessor *c, bool is_collecting);
/* The innermost included file is one that only GNU as reads. */
void c_preprocessor_pass_over_file(CPreprocessor *c);
