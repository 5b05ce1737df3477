#include "export/command.h"
#include "document/explain.h"
#include "document/machine.h"
#include "program/outline.h"

static void add_word(GString *command, const char *word)
{
    bool is_plain = *word && word[strspn(word, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "._-/")] == '\0';
    g_autofree char *quoted = is_plain ? NULL : g_shell_quote(word);
    g_string_append_printf(command, " %s", quoted ? quoted : word);
}

static void add_option(GString *command, const char *option, const char *value)
{
    if (value) {
        add_word(command, option);
        add_word(command, value);
    }
}

static void add_each(GString *command, const char *option, const char *const *values)
{
    for (; values && *values; values++)
        add_option(command, option, *values);
}

/* The first of the choices is the default. */
static void add_choice(GString *command, const char *option, const char *const *names, unsigned chosen)
{
    add_option(command, option, chosen ? names[chosen] : NULL);
}

static void add_number(GString *command, const char *option, double value, double usual)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    add_option(command, option, value != usual ? g_ascii_formatd(digits, sizeof digits, "%.10g", value) : NULL);
}

static void add_language(GString *command, PrismMode mode, PrismSyntax syntax)
{
    add_number(command, "--bits", mode ? mode : PRISM_MODE_64, PRISM_MODE_64);
    add_option(command, "--syntax", syntax != PRISM_SYNTAX_INTEL ? prism_syntax_name(syntax) : NULL);
}

/* The program goes in through a pipe, so that the command needs no saved file. */
static void add_program(GString *command, const PrismProgram *program)
{
    const PrismMachine *machine = prism_machine_of(program);
    add_option(command, "--y86", machine->variant_count ? machine->variant_name(program->dialect) : NULL);
    add_language(command, program->options.mode, program->options.syntax);
    const PrismProject *project = program->options.project;
    g_autofree char *folder =
        program->source->files->len > 1 && project->path ? g_path_get_dirname(project->path) : NULL;
    add_option(command, "-I", folder);
    add_option(command, "--file", "-");
    g_autofree char *text = g_shell_quote(program->text);
    g_autofree char *start = g_strdup_printf("printf %%s %s | ", text);
    g_string_prepend(command, start);
}

/* Whether the instruction's text alone gives the same figure: it has no label in it, and its address does not show. */
static bool stands_alone(const PrismExplanation *explanation)
{
    for (unsigned i = 0; i < explanation->instruction.operand_count; i++) {
        const PrismOperand *operand = &explanation->instruction.operands[i];
        bool shows_address =
            operand->kind == PRISM_OPERAND_TARGET || prism_registers[operand->reg].group == PRISM_CLASS_POINTER;
        if (explanation->symbols[i] || (shows_address && explanation->address != 0))
            return false;
    }
    return explanation->is_x86 && explanation->is_spelled;
}

static bool names_line(const char *const *callouts)
{
    while (callouts && *callouts && (*callouts)[strspn(*callouts, G_CSET_DIGITS)] != ':')
        callouts++;
    return callouts && *callouts;
}

static void add_line(GString *command, const PrismProgram *program, unsigned line)
{
    unsigned root = prism_outline_root(program, line);
    add_number(command, "--line", root + 1, 0);
    g_autoptr(GArray) parts = prism_outline_statements(program, root);
    for (unsigned i = 0; i < parts->len; i++) {
        if (g_array_index(parts, unsigned, i) == line)
            add_number(command, "--part", i + 1, 0);
    }
}

static void add_input(GString *command, const PrismFigure *figure, const PrismProgram *program)
{
    if (figure->binary) {
        add_language(command, prism_binary_mode(figure->binary), figure->syntax);
        add_option(command, "--file", figure->binary_path);
        return;
    }
    if (prism_subject_has(figure->subject, PRISM_NEEDS_PROGRAM) || figure->steps.end) {
        add_program(command, program);
        return;
    }
    if (figure->stencil) {
        add_language(command, program->mode, PRISM_SYNTAX_INTEL);
        add_word(command, figure->stencil);
        return;
    }
    g_autoptr(GPtrArray) found = prism_document_explain(program, figure->line, figure->syntax, 1);
    const PrismExplanation *explanation = found->len > 0 ? found->pdata[0] : NULL;
    if (!explanation) {
        add_language(command, program->mode, figure->syntax);
    } else if (stands_alone(explanation) && !names_line(figure->highlights) && !names_line(figure->notes)) {
        add_language(command, explanation->mode, figure->syntax);
        add_word(command, explanation->text);
    } else {
        add_line(command, program, figure->line);
        add_program(command, program);
    }
}

static void add_switch(GString *command, const char *option, bool is_on)
{
    if (is_on)
        add_word(command, option);
}

static void add_stretch(GString *command, const char *option, PrismStretch stretch)
{
    g_autofree char *text = stretch.end ? prism_stretch_text(stretch) : NULL;
    add_option(command, option, text);
}

/* What was typed into the window's console. */
static void add_typed(GString *command, const GString *input)
{
    g_autoptr(GString) escaped = g_string_new(NULL);
    for (gsize i = 0; i < input->len; i++) {
        char c = input->str[i];
        const char *escape = c == '\n' ? "\\n" : c == '\\' ? "\\\\" : c == '\0' ? "\\0" : NULL;
        g_string_append_len(escaped, escape ? escape : &c, escape ? 2 : 1);
    }
    add_option(command, "--input", escaped->len ? escaped->str : NULL);
}

char *prism_figure_command(const PrismFigure *figure, const PrismProgram *program, const char *path)
{
    GString *command = g_string_new("asmprism-cli figure");
    add_option(command, "-o", path);
    add_option(command, "--subject", figure->subject ? prism_subjects[figure->subject].name : NULL);
    add_option(command, "--symbol", figure->symbol);
    add_stretch(command, "--lines", figure->lines);
    add_switch(command, "--directives", figure->keeps_directives);
    add_stretch(command, "--step", figure->steps);
    if (figure->history)
        add_typed(command, figure->history->result->input);
    if (prism_subject_has(figure->subject, PRISM_TAKES_DETAIL) && figure->detail != prism_figure_usual_detail(figure))
        add_option(command, "--detail", prism_detail_names[figure->detail]);
    add_each(command, "--highlight", figure->highlights);
    add_each(command, "--note", figure->notes);
    add_option(command, "--caption", figure->caption);
    add_switch(command, "--no-arrows", figure->hides_arrows);
    add_switch(command, "--reveal", figure->reveal);
    add_choice(command, "--style", prism_style_names, figure->look.style);
    add_switch(command, "--transparent", figure->file.transparent);
    add_number(command, "--width", figure->width, 0);
    add_number(command, "--page-height", figure->page_height, 0);
    if (figure->file.format == PRISM_FORMAT_PNG)
        add_number(command, "--scale", figure->file.scale, PRISM_USUAL_PNG_SCALE);
    add_option(command, "--font", figure->look.font);
    add_option(command, "--mono-font", figure->look.mono_font);
    add_input(command, figure, program);
    return g_string_free(command, FALSE);
}

char *prism_worksheet_command(const PrismWorksheet *sheet, const char *path)
{
    GString *command = g_string_new("asmprism-cli worksheet");
    add_option(command, "-o", path);
    add_option(command, "--title", sheet->title);
    add_choice(command, "--paper", prism_paper_names, sheet->paper);
    add_choice(command, "--style", prism_style_names, sheet->look.style);
    add_switch(command, "--answers", sheet->answers);
    if (sheet->lesson) {
        add_option(command, "--file", sheet->lesson->path ? sheet->lesson->path : "LESSON.md");
        return g_string_free(command, FALSE);
    }
    add_number(command, "--seed", sheet->practice.seed, -1);
    add_choice(command, "--kind", prism_exercise_kind_names, sheet->practice.kind);
    if (sheet->program) {
        add_program(command, sheet->program);
    } else {
        add_option(command, "--topic", prism_topic_id(sheet->practice.topic));
        add_number(command, "--level", sheet->practice.level, 0);
        add_number(command, "--count", sheet->count, 0);
        add_language(command, 0, sheet->practice.syntax);
    }
    return g_string_free(command, FALSE);
}
