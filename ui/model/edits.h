/* Changes to a session's text. Each is one undo step, works on a blank or faulty line too, and has assembled the text
 * and emitted the session's signals by the time it returns. On a derived line they do nothing. In a long
 * text, a new label or syntax comes later (model/rewrite.h). */
#pragma once

#include "model/splice.h"

/* The line without its label, its comment and the space around them; "" if nothing is left. */
char *prism_session_dup_statement(PrismSession *self, int line);

/* Keeps the line's label, indentation and comment. A newline in `statement` starts a further line. */
void prism_session_replace_statement(PrismSession *self, int line, const char *statement);

/* Rewrites the line so that it assembles to exactly these bytes: as instructions where they have a spelling, and as
 * data where not. For flipped bits and other encodings, in x86 and Y86. */
void prism_session_replace_bytes(PrismSession *self, int line, const uint8_t *bytes, size_t length);

/* The label that the line defines, or NULL. */
char *prism_session_dup_label(PrismSession *self, int line);

/* NULL or "" removes the label. Giving it another name renames its uses too. */
void prism_session_set_label(PrismSession *self, int line, const char *name);

/* Adds a line, indented like its neighbours, and makes it current. A blank `line` is filled instead. */
void prism_session_insert_below(PrismSession *self, int line, const char *statement);

/* The text that this puts at the line's end or, if it `fills`, in the line's place. */
char *prism_lines_to_add(const PrismProgram *program, int line, const char *statement, bool *fills);

/* Swaps the line with the next (1) or previous (-1) one, if there is one. The current line goes with it. */
void prism_session_move_line(PrismSession *self, int line, int direction);
void prism_session_delete_line(PrismSession *self, int line);

/* These write a directive into the text, or change the one that is there. A new syntax respells the instructions. */
void prism_session_set_mode(PrismSession *self, PrismMode mode);
void prism_session_set_assembler(PrismSession *self, PrismAssembler assembler);
void prism_session_set_syntax(PrismSession *self, PrismSyntax syntax);
void prism_session_set_dialect(PrismSession *self, unsigned variant);

/* Writes the comment that links this file into the program. Says why not, if it cannot. */
void prism_session_link_file(PrismSession *self, GFile *file);

/* Writes the comment "; run: OPTIONS". NULL or "" removes it. */
void prism_session_set_run_comment(PrismSession *self, const char *options);
