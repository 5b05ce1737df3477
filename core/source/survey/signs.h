/* What the words of one statement show of its dialect and its mode. Private to the survey. */
#pragma once

#include "source/survey/survey.h"

typedef enum {
    SIGN_NASM = 1 << 0,              /* a directive that only NASM has */
    SIGN_NASM_PREPROCESSOR = 1 << 1, /* %define and its kin */
    SIGN_MASM = 1 << 2,
    SIGN_GNU = 1 << 3,
    SIGN_FASM = 1 << 4,
    HINT_NASM = 1 << 5,   /* `bits`, which people also put above text of other dialects */
    HINT_MASM = 1 << 6,   /* `ptr` and MASM's type names */
    HINT_OFFSET = 1 << 7, /* `offset`, which is needless unless a bare name means the contents */
    SIGN_INTEL = 1 << 8,  /* a register without %, a bracket or `db` */
    HINT_ATT = 1 << 9,    /* a mnemonic that only AT&T syntax has */
    SIGN_INTEL_SYNTAX = 1 << 10,
    SIGN_ATT_SYNTAX = 1 << 11,
    SIGN_NAMES_MODE = 1 << 12,
    SIGN_64_BITS = 1 << 13,
    HINT_PORT = 1 << 17, /* `in` or `out` with the port as a number */
    HINT_WIDE_REGISTER = 1 << 18,
    SIGN_SEGMENT = 1 << 19, /* MASM's, with a name that is not a compiler's */
    SIGN_LLVM = 1 << 20,
    /* These tell the survey how to go on. */
    SIGN_INCLUDE = 1 << 14,
    SIGN_COMMENT = 1 << 15,
    SIGN_END = 1 << 16,
    SIGN_OPENS_BLOCK = 1 << 22, /* of a macro or a condition, whose lines may never be assembled */
    SIGN_CLOSES_BLOCK = 1 << 23,
    SIGN_EMU8086 = 1 << 21,
} Signs;

/* The signs of the statement's directive. The lexer starts after the labels, and is left after that word. `seen` are
 * the signs of the text so far. */
unsigned signs_of_directive(PrismLexer *lexer, unsigned seen);

/* The signs among a statement's operands. The lexer starts on its first word, and is left at its end. */
unsigned signs_of_operands(PrismLexer *lexer, PrismTakenNames taken, PrismModeReason *reason);

/* Those of APX's registers that a statement which starts here defines or declares as names. */
PrismTakenNames signs_of_taken_names(PrismLexer lexer);

/* These two are much quicker than reading a line, and may find more than there is. The first says whether one of its
 * first words may be a directive with signs. The second finds the next `ptr`, `offset` or `rel` whose hint is not among
 * `seen`. */
bool signs_may_have_directive(const char *text, size_t length, PrismSyntax syntax);
const char *signs_find_hint(const char *text, const char *end, unsigned seen);

/* Whether the comment is one of emu8086's settings, such as #make_com# or #start=robot.exe#. */
bool signs_show_emu8086(const char *comment, size_t length);

/* Whether a register with % stands in a statement of the text. */
bool signs_show_att(const char *text, size_t length);
