/* Reads a line again for what the assembler did not keep. */
#pragma once

#include "program/assembly.h"

typedef struct {
    char *texts[PRISM_MAX_OPERANDS];        /* of the values that have symbols */
    PrismSpan operands[PRISM_MAX_OPERANDS]; /* in the line */
} WrittenValues;

/* Leaves `values` empty if a macro wrote the statement. */
void written_values_read(WrittenValues *values, const PrismProgram *program, unsigned line,
                         const PieceStatement *written);
void written_values_clear(WrittenValues *values);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(WrittenValues, written_values_clear)

/* Starts a lexer on the line's statement, after any label. */
void line_start_statement(PrismLexer *lexer, const PrismProgram *program, unsigned line);

/* Appends one of the line's instructions in any syntax, with its values as the user wrote them. */
void line_instruction_print(GString *out, const PrismProgram *program, unsigned line,
                            const PrismLineInstruction *instruction, PrismSyntax syntax);

/* Whether the text reads as an instruction in that line's mode and syntax, whatever its names are. */
bool statement_can_be_read(const char *text, const PrismLine *line);
