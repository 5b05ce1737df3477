/* The output of `perf annotate`: objdump's, with each instruction's share of the samples before it. */
#include "formats/listings/parsers.h"

#include "codec/encode.h"
#include "program/error.h"
#include "source/debugger.h"
#include "text/parser.h"

#include <glib/gi18n-lib.h>

typedef struct {
    const char *shares; /* "11.84", or one for each event */
    size_t shares_length;
    double share;
    bool is_ruled; /* a ':' follows them, as with --stdio */
} Samples;

/* Moves the line past its first columns. */
static Samples take_samples(HexReader *line)
{
    skip_space(line);
    Samples samples = {line->at};
    for (HexReader word = *line;; skip_space(&word)) {
        size_t length = strspn(word.at, "0123456789.%");
        word.at += length;
        if (!length || (word.at < word.end && !g_ascii_isspace(*word.at) && !starts_with(&word, "│")))
            break;
        samples.share = MAX(samples.share, g_ascii_strtod(word.at - length, NULL));
        samples.shares_length = word.at - samples.shares;
        line->at = word.at;
    }
    skip_space(line);
    samples.is_ruled = take(line, ":");
    return samples;
}

static bool is_title(HexReader line)
{
    skip_space(&line);
    if (!take(&line, "Percent") && !take(&line, "Samples") && !take(&line, "Period"))
        return false;
    skip_space(&line);
    return line.at == line.end || take(&line, "|") || take(&line, "│");
}

bool perf_recognize(const char *text)
{
    const char *end = text + strlen(text);
    bool has_title = false;
    for (HexReader line = {0}; next_line(&line, text, end);) {
        has_title |= is_title(line);
        Samples samples = take_samples(&line);
        uint64_t address;
        bool has_bytes, is_share = memchr(samples.shares, '.', samples.shares_length);
        if (samples.is_ruled
                ? samples.shares_length && (has_title || is_share) && rows_starts_row(&line, &address, &has_bytes)
                : is_share && (has_title || starts_with(&line, "│")))
            return true;
    }
    return false;
}

static char *describe_samples(const Samples *samples)
{
    bool is_share =
        memchr(samples->shares, '.', samples->shares_length) && !memchr(samples->shares, '%', samples->shares_length);
    return samples->share > 0
               ? g_strdup_printf("%.*s%s", (int)samples->shares_length, samples->shares, is_share ? " %" : "")
               : NULL;
}

static uint32_t intern_anything(void *data, const PrismReference *reference)
{
    return 0;
}

typedef struct {
    ListingDraft *draft;
    PrismSyntax syntax;
    PrismExpressionPool *pool; /* or NULL, for lines without names */
} PerfReading;

static bool parse(const PerfReading *self, const char *text, size_t length, PrismStatement *statement,
                  PrismSpans *spans)
{
    PrismParser parser = {.pool = self->pool, .mode = self->draft->mode, .spans = spans};
    prism_lexer_init(&parser.lexer, text, length, self->syntax);
    bool is_parsed = prism_parse_instruction(&parser, statement) == PRISM_PARSED && statement->instruction.mnemonic;
    prism_diagnostic_clear(&parser.error);
    return is_parsed;
}

/* The next row's address tells how long the instruction is, and so which of its encodings it has. */
static bool encode_in_length(const PrismInstruction *written, PrismMode mode, uint64_t address, uint64_t length,
                             PrismEncoding *encoding)
{
    for (unsigned choice = 0; choice < 24; choice++) {
        PrismInstruction instruction = *written;
        PrismOperand *last = &instruction.operands[MAX(instruction.operand_count, 1) - 1];
        instruction.hints.displacement_size = (const uint8_t[]){0, 1, 4}[choice % 3];
        instruction.hints.flags |=
            (const uint16_t[]){0, PRISM_HINT_VEX3, PRISM_HINT_EVEX, PRISM_HINT_MODRM}[choice / 6];
        if (choice / 3 % 2 && last->kind == PRISM_OPERAND_IMMEDIATE)
            last->size = 4;
        if (prism_encode(&instruction, mode, address, encoding) == PRISM_OK && (!length || encoding->length == length))
            return true;
    }
    return false;
}

/* 0 if no row follows in this function. */
static uint64_t distance_to_next_row(HexReader line, const char *end, uint64_t address)
{
    while (next_line(&line, NULL, end) && !is_title(line)) {
        uint64_t next;
        bool has_bytes;
        if (take_samples(&line).shares_length && rows_starts_row(&line, &next, &has_bytes))
            return next - address <= PRISM_MAX_LENGTH ? next - address : 0;
    }
    return 0;
}

static bool assemble_row(const PerfReading *self, HexReader line, const char *end, unsigned number, GError **error)
{
    PrismDebuggerAddress found = prism_debugger_read_address(line.at, line.end);
    line.at = found.end;
    skip_space(&line);
    PrismStatement statement;
    PrismEncoding encoding;
    if (parse(self, line.at, line.end - line.at, &statement, NULL) &&
        encode_in_length(&statement.instruction, self->draft->mode, found.address,
                         distance_to_next_row(line, end, found.address), &encoding)) {
        draft_add_bytes(self->draft, found.address, encoding.bytes, encoding.length, false);
        return true;
    }
    g_auto(PrismDiagnostic) refusal = {number};
    prism_diagnostic_set(
        &refusal, prism_span_between(line.at - line.line, line.end - line.line),
        _("this instruction's bytes cannot be told from its text; 'perf annotate --stdio --asm-raw' shows them"));
    return prism_program_error_at(error, &refusal);
}

/* Shares count within each function, and the function with the most comes first. */
static unsigned find_hottest_line(const char *text, const char *end)
{
    double most = 0;
    unsigned hottest = 0;
    HexReader line = {0};
    for (unsigned number = 1; next_line(&line, text, end) && !(hottest && is_title(line)); number++) {
        Samples samples = take_samples(&line);
        hottest = samples.is_ruled && samples.share > most ? number : hottest;
        most = hottest == number ? samples.share : most;
    }
    return hottest;
}

/* With --stdio, each row has its address. */
static bool read_rows(const PerfReading *self, const char *text, const char *end, GError **error)
{
    unsigned hottest = find_hottest_line(text, end);
    HexReader line = {0};
    for (unsigned number = 1; next_line(&line, text, end); number++) {
        Samples samples = take_samples(&line);
        uint64_t address;
        bool has_bytes;
        if (samples.is_ruled && !samples.shares_length) {
            skip_space(&line);
            size_t source_line = count_of(&line, line.at, G_ASCII_DIGIT);
            line.at += source_line < 8 && g_ascii_isspace(line.at[source_line]) ? source_line : 0;
            rows_read_heading(self->draft, &line);
        } else if (samples.is_ruled && rows_starts_row(&line, &address, &has_bytes)) {
            if (has_bytes ? !rows_read_bytes(self->draft, &line, number, false, error)
                          : !assemble_row(self, line, end, number, error))
                return false;
            rows_read_mention(self->draft, line.at, line.end);
            g_autofree char *shares = describe_samples(&samples);
            if (shares)
                draft_add_remark(self->draft, (PrismRemark){address, shares, .is_marked = number == hottest});
        }
    }
    return true;
}

/* perf's own screen and --stdio2 have labels and arrows in place of addresses, and drop the (%rip) after a name. */
static void append_statement(const PerfReading *self, GString *out, HexReader line, const Samples *samples)
{
    static const char *const lines[] = {"─", "┌", "└", "├", "◀", "▶", "←", "→", "│", "▒", "◆"};
    PrismDebuggerAddress label = prism_debugger_read_address(line.at, line.end);
    line.at = label.has_colon ? label.end : line.at;
    bool is_jump = false;
    for (const char *before = NULL; before != line.at;) {
        before = line.at;
        skip_space(&line);
        is_jump |= take(&line, "↑") || take(&line, "↓") || take(&line, "┌") || take(&line, "└");
        for (size_t i = 0; i < G_N_ELEMENTS(lines); i++)
            take(&line, lines[i]);
    }
    g_autofree char *written = g_strndup(line.at, strcspn(line.at, "\n\xe2"));
    g_autoptr(GString) statement = g_string_new(g_strchomp(written));
    const char *target = strrchr(written, ' ');
    if (is_jump && *written == 'j' && target && !target[1 + strspn(target + 1, "0123456789abcdef")])
        g_string_insert(statement, target + 1 - written, "loc_");

    PrismStatement parsed;
    PrismSpans spans;
    if (strpbrk(written, ";=") || !parse(self, statement->str, statement->len, &parsed, &spans))
        return;
    for (unsigned i = 0; i < parsed.instruction.operand_count && self->draft->mode == PRISM_MODE_64; i++) {
        const PrismOperand *operand = &parsed.instruction.operands[i];
        if (self->syntax == PRISM_SYNTAX_ATT && operand->kind == PRISM_OPERAND_MEMORY && parsed.symbolic >> i & 1 &&
            !operand->reg && !operand->index)
            g_string_insert(statement, prism_span_end(spans.operands[i].value), "(%rip)");
    }
    if (label.has_colon)
        g_string_append_printf(out, "loc_%" G_GINT64_MODIFIER "x:\n", label.address);
    g_autofree char *shares = describe_samples(samples);
    g_string_append_printf(out, "    %s%s%s\n", statement->str, shares ? "  # " : "", shares ? shares : "");
}

static GString *write_source(PerfReading *self, const char *text, const char *end)
{
    g_autoptr(PrismExpressionPool) pool = prism_expression_pool_new(&(PrismSymbols){intern_anything});
    self->pool = pool;
    GString *out = g_string_new(self->syntax == PRISM_SYNTAX_ATT ? ".att_syntax\n" : ".intel_syntax noprefix\n");
    g_string_append_printf(out, ".code%d\n\n", self->draft->mode);
    for (HexReader line = {0}; next_line(&line, text, end);) {
        const char *open = memchr(line.at, '<', line.end - line.at);
        HexReader heading = line;
        take(&heading, "Percent");
        heading.at = prism_debugger_skip_marks(heading.at, line.end);
        if (open && rows_read_heading(NULL, &heading)) {
            g_autofree char *name = g_strndup(open + 1, (const char *)memrchr(open, ':', line.end - open) - open - 1);
            g_string_append_printf(out, "%s:\n",
                                   g_strcanon(g_strchomp(g_strdelimit(name, ">", ' ')),
                                              G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_.", '_'));
            continue;
        }
        Samples samples = take_samples(&line);
        append_statement(self, out, line, &samples);
    }
    return out;
}

bool perf_read(ListingDraft *draft, const char *text, GError **error)
{
    const char *end = text + strlen(text);
    bool is_att = strstr(text, "%r") || strstr(text, "%e");
    bool is_32_bit =
        !strstr(text, is_att ? "%r" : "rsp") && !strstr(text, "rax") && (strstr(text, "esp") || strstr(text, "ebp"));
    draft->mode = draft->mode ? draft->mode : is_32_bit ? PRISM_MODE_32 : PRISM_MODE_64;
    PerfReading self = {draft, is_att ? PRISM_SYNTAX_ATT : PRISM_SYNTAX_GNU_INTEL};
    if (!read_rows(&self, text, end, error))
        return false;
    if (draft->runs->len == 0)
        draft->listing->source = write_source(&self, text, end);
    return true;
}
