#include "y86/dialect.h"

#include "y86/instruction.h"

#include <glib/gi18n-lib.h>

#define NAMING_COMMENT "# y86: "
#define YESS_MEMORY_SIZE 0x1000

static const struct {
    const char *name;
    const char *title;
} dialects[] = {
    [PRISM_Y86_DETECT] = {"", N_("Y86")},
    [PRISM_Y86_ED1] = {"ed1", N_("Y86, first edition")},
    [PRISM_Y86_ED2] = {"ed2", N_("Y86, second edition")},
    [PRISM_Y86_YESS] = {"yess", N_("Y86, YESS")},
    [PRISM_Y86_ED3] = {"ed3", N_("Y86-64")},
};

const char *prism_y86_dialect_name(PrismY86Dialect dialect)
{
    return dialects[dialect].name;
}

const char *prism_y86_dialect_title(PrismY86Dialect dialect)
{
    return _(dialects[dialect].title);
}

PrismY86Dialect prism_y86_dialect_find(const char *name)
{
    for (unsigned dialect = PRISM_Y86_ED1; dialect <= PRISM_Y86_ED3; dialect++)
        if (g_ascii_strcasecmp(name, dialects[dialect].name) == 0)
            return dialect;
    return PRISM_Y86_DETECT;
}

uint64_t prism_y86_memory_size(PrismY86Dialect dialect)
{
    return dialect == PRISM_Y86_YESS ? YESS_MEMORY_SIZE : PRISM_Y86_MEMORY_SIZE;
}

void prism_y86_comment_word(const PrismRecordLine *record, const char *text, char word[PRISM_Y86_WORD_ROOM])
{
    const char *at = text + record->start + record->comment_column, *end = at + record->comment_length, *start;
    do {
        while (at < end && (g_ascii_isspace(*at) || *at == ':'))
            at++;
        for (start = at; at < end && (g_ascii_isalnum(*at) || *at == '_' || *at == '.');)
            at++;
    } while (at < end && *at == ':');
    size_t length = MIN(at - start, PRISM_Y86_WORD_ROOM - 1);
    for (size_t i = 0; i < length; i++)
        word[i] = g_ascii_tolower(start[i]);
    word[length] = '\0';
}

static PrismY86Dialect named_by(const PrismRecordLine *record, const char *text)
{
    const char *comment = text + record->start + record->comment_column;
    size_t skipped = strlen(NAMING_COMMENT);
    if (record->has_address || record->comment_length <= skipped ||
        g_ascii_strncasecmp(comment, NAMING_COMMENT, skipped) != 0)
        return PRISM_Y86_DETECT;
    g_autofree char *name = g_strndup(comment + skipped, record->comment_length - skipped);
    return prism_y86_dialect_find(name);
}

/* How well the records suit a dialect. Each kind of evidence counts only where those before it are level. */
enum { BY_BYTES, BY_COMMENTS, BY_LAYOUT, EVIDENCE_KINDS };

static void weigh(const PrismRecordLine *record, const uint8_t *bytes, const char *word, PrismY86Dialect dialect,
                  size_t evidence[EVIDENCE_KINDS])
{
    bool is_wide = dialect == PRISM_Y86_ED3;
    evidence[BY_LAYOUT] += is_wide == (record->comment_column >= 29 && record->hex_column < 9);
    if (word[0] == '.') {
        evidence[BY_COMMENTS] += g_str_equal(word, is_wide ? ".quad" : ".long");
        return;
    }
    PrismY86Instruction instruction = prism_y86_decode(bytes, record->size, dialect);
    if (instruction.validity == PRISM_Y86_VALID && instruction.is_usual && instruction.length == record->size) {
        evidence[BY_BYTES] += record->size;
        evidence[BY_COMMENTS] += g_str_equal(word, instruction.mnemonic);
    }
}

static bool is_stronger(const size_t a[EVIDENCE_KINDS], const size_t b[EVIDENCE_KINDS])
{
    for (unsigned kind = 0; kind < EVIDENCE_KINDS; kind++)
        if (a[kind] != b[kind])
            return a[kind] > b[kind];
    return false;
}

PrismY86Dialect prism_y86_detect(const PrismRecords *records, const char *text)
{
    size_t evidence[G_N_ELEMENTS(dialects)][EVIDENCE_KINDS] = {{0}};
    for (unsigned line = 0; line < records->lines->len; line++) {
        const PrismRecordLine *record = &g_array_index(records->lines, PrismRecordLine, line);
        PrismY86Dialect named = named_by(record, text);
        if (named != PRISM_Y86_DETECT)
            return named;
        if (record->size == 0)
            continue;
        char word[PRISM_Y86_WORD_ROOM];
        prism_y86_comment_word(record, text, word);
        for (unsigned dialect = PRISM_Y86_ED1; dialect <= PRISM_Y86_ED3; dialect++)
            weigh(record, records->bytes->data + record->first_byte, word, dialect, evidence[dialect]);
    }
    PrismY86Dialect best = PRISM_Y86_ED2;
    for (unsigned dialect = PRISM_Y86_ED1; dialect <= PRISM_Y86_ED3; dialect++)
        if (is_stronger(evidence[dialect], evidence[best]))
            best = dialect;
    return best;
}

char *prism_y86_name_dialect(const char *text, PrismY86Dialect dialect)
{
    g_autoptr(PrismRecords) records = prism_records_read(text, strlen(text), PRISM_Y86_MEMORY_SIZE);
    GString *out = g_string_new(NULL);
    if (dialect != PRISM_Y86_DETECT) {
        g_autofree char *comment = g_strconcat(NAMING_COMMENT, dialects[dialect].name, NULL);
        prism_records_write_comment(out, dialect == PRISM_Y86_ED3 ? PRISM_RECORDS_WIDE : PRISM_RECORDS_CLASSIC,
                                    comment);
    }
    const PrismRecordLine *lines = &g_array_index(records->lines, PrismRecordLine, 0);
    for (unsigned line = 0; line < records->lines->len; line++) {
        gssize length = line + 1 < records->lines->len ? (gssize)(lines[line + 1].start - lines[line].start) : -1;
        if (named_by(&lines[line], text) == PRISM_Y86_DETECT)
            g_string_append_len(out, text + lines[line].start, length);
    }
    return g_string_free(out, FALSE);
}
