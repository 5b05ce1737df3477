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
    if (prism_subject_has(figure->subject, PRISM_NEEDS_PROGRAM)) {
        add_program(command, program);
        return;
    }
    g_autoptr(GPtrArray) found = prism_document_explain(program, figure->line, figure->syntax, 1);
    const PrismExplanation *explanation = found->len > 0 ? found->pdata[0] : NULL;
    if (!explanation) {
        add_language(command, program->mode, figure->syntax);
    } else if (stands_alone(explanation)) {
        add_language(command, explanation->mode, figure->syntax);
        add_word(command, explanation->text);
    } else {
        add_line(command, program, figure->line);
        add_program(command, program);
    }
}

char *prism_figure_command(const PrismFigure *figure, const PrismProgram *program, const char *path)
{
    GString *command = g_string_new("asmprism-cli figure");
    add_option(command, "-o", path);
    add_option(command, "--subject", figure->subject ? prism_subjects[figure->subject].name : NULL);
    bool shows_bits = prism_subjects[figure->subject].usual_detail == PRISM_DETAIL_BITS || figure->highlights;
    if (prism_subject_has(figure->subject, PRISM_TAKES_DETAIL) &&
        figure->detail != (shows_bits ? PRISM_DETAIL_BITS : PRISM_DETAIL_BYTES))
        add_option(command, "--detail", prism_detail_names[figure->detail]);
    add_each(command, "--highlight", figure->highlights);
    if (figure->reveal)
        add_word(command, "--reveal");
    add_choice(command, "--style", prism_style_names, figure->look.style);
    if (figure->file.transparent)
        add_word(command, "--transparent");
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
    add_number(command, "--seed", sheet->practice.seed, -1);
    add_choice(command, "--kind", prism_exercise_kind_names, sheet->practice.kind);
    add_option(command, "--title", sheet->title);
    add_choice(command, "--paper", prism_paper_names, sheet->paper);
    add_choice(command, "--style", prism_style_names, sheet->look.style);
    if (sheet->answers)
        add_word(command, "--answers");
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
