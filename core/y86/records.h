/* .yo records: `0xADDRESS: hex bytes | comment`. Y86 object files are made of them, and x86 programs can be too. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

#define PRISM_MOST_RECORD_LINES 4000000

/* One line of the file. Columns are byte offsets into the line. */
typedef struct {
    uint64_t address;
    uint32_t start;      /* of the line in the text */
    uint32_t length;     /* without the line ending */
    uint32_t first_byte; /* in PrismRecords.bytes */
    uint32_t size;
    uint32_t hex_column, hex_length;         /* the bytes as written */
    uint32_t comment_column, comment_length; /* what follows `| `, without blanks at its end */
    bool has_address;
} PrismRecordLine;

typedef struct {
    GArray *lines; /* PrismRecordLine, one for each line of the text */
    GByteArray *bytes;
    GArray *diagnostics; /* PrismDiagnostic, in line order. A line with an error has no bytes. */
    bool is_too_long;    /* it was refused unread, and counts as empty */
} PrismRecords;

/* Whether the text starts with a comment record, or has a data record near its start. Other lines may be faulty. */
bool prism_records_recognize(const char *text, size_t length);

/* Never NULL. Bytes must lie below the address `memory_size` and must not overlap. Reading stops after a
 * thousand errors. */
PrismRecords *prism_records_read(const char *text, size_t length, uint64_t memory_size);
void prism_records_free(PrismRecords *records);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PrismRecords, prism_records_free)

typedef enum {
    PRISM_RECORDS_CLASSIC, /* the address in column 2, six bytes a line, `|` in column 22 */
    PRISM_RECORDS_WIDE,    /* Y86-64: the address in column 0, ten bytes a line, `|` in column 28 */
} PrismRecordLayout;

/* Appends a data record. Bytes that do not fit go on further lines, which have no comment. `size` may be 0. */
void prism_records_write_data(GString *out, PrismRecordLayout layout, uint64_t address, const uint8_t *bytes,
                              size_t size, const char *comment);
void prism_records_write_comment(GString *out, PrismRecordLayout layout, const char *comment);
