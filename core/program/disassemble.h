/* Bytes to a source text that assembles back to exactly those bytes. */
#pragma once

#include "binary/binary.h"
#include "program/program.h"

typedef struct {
    PrismMode mode;
    PrismSyntax syntax;
    uint64_t address;       /* of the first byte */
    bool fragment;          /* lines to go into another text: none that name the mode, syntax or origin */
    const PrismProgram *in; /* that text, whose labels the new ones avoid, or NULL */
    unsigned line;          /* of that text, near which they go */
    bool (*progress)(double fraction, void *data); /* as in PrismProgramOptions */
    void *progress_data;
} PrismDisassemblyOptions;

/* Appends `db 0x0f, 0xff`, or GNU's `.byte`. */
void prism_append_data(GString *out, const uint8_t *bytes, size_t size, PrismSyntax syntax);

/* The same for bytes that read better as a string. */
void prism_append_text(GString *out, const uint8_t *bytes, size_t size, PrismSyntax syntax);

/* Branch targets get labels. Bytes with no spelling as an instruction become data. NULL only if cancelled.
 * A text that is past PRISM_MAX_SOURCE_SIZE could not be assembled, and is left unfinished. */
GString *prism_disassemble(const uint8_t *bytes, size_t size, const PrismDisassemblyOptions *options);

/* Something to say of the line that holds an address. */
typedef struct {
    uint64_t address;
    const char *text; /* for the line's comment, or NULL */
    bool is_data;     /* the bytes up to the next remark are no whole instruction */
    bool is_marked;   /* the listing points at this line */
} PrismRemark;

/* Which code of a binary to write: a function, or else a range, or else all. */
typedef struct {
    PrismSyntax syntax;
    const PrismBinaryFunction *function;
    uint64_t address, size; /* the range starts in a section of code */
    const GArray *remarks;  /* PrismRemark, by address; or NULL */
    unsigned *marked_line;  /* is set to the line of the marked remark; may be NULL */
    bool (*progress)(double fraction, void *data);
    void *progress_data;
} PrismExcerpt;

/* The same with the binary's names. Each line of the text has the address that its bytes have in the binary, and the
 * names of what lies outside are defined at its end. Code that is not linked yet is followed by the functions and the
 * data that it uses, so that it runs. Fails if it is cancelled, or the text would be too large to assemble. */
GString *prism_disassemble_binary(const PrismBinary *binary, const PrismExcerpt *excerpt, GError **error);

/* Gives `text` back if it is whole. Otherwise it is freed, and the error says why it is not. */
GString *prism_disassembly_check(GString *text, GError **error);
