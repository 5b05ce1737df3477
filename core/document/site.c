#include "document/site.h"

#include "codec/decode.h"
#include "program/edit.h"
#include "text/lexer.h"
#include "text/printer.h"

/* Of text and code together. So much takes the assembler about two milliseconds. */
#define LARGE_PROGRAM_SIZE (128u << 10)

typedef struct {
    PrismSite base;
    PrismProgram *program;
    unsigned line;
    unsigned offset, length; /* of the instruction's bytes, in the line's */
    PrismSpan text;          /* in the line; empty if the instruction has no text of its own, as with `times` */
} Site;

/* The spans of the line's statements, which GNU's `;` separates, less their labels and any directives. */
static GArray *list_statements(const PrismProgram *program, unsigned line)
{
    GArray *spans = g_array_new(FALSE, FALSE, sizeof(PrismSpan));
    PrismLineParts parts = prism_program_line_parts(program, line);
    PrismLexer lexer;
    prism_lexer_init(&lexer, prism_program_line_text(program, line, &(size_t){0}), parts.statement_end,
                     program->lines[line].syntax);
    prism_lexer_seek(&lexer, parts.statement_start);
    for (bool goes_on = true; goes_on;) {
        PrismLexer ahead = lexer;
        prism_lexer_next(&ahead);
        if (prism_lexer_take(&ahead, ':')) {
            lexer = ahead;
            continue;
        }
        bool is_instruction = lexer.token.kind != PRISM_TOKEN_END && *prism_lexer_text(&lexer) != '.';
        PrismSpan span = lexer.token.span;
        while (lexer.token.kind != PRISM_TOKEN_END)
            prism_lexer_next(&lexer);
        span.length = lexer.previous_end - span.start;
        if (is_instruction)
            g_array_append_val(spans, span);
        goes_on = prism_lexer_next_statement(&lexer);
    }
    return spans;
}

static bool is_relative(const PrismOperand *operand)
{
    return operand->kind == PRISM_OPERAND_TARGET || prism_registers[operand->reg].group == PRISM_CLASS_POINTER;
}

static bool names_a_place(const PrismLineInstruction *found)
{
    for (unsigned i = 0; i < found->instruction.operand_count; i++) {
        if (is_relative(&found->instruction.operands[i]) || found->instruction.operands[i].flags)
            return true;
    }
    return false;
}

/* Whether a bare number leads to bytes further down, which would move away from it. */
static bool counts_ahead(const PrismProgram *program, const PrismLineInstruction *found)
{
    uint64_t end = found->address + found->encoding.length;
    for (unsigned i = 0; i < found->instruction.operand_count; i++) {
        const PrismOperand *operand = &found->instruction.operands[i];
        const char *text = found->value_texts[i];
        bool is_named = text && !g_ascii_isdigit(*text) && !(strchr("$.", *text) && strchr("+-", text[1]));
        if (is_named || !is_relative(operand))
            continue;
        bool is_distance = operand->kind == PRISM_OPERAND_MEMORY && !(operand->flags & PRISM_VALUE_IS_ADDRESS);
        uint64_t place = (uint64_t)operand->value + (is_distance ? end : 0);
        for (unsigned s = 0; place >= end && s < program->section_count; s++) {
            if (place - program->sections[s].address < program->sections[s].size)
                return true;
        }
    }
    return false;
}

static void find_text(Site *site)
{
    const PrismLine *record = &site->program->lines[site->line];
    if (site->length != record->size && record->size > PRISM_MOST_REWRITTEN_BYTES)
        return;
    g_autoptr(GArray) statements = list_statements(site->program, site->line);
    g_autoptr(GArray) instructions = prism_program_line_instructions(site->program, site->line, record->size);
    uint64_t address = prism_program_line_address(site->program, site->line) + site->offset;
    bool has_places = false;
    for (unsigned i = 0; i < instructions->len; i++) {
        const PrismLineInstruction *found = &g_array_index(instructions, PrismLineInstruction, i);
        has_places |= names_a_place(found);
        if (found->address != address || found->encoding.length != site->length)
            continue;
        site->base.keeps_length = counts_ahead(site->program, found);
        if (statements->len == instructions->len)
            site->text = g_array_index(statements, PrismSpan, i);
    }
    /* Only the text's own lines can be rewritten, and a name in an expansion may mean nothing outside it. */
    if (site->line >= site->program->line_count || (has_places && record->flags & PRISM_LINE_EXPANDED)) {
        site->text.length = 0;
        site->base.keeps_length = true;
    } else if (site->text.length == 0 && site->length == record->size) {
        PrismLineParts parts = prism_program_line_parts(site->program, site->line);
        site->text = (PrismSpan){parts.statement_start, parts.statement_end - parts.statement_start};
    }
    site->base.keeps_length |= has_places && site->text.length == 0;
}

static char *statement_with_text(const Site *site, const PrismInstruction *instead, const char *const *symbols)
{
    const PrismLine *record = &site->program->lines[site->line];
    const char *text = prism_program_line_text(site->program, site->line, &(size_t){0});
    PrismLineParts parts = prism_program_line_parts(site->program, site->line);
    PrismPrintOptions print = {record->syntax, record->mode,
                               prism_program_line_address(site->program, site->line) + site->offset,
                               .default_rel = record->flags & PRISM_LINE_DEFAULT_REL,
                               .assembler = prism_program_line_assembler(site->program, site->line)};
    memcpy(print.values, symbols, sizeof print.values);
    GString *statement = g_string_new_len(text + parts.statement_start, site->text.start - parts.statement_start);
    prism_print(statement, instead, &print, NULL);
    g_string_append_len(statement, text + prism_span_end(site->text), parts.statement_end - prism_span_end(site->text));
    return g_string_free(statement, FALSE);
}

static char *statement_with_bytes(const Site *site, const PrismEncoding *instead)
{
    unsigned size = site->program->lines[site->line].size, end = site->offset + site->length;
    if (size > PRISM_MOST_REWRITTEN_BYTES)
        return NULL;
    const uint8_t *old = prism_program_line_bytes(site->program, site->line);
    g_autoptr(GByteArray) bytes = g_byte_array_append(g_byte_array_new(), old, site->offset);
    g_byte_array_append(bytes, instead->bytes, instead->length);
    g_byte_array_append(bytes, old + end, size - end);
    return prism_edit_statement_for_bytes(site->program, site->line, bytes->data, bytes->len);
}

char *prism_document_statement_with(const PrismExplanation *explanation, const PrismAlternative *alternative)
{
    const Site *site = (const Site *)explanation->site;
    return site->text.length ? statement_with_text(site, &alternative->instruction, explanation->symbols)
                             : statement_with_bytes(site, &alternative->encoding);
}

static PrismProgram *assemble_with(const Site *site, const char *statement)
{
    const PrismProgram *program = site->program;
    size_t length;
    const char *old = prism_program_line_text(program, site->line, &length);
    g_autofree char *edited = prism_edit_with_statement(program, site->line, statement);
    GString *text = g_string_sized_new(program->text_length + strlen(edited));
    g_string_append_len(text, program->text, old - program->text);
    g_string_append(text, edited);
    g_string_append_len(text, old + length, program->text + program->text_length - (old + length));
    g_autoptr(GBytes) source = g_string_free_to_bytes(text);
    return prism_program_assemble_bytes(source, &program->options);
}

/* Where the instruction starts in its line now. Those before it there may have changed their lengths too. */
static unsigned new_offset(const Site *site, const PrismProgram *edited)
{
    if (site->offset == 0)
        return 0;
    g_autoptr(GArray) old = prism_program_line_instructions(site->program, site->line, site->offset);
    g_autoptr(GArray) new = prism_program_line_instructions(edited, site->line, site->offset);
    unsigned offset = 0;
    for (unsigned i = 0, passed = 0; passed < site->offset && i < MIN(old->len, new->len); i++) {
        passed += g_array_index(old, PrismLineInstruction, i).encoding.length;
        offset += g_array_index(new, PrismLineInstruction, i).encoding.length;
    }
    return offset;
}

static bool assemble(const PrismSite *base, const PrismInstruction *instead, const char *const *symbols,
                     PrismPlacedEncoding *placed)
{
    const Site *site = (const Site *)base;
    PrismMode mode = site->program->lines[site->line].mode;
    if (site->text.length == 0) {
        placed->address = prism_program_line_address(site->program, site->line) + site->offset;
        return prism_encode_like(prism_program_line_assembler(site->program, site->line), instead, mode,
                                 placed->address, &placed->encoding) == PRISM_OK &&
               placed->encoding.length == site->length;
    }
    g_autofree char *statement = statement_with_text(site, instead, symbols);
    g_autoptr(PrismProgram) edited = assemble_with(site, statement);
    const uint8_t *bytes = prism_program_line_bytes(edited, site->line);
    if (!bytes)
        return false;
    unsigned offset = new_offset(site, edited);
    placed->address = prism_program_line_address(edited, site->line) + offset;
    return prism_decode(bytes + offset, edited->lines[site->line].size - offset, mode, placed->address,
                        &(PrismInstruction){0}, &placed->encoding) == PRISM_OK;
}

static bool allows(const PrismSite *base, const PrismInstruction *instead, const PrismEncoding *encoding)
{
    const Site *site = (const Site *)base;
    return prism_program_line_allows(site->program, site->line, instead, encoding);
}

static void clear(void *site)
{
    prism_program_unref(((Site *)site)->program);
}

PrismSite *prism_document_site_new(const PrismProgram *program, unsigned line, unsigned offset, unsigned length)
{
    Site *site = g_atomic_rc_box_new(Site);
    size_t size = program->text_length + program->sections[program->lines[line].section].size;
    *site =
        (Site){{assemble, allows, clear, size > LARGE_PROGRAM_SIZE}, prism_program_ref(program), line, offset, length};
    find_text(site);
    return &site->base;
}
