#include "program/edit.h"

#include "codec/decode.h"
#include "program/disassemble.h"
#include "source/switches.h"
#include "text/printer.h"

#define INDENT "    "

void prism_edit_clear(PrismEdit *edit)
{
    g_clear_pointer(&edit->text, g_free);
}

const char *prism_edit_comment_mark(const PrismProgram *program, unsigned line)
{
    if (program->is_records)
        return "|";
    return prism_syntax_is_gnu(program->lines[line].syntax) || prism_syntax_is_gnu(program->syntax) ? "#" : ";";
}

static void pad_to(GString *line, size_t column)
{
    while (line->len < column)
        g_string_append_c(line, ' ');
}

char *prism_edit_with_statement(const PrismProgram *program, unsigned line, const char *statement)
{
    size_t length;
    const char *text = prism_program_line_text(program, line, &length);
    PrismLineParts parts = prism_program_line_parts(program, line);
    GString *edited = g_string_new_len(text, parts.statement_start);
    bool had_statement = parts.statement_end > parts.statement_start;
    if (!had_statement && *statement && edited->len > 0 && !g_ascii_isspace(edited->str[edited->len - 1]))
        g_string_append_c(edited, ' ');
    g_string_append(edited, statement);

    /* The comment keeps its column, unless tabs placed it. */
    const char *space = text + parts.statement_end;
    if (parts.comment_end > parts.comment_start && memchr(space, '\t', parts.comment_start - parts.statement_end))
        g_string_append_len(edited, space, parts.comment_start - parts.statement_end);
    else if (parts.comment_end > parts.comment_start)
        pad_to(edited, MAX(parts.comment_start, edited->len + (*statement != '\0')));
    g_string_append_len(edited, text + parts.comment_start, parts.comment_end - parts.comment_start);
    return g_strchomp(g_string_free(edited, FALSE));
}

char *prism_edit_with_label(const PrismProgram *program, unsigned line, const char *label)
{
    size_t length;
    const char *text = prism_program_line_text(program, line, &length);
    PrismLineParts parts = prism_program_line_parts(program, line);
    GString *edited = g_string_new(label);
    bool had_label = parts.label_end > parts.label_start;
    if (*label && (!had_label || memchr(text + parts.label_end, ':', parts.statement_start - parts.label_end)))
        g_string_append_c(edited, ':');
    if (parts.statement_start < length) {
        pad_to(edited,
               MAX(had_label || !memchr(text, '\t', parts.statement_start) ? parts.statement_start : strlen(INDENT),
                   edited->len + (*label != '\0')));
        g_string_append_len(edited, text + parts.statement_start, length - parts.statement_start);
    }
    return g_string_free(edited, FALSE);
}

static char *mode_statement(const PrismProgram *program, unsigned line, PrismMode mode)
{
    PrismLexer lexer;
    prism_lines_start_statement(program->source, line, &lexer);
    bool in_brackets = prism_lexer_take(&lexer, '[');
    const char *word = prism_lexer_text(&lexer);
    if (prism_lexer_is(&lexer, "bits"))
        return g_strdup_printf(in_brackets ? "[%.4s %d]" : "%.4s %d", word, mode);
    static const char *const others[] = {"use16", "use32", "use64", ".code16", ".code32", ".code64"};
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++) {
        if (prism_lexer_is(&lexer, others[i]))
            return g_strdup_printf("%.*s%d", (int)strlen(others[i]) - 2, word, mode);
    }
    return NULL;
}

PrismEdit prism_edit_set_mode(const PrismProgram *program, PrismMode mode)
{
    /* A new line goes below the opening comments, and below anything else that sets the mode, such as `.model`. */
    unsigned place = 0;
    unsigned earliest = prism_switches_end(program->source);
    bool in_heading = true;
    for (unsigned line = 0; line < program->line_count; line++) {
        const PrismLine *record = &program->lines[line];
        size_t length;
        prism_program_line_text(program, line, &length);
        if (record->kind == PRISM_LINE_INSTRUCTION)
            break;
        g_autofree char *statement = record->kind == PRISM_LINE_DIRECTIVE ? mode_statement(program, line, mode) : NULL;
        if (statement) {
            g_autofree char *edited = prism_edit_with_statement(program, line, statement);
            return (PrismEdit){line, 1, g_strconcat(edited, "\n", NULL)};
        }
        in_heading &= record->kind == PRISM_LINE_EMPTY && !(record->flags & PRISM_LINE_HAS_LABEL) &&
                      (length > 0 || line < earliest);
        if (line + 1 < program->line_count && (in_heading || record[1].mode != record->mode))
            place = line + 1;
    }
    return (PrismEdit){place, 0,
                       g_strdup_printf(prism_syntax_is_gnu(program->syntax) ? ".code%d\n" : "bits %d\n", mode)};
}

PrismEdit prism_edit_set_assembler(const PrismProgram *program, PrismAssembler assembler)
{
    PrismEncodingComment comment = prism_find_encoding_comment(program->text, program->text_length);
    unsigned line = 0;
    while (program->lines[line].start < comment.start)
        line++;
    return (PrismEdit){line, comment.assembler != PRISM_ASSEMBLER_UNNAMED,
                       g_strdup_printf("%s " PRISM_ENCODING_KEY " %s\n", prism_edit_comment_mark(program, line),
                                       prism_assembler_name(assembler))};
}

GString *prism_edit_apply(const PrismProgram *program, const PrismEdit *edit)
{
    unsigned after = edit->first_line + edit->line_count;
    GString *text = g_string_new_len(program->text, program->lines[edit->first_line].start);
    g_string_append(text, edit->text);
    if (after < program->line_count)
        g_string_append_len(text, program->text + program->lines[after].start,
                            program->text_length - program->lines[after].start);
    return text;
}

static PrismPrintOptions print_options(const PrismProgram *program, unsigned line)
{
    const PrismLine *record = &program->lines[line];
    return (PrismPrintOptions){record->syntax, record->mode, prism_program_line_address(program, line),
                               .default_rel = record->flags & PRISM_LINE_DEFAULT_REL,
                               .assembler = prism_program_line_assembler(program, line)};
}

/* Gives the new instruction the old one's symbols, wherever a value means the same. */
static void keep_symbols(const PrismLineInstruction *old, PrismInstruction *instruction, const PrismEncoding *encoding,
                         PrismPrintOptions *print)
{
    for (unsigned i = 0; i < MIN(old->instruction.operand_count, instruction->operand_count); i++) {
        const PrismOperand *before = &old->instruction.operands[i];
        PrismOperand *operand = &instruction->operands[i];
        bool is_rip = operand->kind == PRISM_OPERAND_MEMORY && operand->reg == PRISM_RIP;
        int64_t value = (uint64_t)operand->value + (is_rip ? print->address + encoding->length : 0);
        bool is_address = before->flags & PRISM_VALUE_IS_ADDRESS;
        /* In a line of another length, what follows it stands elsewhere. */
        if (!old->value_texts[i] || before->kind != operand->kind || before->value != value || is_rip != is_address ||
            encoding->length != old->encoding.length)
            continue;
        operand->value = value;
        operand->flags = before->flags;
        print->values[i] = old->value_texts[i];
    }
}

char *prism_edit_statement_for_bytes(const PrismProgram *program, unsigned line, const uint8_t *bytes, size_t size)
{
    PrismPrintOptions print = print_options(program, line);
    g_autoptr(GArray) old = prism_program_line_instructions(program, line, 1);
    GString *out = g_string_new(NULL);
    PrismInstruction plain;
    PrismEncoding encoding;
    if (prism_decode(bytes, size, print.mode, print.address, &plain, &encoding) == PRISM_OK &&
        encoding.length == size && prism_program_line_allows(program, line, &plain, &encoding)) {
        PrismInstruction named = plain;
        if (old->len)
            keep_symbols(&g_array_index(old, PrismLineInstruction, 0), &named, &encoding, &print);
        if (prism_spell_like(print.assembler, &named, &encoding, print.address))
            prism_print(out, &named, &print, NULL);
        print = print_options(program, line);
        if (out->len == 0 && prism_spell_like(print.assembler, &plain, &encoding, print.address))
            prism_print(out, &plain, &print, NULL);
    }
    if (out->len == 0)
        prism_append_data(out, bytes, size, print.syntax);
    return g_string_free(out, FALSE);
}
