/* Tells what a file is, and reads it: one table of all that can be opened. */
#pragma once

#include "formats/listings/listing.h"
#include "program/error.h"
#include "program/program.h"

typedef enum {
    PRISM_DOCUMENT_SOURCE,
    PRISM_DOCUMENT_Y86, /* .yo records, which stay as they are */
    /* These become source text on opening, so saving that text must not overwrite the file. */
    PRISM_DOCUMENT_RECORDS, /* x86 in .yo records */
    PRISM_DOCUMENT_HEX,
    PRISM_DOCUMENT_FLAT,
    PRISM_DOCUMENT_BINARY, /* ELF, COFF, PE, MZ or an archive */
} PrismDocumentKind;

typedef struct {
    GBytes *contents;
    const char *name;    /* or NULL */
    const char *charset; /* to try first, or NULL */
    const char *symbol;  /* the function to take, or NULL for all code */
    bool as_bytes;       /* it is known to hold no source: any text but records is hex */
    bool as_binary;      /* it is machine code, whatever it looks like */
    PrismMode mode;      /* of a binary's code, or 0 to believe the file */
} PrismFileToRead;

/* A text to edit, or else a binary or an object to disassemble. */
typedef struct {
    PrismDocumentKind kind;
    GBytes *text; /* UTF-8; a NUL follows it, uncounted */
    const char *charset;
    PrismBinary *binary;
    PrismListing listing; /* what it says beside the bytes, if the binary was read from one */
    PrismObject *object;
    PrismMode mode; /* of the object's code */
} PrismFileRead;

bool prism_read_file(const PrismFileToRead *file, PrismFileRead *read, GError **error);
void prism_file_read_clear(PrismFileRead *read);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PrismFileRead, prism_file_read_clear)
