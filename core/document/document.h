/* The one way from a file or a text, x86 or Y86, to a program, its explanations and its run. */
#pragma once

#include "formats/readers.h"

typedef struct {
    PrismProgramOptions program;
    int y86_dialect;    /* 0: the text decides */
    const char *symbol; /* the function to take from a binary; NULL takes all its code */
    bool has_address;   /* take the function around `address`; of bytes without functions, those from there on */
    uint64_t address;
    bool as_bytes;  /* the file is known to hold no source: any text but records is hex */
    bool as_binary; /* it is machine code, whatever it looks like */
} PrismDocumentOptions;

typedef struct {
    PrismDocumentKind kind;
    GBytes *text;          /* UTF-8 without a byte-order mark; a NUL follows it, uncounted */
    const char *charset;   /* for PrismProgramOptions */
    unsigned line;         /* where the cursor belongs, from 0: the one that a listing marks, or that has the address */
    uint64_t function_end; /* the address after the function that `symbol` names */
} PrismDocument;

void prism_document_clear(PrismDocument *document);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PrismDocument, prism_document_clear)

/* A file's contents, or standard input's for "-". Refuses what is past the limit.
 * A NUL follows them, uncounted, unless they are a large binary, which is mapped and has no limit. */
GBytes *prism_document_read(const char *path, GError **error);

/* Turns a file's contents into editable text. Its name, which may be NULL, helps to tell what it is.
 * `options` may be NULL. Error messages do not repeat the name. */
bool prism_document_open(PrismDocument *document, GBytes *contents, const char *name,
                         const PrismDocumentOptions *options, GError **error);

/* The program of an editable text, which is x86 source, Y86 source or Y86 records. NULL only if cancelled. */
PrismProgram *prism_document_assemble(GBytes *text, const PrismDocumentOptions *options);

/* Changes the file's contents and nothing else about it. A full disk leaves it as it was. */
bool prism_document_save(const char *path, const void *contents, size_t size, GError **error);
/* The same for what can be made again: it does not wait for the disk. */
bool prism_document_write_output(const char *path, const void *contents, size_t size, GError **error);
