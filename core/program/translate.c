/* Rewrites a whole text in another syntax. Whatever comes of it is assembled and compared before it is used. */
#include "assemble/reader/reader.h"
#include "assemble/written.h"
#include "program/disassemble.h"
#include "program/edit.h"
#include "program/error.h"
#include "source/switches.h"
#include "text/number.h"
#include "text/printer.h"

typedef struct {
    const PrismProgram *program;
    PrismSyntax to;
    bool to_gnu;
    unsigned line;
    bool from_gnu;       /* the line is */
    char *scope;         /* the last label that was not local */
    GHashTable *targets; /* the names that `rel` reaches */
    GString *out;
} Translator;

/* NASM's .loop belongs to the label before it, and GNU's .L2 to the file. */
static void append_name(Translator *self, const char *name, size_t length)
{
    /* GNU as quotes an unusual name, and NASM puts a $ before it. */
    if (*name == '"' && length > 2 && !self->to_gnu) {
        g_string_append_len(g_string_append(self->out, memchr(name, '@', length) ? "" : "$"), name + 1, length - 2);
        return;
    }
    bool is_local = *name == '.' && length > 1 && name[1] != '.';
    bool has_scopes = self->program->assembled.survey.bare_names == PRISM_SYNTAX_NASM ||
                      !self->program->assembled.survey.is_gnu_style;
    if (is_local && self->to_gnu && !self->from_gnu && has_scopes && self->scope)
        g_string_append(self->out, self->scope);
    bool drops_dot = is_local && !self->to_gnu && (self->from_gnu || !has_scopes);
    g_string_append_len(self->out, name + drops_dot, length - drops_dot);
}

/* Copies tokens, respelling those that differ. */
static void append_tokens(Translator *self, PrismLexer *lexer)
{
    for (bool is_first = true; lexer->token.kind; is_first = false) {
        const char *text = prism_lexer_text(lexer);
        PrismSpan span = lexer->token.span;
        char number[PRISM_NUMBER_ROOM];
        if (!is_first)
            g_string_append_len(self->out, lexer->text + lexer->previous_end, span.start - lexer->previous_end);
        if (lexer->token.kind == PRISM_TOKEN_NAME)
            append_name(self, text, span.length);
        else if (lexer->token.kind == PRISM_TOKEN_HERE)
            g_string_append_c(self->out, self->to_gnu ? '.' : '$');
        else if (lexer->token.kind == PRISM_TOKEN_NUMBER &&
                 (*text == '0' || strspn(text, G_CSET_DIGITS) < span.length) && lexer->token.value &&
                 g_ascii_strncasecmp(text, "0x", 2) != 0)
            g_string_append_len(self->out, number, prism_number_write_hex(number, lexer->token.value) - number);
        else
            g_string_append_len(self->out, text, span.length);
        prism_lexer_next(lexer);
    }
}

static bool has_token(PrismLexer lexer, int kind)
{
    while (lexer.token.kind && lexer.token.kind != kind)
        prism_lexer_next(&lexer);
    return lexer.token.kind == kind;
}

static void append_bytes(Translator *self)
{
    const uint8_t *bytes = prism_program_line_bytes(self->program, self->line);
    uint32_t size = self->program->lines[self->line].size;
    if (!bytes || (size > 1 && memcmp(bytes, bytes + 1, size - 1) == 0)) {
        if (!bytes || !*bytes)
            g_string_append_printf(self->out, self->to_gnu ? ".zero %u" : bytes ? "times %u db 0" : "resb %u", size);
        else
            g_string_append_printf(self->out, self->to_gnu ? ".fill %u, 1, 0x%02x" : "times %u db 0x%02x", size,
                                   *bytes);
        return;
    }
    /* Text reads better as a string. */
    size_t letters = 0;
    for (uint32_t i = 0; i < size; i++)
        letters += g_ascii_isprint(bytes[i]);
    if (2 * letters <= size)
        prism_append_data(self->out, bytes, size, self->to);
    else
        prism_append_text(self->out, bytes, size, self->to);
}

static void append_data(Translator *self, const Directive *directive, PrismLexer *lexer)
{
    static const char *const words[][2] = {
        [1] = {"db", ".byte"}, [2] = {"dw", ".word"}, [4] = {"dd", ".long"}, [8] = {"dq", ".quad"}};
    unsigned width = directive->argument;
    bool is_float = has_token(*lexer, PRISM_TOKEN_FLOAT);
    PrismLexer rest = *lexer;
    while (rest.token.kind && !prism_lexer_is(&rest, "dup") && !prism_lexer_is(&rest, "?"))
        prism_lexer_next(&rest);
    if ((directive->read != read_data && !(directive->read == read_floats && is_float)) || width > 8 ||
        !words[width][0] || rest.token.kind || has_token(*lexer, PRISM_TOKEN_STRING)) {
        append_bytes(self);
        return;
    }
    g_string_append(self->out, !is_float || !self->to_gnu ? words[width][self->to_gnu]
                               : width == 8               ? ".double"
                               : width == 4               ? ".float"
                                                          : ".hfloat");
    g_string_append_c(self->out, ' ');
    append_tokens(self, lexer);
}

static void append_section(Translator *self)
{
    const PrismLine *next = &self->program->lines[MIN(self->line + 1, self->program->line_count - 1)];
    const PrismSection *section = &self->program->sections[next->section];
    if (self->to_gnu && g_strv_contains((const char *const[]){".text", ".data", ".bss", NULL}, section->name))
        g_string_append(self->out, section->name);
    else
        g_string_append_printf(self->out, "%ssection %s", self->to_gnu ? "." : "", section->name);
}

static void append_definition(Translator *self, PrismLexer *lexer)
{
    bool name_is_second = *prism_lexer_text(lexer) == '.' && self->from_gnu && !has_token(*lexer, '=');
    if (name_is_second)
        prism_lexer_next(lexer);
    g_autofree char *name = g_strndup(prism_lexer_text(lexer), lexer->token.span.length);
    append_name(self, name, strlen(name));
    prism_lexer_next(lexer);
    prism_lexer_take(lexer, ':');
    bool is_variable = lexer->token.kind == '=' && !self->from_gnu;
    prism_lexer_next(lexer);
    g_string_append(self->out, self->to_gnu || is_variable ? " = " : " equ ");
    if (!g_hash_table_contains(self->targets, name) || lexer->token.kind != PRISM_TOKEN_NUMBER) {
        append_tokens(self, lexer);
        return;
    }
    /* To GNU as, a number before (%rip) is a displacement, so this one must become an address. */
    append_tokens(self, lexer);
    g_string_append_printf(self->out, " + (. - 0x%" G_GINT64_MODIFIER "x)",
                           prism_program_line_address(self->program, self->line));
}

static const Directive *directive_at(const PrismLexer *lexer)
{
    Vocabulary vocabulary = vocabulary_of(&common_language);
    return directive_find(&vocabulary, prism_lexer_text(lexer), lexer->token.span.length);
}

/* A directive for the other family of assemblers. Returns false if there is none, or none is needed. */
static bool append_directive(Translator *self, PrismLexer lexer)
{
    const PrismLine *record = &self->program->lines[self->line];
    PrismLexer rest = lexer;
    prism_lexer_next(&rest);
    PrismLexer second = rest;
    prism_lexer_take(&second, ':');
    const Directive *directive = directive_at(&second);
    if (!directive || !(directive->flags & DIRECTIVE_NEEDS_NAME) || record->flags & PRISM_LINE_HAS_LABEL)
        directive = directive_at(&lexer);
    DirectiveReader *read = directive ? directive->read : NULL;

    if (read == read_definition) {
        append_definition(self, &lexer);
    } else if (record->kind == PRISM_LINE_DATA && directive && !(record->flags & PRISM_LINE_EXPANDED)) {
        append_data(self, directive, &rest);
    } else if (read == read_section || read == read_named_section || read == read_segment ||
               read == read_section_stack) {
        append_section(self);
    } else if (read == read_declaration && directive->argument == SYMBOL_GLOBAL) {
        g_string_append(self->out, self->to_gnu ? ".globl " : "global ");
        append_tokens(self, &rest);
    } else if (read == read_align && rest.token.kind == PRISM_TOKEN_NUMBER && !has_token(rest, ',')) {
        g_string_append_printf(self->out, self->to_gnu ? ".balign %u" : "align %u",
                               (unsigned)(directive->argument ? 1U << (rest.token.value & 31) : rest.token.value));
    } else if ((read == read_org && directive->argument) || read == read_common) {
        append_tokens(self, &lexer); /* the other family has no word for these, and we read them anywhere */
    } else if (record->size) {
        append_bytes(self);
    } else {
        return false;
    }
    return true;
}

static bool sets_dialect(PrismLexer lexer)
{
    prism_lexer_take(&lexer, '[');
    const Directive *directive = directive_at(&lexer);
    return directive &&
           (directive->read == read_syntax || directive->read == read_bits || directive->read == read_default);
}

/* Appends one of the line's instructions in any syntax, with its values as the user wrote them. */
static void line_instruction_print(GString *out, const PrismProgram *program, unsigned line,
                                   const PrismLineInstruction *instruction, PrismSyntax syntax)
{
    const PrismLine *record = &program->lines[line];
    PrismPrintOptions print = {syntax, record->mode, instruction->address,
                               .assembler = prism_program_line_assembler(program, line)};

    /* The line itself also has the user's way of writing plain numbers, if it is this instruction and no more. */
    PrismLineParts parts = prism_program_line_parts(program, line);
    g_auto(WrittenValues) values = {0};
    bool is_whole_line = instruction->encoding.length == record->size && !(record->flags & PRISM_LINE_EXPANDED);
    if (is_whole_line)
        prism_value_texts(program->text + record->start + parts.statement_start,
                          parts.statement_end - parts.statement_start, record->syntax, syntax, record->mode,
                          prism_assembly_line_taken_names(program->assembled.assembly, line), values.texts);
    for (unsigned i = 0; i < PRISM_MAX_OPERANDS; i++) {
        const PrismOperand *operand = &instruction->instruction.operands[i];
        if (!values.texts[i])
            values.texts[i] = g_strdup(instruction->value_texts[i]);
        if (prism_syntax_is_gnu(syntax) && operand->flags & PRISM_VALUE_IS_ADDRESS && values.texts[i] &&
            g_ascii_isdigit(*values.texts[i]))
            g_clear_pointer(&values.texts[i], g_free);
        /* GNU as may take a bare constant for memory. */
        if (syntax == PRISM_SYNTAX_GNU_INTEL && instruction->value_texts[i] &&
            operand->kind == PRISM_OPERAND_IMMEDIATE && !(operand->flags & PRISM_VALUE_IS_SYMBOLIC)) {
            g_autofree char *bare = values.texts[i];
            values.texts[i] = g_strconcat("offset ", bare, NULL);
        }
        print.values[i] = values.texts[i];
    }
    prism_print(out, &instruction->instruction, &print, NULL);
}

static void append_instructions(Translator *self)
{
    g_autoptr(GArray) all = prism_program_line_instructions(self->program, self->line, PRISM_MAX_LENGTH + 1);
    if (all->len == 0 || all->len > PRISM_MAX_LENGTH) {
        append_bytes(self);
        return;
    }
    for (unsigned i = 0; i < all->len; i++) {
        g_autoptr(GString) text = g_string_new(NULL);
        line_instruction_print(text, self->program, self->line, &g_array_index(all, PrismLineInstruction, i), self->to);
        PrismLexer lexer;
        prism_lexer_init(&lexer, text->str, text->len, self->to);
        g_string_append(self->out, i == 0 ? "" : "\n    ");
        append_tokens(self, &lexer);
    }
}

static void append_statement(Translator *self, const char *text, PrismLineParts parts)
{
    const PrismLine *record = &self->program->lines[self->line];
    PrismLexer lexer;
    prism_lines_start_statement(self->program->source, self->line, &lexer);
    bool is_own_family = self->from_gnu == self->to_gnu && (self->to_gnu || *prism_lexer_text(&lexer) != '.') &&
                         record->syntax != PRISM_SYNTAX_MASM;
    if (record->kind == PRISM_LINE_INSTRUCTION) {
        append_instructions(self);
    } else if (is_own_family) {
        g_string_append_len(self->out, text + parts.statement_start, parts.statement_end - parts.statement_start);
    } else if (!append_directive(self, lexer)) {
        g_string_append(self->out, self->to_gnu ? "# " : "; ");
        g_string_append_len(self->out, text + parts.statement_start, parts.statement_end - parts.statement_start);
    }
}

static void append_comment(Translator *self, const char *comment, size_t length)
{
    const char *mark = self->to_gnu ? "#" : ";";
    size_t old_mark = *comment == ';' || *comment == '#' ? 1 : g_str_has_prefix(comment, "//") ? 2 : 0;
    g_string_append_len(g_string_append(self->out, mark), comment + old_mark, length - old_mark);
}

static void append_line(Translator *self)
{
    size_t length;
    const char *text = prism_program_line_text(self->program, self->line, &length);
    PrismLineParts parts = prism_program_line_parts(self->program, self->line);
    size_t line_start = self->out->len;
    size_t copied = 0;
    if (parts.label_end > parts.label_start) {
        g_string_append_len(self->out, text, parts.label_start);
        append_name(self, text + parts.label_start, parts.label_end - parts.label_start);
        g_string_append_c(self->out, ':');
        if (text[parts.label_start] != '.') {
            g_free(self->scope);
            self->scope = g_strndup(text + parts.label_start, parts.label_end - parts.label_start);
        }
        copied = parts.label_end + strspn(text + parts.label_end, ":");
    }
    if (parts.statement_end > parts.statement_start) {
        g_string_append_len(self->out, text + copied, parts.statement_start - copied);
        append_statement(self, text, parts);
    }
    if (parts.comment_end > parts.comment_start) {
        while (self->out->len - line_start < parts.comment_start ||
               (self->out->len > line_start && self->out->str[self->out->len - 1] != ' '))
            g_string_append_c(self->out, ' ');
        append_comment(self, text + parts.comment_start, parts.comment_end - parts.comment_start);
    }
    if (self->line + 1 < self->program->line_count)
        g_string_append_c(self->out, '\n');
}

static void append_mode(Translator *self, PrismMode mode)
{
    g_string_append_printf(self->out, self->to_gnu ? ".code%d\n" : "bits %d\n", mode);
}

static void append_heading(Translator *self)
{
    if (self->to_gnu)
        g_string_append(self->out, self->to == PRISM_SYNTAX_ATT ? ".att_syntax\n" : ".intel_syntax noprefix\n");
    if (self->to == PRISM_SYNTAX_NASM || self->program->mode != PRISM_MODE_64)
        append_mode(self, self->program->mode);

    /* GNU as needs no declarations. */
    const PrismSurvey *survey = &self->program->assembled.survey;
    g_autoptr(GArray) names = prism_program_list_names(self->program);
    for (unsigned i = 0;
         i < names->len && !self->to_gnu && (survey->is_gnu_style || survey->bare_names == PRISM_SYNTAX_MASM); i++) {
        if (g_array_index(names, PrismName, i).kind == PRISM_NAME_EXTERNAL)
            g_string_append_printf(self->out, "extern %s\n", g_array_index(names, PrismName, i).name);
    }
}

static GHashTable *list_constant_targets(const Translator *self)
{
    GHashTable *names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (unsigned line = 0; self->to_gnu && line < self->program->line_count; line++) {
        size_t length;
        const char *text = prism_program_line_text(self->program, line, &length);
        const char *rel = memmem(text, length, "[rel ", strlen("[rel "));
        if (!rel)
            continue;
        rel += strlen("[rel ");
        g_hash_table_add(names, g_strndup(rel, strcspn(rel, "+-] \n")));
    }
    return names;
}

static void translate(Translator *self)
{
    const PrismProgram *program = self->program;
    PrismMode mode = program->mode;
    unsigned earliest = prism_switches_end(program->source);
    bool in_heading = true;
    for (self->line = 0; self->line < program->line_count; self->line++) {
        const PrismLine *record = &program->lines[self->line];
        PrismLineParts parts = prism_program_line_parts(program, self->line);
        PrismLexer lexer;
        prism_lines_start_statement(program->source, self->line, &lexer);
        bool is_comment =
            record->kind == PRISM_LINE_EMPTY && !parts.label_end && parts.comment_end > parts.comment_start;
        if (in_heading && ((!is_comment && self->line >= earliest) || self->line + 1 == program->line_count)) {
            append_heading(self);
            in_heading = false;
        }
        if (record->kind == PRISM_LINE_INSTRUCTION && record->mode != mode)
            append_mode(self, mode = record->mode);
        self->from_gnu = prism_syntax_is_gnu(record->syntax);
        if (record->kind != PRISM_LINE_DIRECTIVE || parts.label_end || !sets_dialect(lexer)) {
            append_line(self);
        } else if (parts.comment_end > parts.comment_start) {
            append_comment(self, lexer.text + parts.comment_start, parts.comment_end - parts.comment_start);
            g_string_append_c(self->out, '\n');
        }
    }
}

/* The first line whose bytes are not in the other program, or PRISM_NO_LINE. Padding may differ. */
static unsigned find_difference(const PrismProgram *program, const PrismProgram *other)
{
    g_autoptr(GBytes) image = prism_program_image(other);
    size_t size;
    const uint8_t *bytes = g_bytes_get_data(image, &size);
    uint64_t start = other->sections[0].address;
    for (unsigned i = 0; i < other->section_count; i++)
        start = MIN(start, other->sections[i].bytes && other->sections[i].size ? other->sections[i].address : start);
    for (unsigned line = 0; line < program->line_count; line++) {
        const PrismLine *record = &program->lines[line];
        const uint8_t *wanted = prism_program_line_bytes(program, line);
        uint64_t offset = prism_program_line_address(program, line) - start;
        if (wanted && record->kind != PRISM_LINE_DIRECTIVE &&
            (offset > size || record->size > size - offset || memcmp(bytes + offset, wanted, record->size) != 0))
            return line;
    }
    return PRISM_NO_LINE;
}

char *prism_edit_set_syntax(const PrismProgram *program, PrismSyntax syntax, GError **error)
{
    if (!program->assembled.assembly || program->error_count) {
        g_set_error_literal(error, PRISM_PROGRAM_ERROR, PRISM_PROGRAM_ERROR_REFUSED,
                            _("Only an x86 program without errors can be rewritten in another syntax."));
        return NULL;
    }
    g_autoptr(GString) out = g_string_new(NULL);
    Translator self = {program, syntax == PRISM_SYNTAX_MASM ? PRISM_SYNTAX_GNU_INTEL : syntax, .out = out};
    self.to_gnu = prism_syntax_is_gnu(self.to);
    g_autoptr(GHashTable) targets = list_constant_targets(&self);
    self.targets = targets;
    translate(&self);
    g_free(self.scope);

    PrismProgramOptions options = program->options;
    options.syntax = PRISM_SYNTAX_INTEL;
    g_autoptr(PrismProgram) other = prism_program_assemble(out->str, out->len, &options);
    PrismAssembler assembler = prism_program_line_assembler(program, 0);
    /* The new text may lack the signs that gave the old one its assembler's habits, or have another's. */
    if (prism_program_line_assembler(other, 0) != assembler &&
        (other->error_count || find_difference(program, other) != PRISM_NO_LINE)) {
        g_auto(PrismEdit) edit = prism_edit_set_assembler(other, assembler);
        g_string_free(out, TRUE);
        out = prism_edit_apply(other, &edit);
        prism_program_unref(other);
        other = prism_program_assemble(out->str, out->len, &options);
    }
    unsigned line = other->error_count ? PRISM_NO_LINE : find_difference(program, other);
    if (other->error_count) {
        size_t length;
        const PrismDiagnostic *first = &other->problems[0].diagnostic;
        const char *text = prism_program_line_text(other, first->line - 1, &length);
        g_autofree char *quoted = g_strstrip(g_strndup(text, length));
        g_set_error(error, PRISM_PROGRAM_ERROR, PRISM_PROGRAM_ERROR_REFUSED,
                    _("The line “%s” would not assemble in that syntax: %s"), quoted, first->message);
    } else if (line != PRISM_NO_LINE) {
        g_set_error(error, PRISM_PROGRAM_ERROR, PRISM_PROGRAM_ERROR_REFUSED,
                    _("Line %u would get other bytes in that syntax."), line + 1);
    }
    return other->error_count || line != PRISM_NO_LINE ? NULL : g_strdup(out->str);
}
