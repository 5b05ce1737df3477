#include "y86/records.h"

#include "text/diagnostic.h"

#include <glib/gi18n-lib.h>
#include <inttypes.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define LINES_TO_RECOGNIZE 100
#define MOST_ERRORS 999 /* one more says that reading stopped */
#define NO_BREAK_SPACE "\xc2\xa0"

typedef struct {
    const char *text;
    size_t length;
    size_t at;
} RecordCursor;

static bool looks_at(const RecordCursor *cursor, const char *prefix)
{
    size_t length = strlen(prefix);
    return cursor->length - cursor->at >= length && g_ascii_strncasecmp(cursor->text + cursor->at, prefix, length) == 0;
}

static bool take(RecordCursor *cursor, const char *prefix)
{
    bool found = looks_at(cursor, prefix);
    cursor->at += found ? strlen(prefix) : 0;
    return found;
}

/* Records copied from a web page or a PDF are lined up with no-break spaces. */
static void skip_blanks(RecordCursor *cursor)
{
    while (take(cursor, " ") || take(cursor, "\t") || take(cursor, NO_BREAK_SPACE))
        continue;
}

static PrismSpan take_hex_digits(RecordCursor *cursor)
{
    size_t start = cursor->at;
    while (cursor->at < cursor->length && g_ascii_isxdigit(cursor->text[cursor->at]))
        cursor->at++;
    return prism_span_between(start, cursor->at);
}

static bool at_comment(const RecordCursor *cursor)
{
    return cursor->at == cursor->length || cursor->text[cursor->at] == '|';
}

/* The line that starts at `*next`, which then moves to the following one; past `length` after the last. */
static RecordCursor take_line(const char *text, size_t length, size_t *next)
{
    RecordCursor line = {text + *next, 0, 0};
    while (*next + line.length < length && line.text[line.length] != '\n')
        line.length++;
    *next += line.length + 1;
    if (line.length > 0 && line.text[line.length - 1] == '\r')
        line.length--;
    if (line.text == text)
        take(&line, BYTE_ORDER_MARK);
    skip_blanks(&line);
    return line;
}

/* No line of assembly starts with a bar, or with a hex address and a colon. A debugger's lines do, but have no bar. */
static bool is_record(RecordCursor line)
{
    if (looks_at(&line, "|"))
        return true;
    if (!take(&line, "0x") || take_hex_digits(&line).length == 0 || !take(&line, ":"))
        return false;
    return memchr(line.text, '|', line.length);
}

bool prism_records_recognize(const char *text, size_t length)
{
    bool is_first = true;
    for (size_t next = 0, count = 0; next < length && count < LINES_TO_RECOGNIZE; count++) {
        RecordCursor line = take_line(text, length, &next);
        /* Further on, a bar may be part of a drawing in a block comment. */
        if (is_record(line) && (is_first || !looks_at(&line, "|")))
            return true;
        is_first &= line.at == line.length;
    }
    return false;
}

static bool read_address(RecordCursor *line, PrismRecordLine *record, PrismDiagnostic *error)
{
    size_t start = line->at;
    bool has_prefix = take(line, "0x");
    PrismSpan digits = take_hex_digits(line);
    if (!has_prefix || digits.length == 0)
        return prism_diagnostic_set(error, prism_span_between(start, MAX(line->at, start + 1)),
                                    _("A record starts with an address, such as “0x014:”, or with “|” for a comment"));
    for (size_t i = digits.start; i < line->at; i++) {
        if (record->address >> 60)
            return prism_diagnostic_set(error, digits, _("This address has more than 64 bits"));
        record->address = record->address << 4 | (unsigned)g_ascii_xdigit_value(line->text[i]);
    }
    skip_blanks(line);
    if (!take(line, ":"))
        return prism_diagnostic_set(error, prism_span_between(line->at, line->at),
                                    _("An address is hex digits, and a colon must follow them"));
    record->has_address = true;
    return true;
}

static bool read_bytes(RecordCursor *line, PrismRecordLine *record, GByteArray *bytes, PrismDiagnostic *error)
{
    record->hex_column = line->at;
    for (skip_blanks(line); !at_comment(line); skip_blanks(line)) {
        PrismSpan digits = take_hex_digits(line);
        if (digits.length == 0 || (!at_comment(line) && g_ascii_isgraph(line->text[line->at])))
            return prism_diagnostic_set(error, prism_span_between(line->at, line->at + 1),
                                        _("This is not a hex digit; only bytes may stand between the colon and “|”"));
        if (digits.length % 2)
            return prism_diagnostic_set(error, digits, _("Half a byte is left over: each byte takes two hex digits"));
        for (const char *digit = line->text + digits.start; digit < line->text + line->at; digit += 2) {
            uint8_t byte = g_ascii_xdigit_value(digit[0]) << 4 | g_ascii_xdigit_value(digit[1]);
            g_byte_array_append(bytes, &byte, 1);
        }
        if (record->size == 0)
            record->hex_column = digits.start;
        record->hex_length = line->at - record->hex_column;
        record->size += digits.length / 2;
    }
    return true;
}

static void read_comment(RecordCursor *line, PrismRecordLine *record)
{
    take(line, "|");
    take(line, " ");
    size_t end = line->length;
    while (end > line->at && g_ascii_isspace(line->text[end - 1]))
        end--;
    record->comment_column = line->at;
    record->comment_length = end - line->at;
}

typedef struct {
    uint64_t first, last;
    unsigned line;
} Extent;

/* Extents that overlap compare as equal, so a look-up finds any clash. */
static int compare_extents(gconstpointer first, gconstpointer second, gpointer unused)
{
    const Extent *a = first, *b = second;
    return (a->first > b->last) - (a->last < b->first);
}

static bool claim_memory(GTree *claimed, const PrismRecordLine *record, uint64_t memory_size, PrismDiagnostic *error)
{
    PrismSpan span = {record->hex_column, record->hex_length};
    if (record->size == 0)
        return true;
    if (record->address >= memory_size || record->size > memory_size - record->address)
        /* Translators: both placeholders are addresses in hex. */
        return prism_diagnostic_set(error, span, _("The bytes at 0x%llx do not fit into memory, which ends at 0x%llx"),
                                    (unsigned long long)record->address, (unsigned long long)memory_size - 1);
    Extent extent = {record->address, record->address + record->size - 1, error->line};
    const Extent *earlier = g_tree_lookup(claimed, &extent);
    if (earlier)
        return prism_diagnostic_set(error, span, _("These bytes overlap those of line %u at address 0x%llx"),
                                    earlier->line, (unsigned long long)MAX(extent.first, earlier->first));
    Extent *copy = g_memdup2(&extent, sizeof extent);
    g_tree_insert(claimed, copy, copy);
    return true;
}

static size_t count_lines(const char *text, size_t length)
{
    size_t count = 1;
    for (const char *at = text; count <= PRISM_MOST_RECORD_LINES && (at = memchr(at, '\n', text + length - at)); at++)
        count++;
    return count;
}

PrismRecords *prism_records_read(const char *text, size_t length, uint64_t memory_size)
{
    PrismRecords *records = g_new(PrismRecords, 1);
    size_t line_count = count_lines(text, length);
    records->is_too_long = line_count > PRISM_MOST_RECORD_LINES;
    records->lines = g_array_sized_new(FALSE, FALSE, sizeof(PrismRecordLine), records->is_too_long ? 1 : line_count);
    records->bytes = g_byte_array_new();
    records->diagnostics = g_array_new(FALSE, FALSE, sizeof(PrismDiagnostic));
    g_array_set_clear_func(records->diagnostics, (GDestroyNotify)prism_diagnostic_clear);
    g_autoptr(GTree) claimed = g_tree_new_full(compare_extents, NULL, g_free, NULL);
    if (records->is_too_long) {
        PrismDiagnostic error = {.line = 1};
        prism_diagnostic_set(&error, (PrismSpan){0}, _("A file of records may have at most %u lines"),
                             PRISM_MOST_RECORD_LINES);
        g_array_append_val(records->diagnostics, error);
        length = 0;
    }

    for (size_t next = 0; next <= length;) {
        PrismRecordLine record = {.start = next, .first_byte = records->bytes->len};
        RecordCursor line = take_line(text, length, &next);
        PrismDiagnostic error = {.line = records->lines->len + 1};
        record.length = line.length;
        if (records->diagnostics->len == MOST_ERRORS) {
            prism_diagnostic_set(&error, (PrismSpan){0}, _("There are too many errors to read on"));
            g_array_append_val(records->diagnostics, error);
            break;
        }
        if (at_comment(&line) ||
            (read_address(&line, &record, &error) && read_bytes(&line, &record, records->bytes, &error) &&
             claim_memory(claimed, &record, memory_size, &error))) {
            read_comment(&line, &record);
        } else {
            record.size = 0;
            g_byte_array_set_size(records->bytes, record.first_byte);
            g_array_append_val(records->diagnostics, error);
        }
        g_array_append_val(records->lines, record);
    }
    return records;
}

void prism_records_free(PrismRecords *records)
{
    g_array_unref(records->lines);
    g_byte_array_unref(records->bytes);
    g_array_unref(records->diagnostics);
    g_free(records);
}

/* Pads the line that began at `start`, and ends it with the bar and the comment. */
static void finish_line(GString *out, size_t start, PrismRecordLayout layout, const char *comment)
{
    size_t bar_column = layout == PRISM_RECORDS_WIDE ? 28 : 22;
    do
        g_string_append_c(out, ' ');
    while (out->len - start < bar_column);
    g_string_append_c(out, '|');
    if (comment && *comment)
        g_string_append(g_string_append_c(out, ' '), comment);
    g_string_append_c(out, '\n');
}

void prism_records_write_data(GString *out, PrismRecordLayout layout, uint64_t address, const uint8_t *bytes,
                              size_t size, const char *comment)
{
    bool wide = layout == PRISM_RECORDS_WIDE;
    size_t done = 0;
    do {
        size_t start = out->len, end = MIN(size, done + (wide ? 10 : 6));
        g_string_append_printf(out, "%s0x%03" PRIx64 ": ", wide ? "" : "  ", address + done);
        for (; done < end; done++) {
            g_string_append_c(out, "0123456789abcdef"[bytes[done] >> 4]);
            g_string_append_c(out, "0123456789abcdef"[bytes[done] & 15]);
        }
        finish_line(out, start, layout, comment);
        comment = NULL;
    } while (done < size);
}

void prism_records_write_comment(GString *out, PrismRecordLayout layout, const char *comment)
{
    finish_line(out, out->len, layout, comment);
}
