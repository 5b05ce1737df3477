/* Which dialect a text is in: the one that its run comment names, or that its records fit best. */
#include "y86/dialect.h"

#include "run/options.h"
#include "y86/instruction.h"

const char *prism_y86_comment_word(const PrismRecordLine *record, const char *text, char word[PRISM_Y86_WORD_ROOM])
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
    return at;
}

/* How well the records suit a dialect. Each kind of evidence counts only where those before it are level. */
enum {
    BY_BYTES,
    BY_COMMENTS,
    BY_LAYOUT,
    EVIDENCE_KINDS
};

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

PrismY86Dialect prism_y86_named_dialect(const char *text, size_t length)
{
    g_auto(PrismCall) call = {0};
    bool is_named = prism_call_read_comment(&call, text, length, &(unsigned){0}, NULL) && call.y86;
    return is_named ? prism_y86_dialect_find(call.y86) : PRISM_Y86_DETECT;
}

PrismY86Dialect prism_y86_detect(const PrismRecords *records, const char *text)
{
    const PrismRecordLine *last = &g_array_index(records->lines, PrismRecordLine, records->lines->len - 1);
    PrismY86Dialect named = prism_y86_named_dialect(text, last->start + last->length);
    if (named)
        return named;

    size_t evidence[PRISM_Y86_ED3 + 1][EVIDENCE_KINDS] = {{0}};
    for (unsigned line = 0; line < records->lines->len; line++) {
        const PrismRecordLine *record = &g_array_index(records->lines, PrismRecordLine, line);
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
    size_t length = strlen(text), old_length;
    unsigned line;
    g_auto(PrismCall) call = {0};
    const char *old = prism_call_find_comment(text, length, &old_length, &line);
    bool replaces = old && prism_call_read_comment(&call, text, length, &line, NULL);
    g_free(call.y86);
    call.y86 = dialect == PRISM_Y86_DETECT ? NULL : g_strdup(prism_y86_dialect_name(dialect));
    g_autofree char *options = prism_call_to_string(&call);
    if (replaces)
        return g_strdup_printf("%.*s %s%s", (int)(old - text), text, options, old + old_length);

    GString *out = g_string_new(NULL);
    g_autofree char *comment = g_strconcat("# run: ", options, NULL);
    if (*options && prism_records_recognize(text, length))
        prism_records_write_comment(out, prism_y86_layout(dialect), comment);
    else if (*options)
        g_string_append_printf(out, "%s\n", comment);
    return g_string_free(g_string_append(out, text), FALSE);
}
