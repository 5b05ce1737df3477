/* Each line is "result", "output", or a register or flag, perhaps "after STATEMENT" or "after 2nd STATEMENT". */
#include "learn/lesson/blocks.h"

#include "effects/effects.h"
#include "learn/lesson/statements.h"
#include "run/limits.h"

#include <glib/gi18n-lib.h>

static bool find_flag(const PrismProgram *program, const char *name, PrismPrediction *prediction)
{
    uint32_t flags = PRISM_FLAG_ZF | PRISM_FLAG_SF | PRISM_FLAG_OF;
    if (program->architecture == PRISM_ARCHITECTURE_X86)
        flags |= PRISM_FLAG_CF | PRISM_FLAG_PF | PRISM_FLAG_AF | PRISM_FLAG_DF;
    for (uint32_t flag = 1; flag <= flags; flag <<= 1) {
        if (flag & flags && g_ascii_strcasecmp(name, prism_flag_name(flag)) == 0) {
            *prediction = (PrismPrediction){PRISM_PREDICT_FLAG, g_strdup(prism_flag_name(flag)), flag};
            return true;
        }
    }
    return false;
}

static bool find_register(const PrismProgram *program, const char *name, PrismPrediction *prediction)
{
    const char *bare = name + (*name == '%');
    PrismRegister reg = prism_register_find(bare, strlen(bare));
    const PrismRegisterInfo *info = &prism_registers[reg];
    bool is_x86 = program->architecture == PRISM_ARCHITECTURE_X86;
    bool is_kept = (info->group == PRISM_CLASS_GENERAL && info->number < 16) || info->group == PRISM_CLASS_SEGMENT;
    if (!is_kept || (is_x86 && info->only_64 && program->mode != PRISM_MODE_64))
        return false;
    *prediction = (PrismPrediction){PRISM_PREDICT_REGISTER, g_strdup(name), reg};
    return true;
}

static bool find_subject(const PrismProgram *program, const char *name, PrismPrediction *prediction)
{
    if (g_ascii_strcasecmp(name, "result") == 0)
        prediction->what = PRISM_PREDICT_RESULT;
    else if (g_ascii_strcasecmp(name, "output") == 0)
        prediction->what = PRISM_PREDICT_OUTPUT;
    else
        return find_flag(program, name, prediction) || find_register(program, name, prediction);
    return true;
}

/* What follows "3rd", or the whole text. */
static char *read_ordinal(char *text, unsigned *passing)
{
    char *ending;
    guint64 number = g_ascii_strtoull(text, &ending, 10);
    for (const char *const *suffix = (const char *[]){"st", "nd", "rd", "th", NULL}; *suffix; suffix++) {
        char *rest = number >= 1 && number <= PRISM_MAX_STEPS ? manuscript_after(ending, *suffix) : NULL;
        if (rest) {
            *passing = number;
            return rest;
        }
    }
    return text;
}

static bool find_line(Manuscript *manuscript, PrismTask *task, const char *statement)
{
    const PrismProgram *program = manuscript->lesson->program;
    const PrismStatementPlace *place = prism_statements_look_up(manuscript->statements, statement);
    if (!place)
        return manuscript_complain(manuscript, task->line, _("the program has no line “%s”"), statement);
    if (place->count > 1)
        return manuscript_complain(manuscript, task->line,
                                   _("the program has several lines “%s”; give one a label, and name that"), statement);
    unsigned line = place->line;
    while (line + 1 < program->line_count && program->lines[line].kind == PRISM_LINE_EMPTY)
        line++;
    task->prediction.line = line;
    return true;
}

static char *quote_line(const PrismProgram *program, unsigned line)
{
    size_t length;
    const char *text = prism_program_line_text(program, line, &length);
    PrismLineParts parts = prism_program_line_parts(program, line);
    g_autofree char *statement =
        program->is_records && parts.comment_start < length
            ? g_strndup(text + parts.comment_start + 1, length - parts.comment_start - 1)
            : g_strndup(text + parts.statement_start, parts.statement_end - parts.statement_start);
    g_auto(GStrv) words = g_regex_split_simple("\\s+", g_strstrip(statement), 0, 0);
    return g_strjoinv(" ", words);
}

static char *word_prompt(const PrismProgram *program, const PrismPrediction *prediction, bool names_passing)
{
    bool is_flag = prediction->what == PRISM_PREDICT_FLAG;
    if (prediction->what == PRISM_PREDICT_RESULT)
        return g_strdup(_("What is the program’s result?"));
    if (prediction->what == PRISM_PREDICT_OUTPUT)
        return g_strdup(_("What does the program print?"));
    if (prediction->line == PRISM_NO_LINE)
        return g_strdup_printf(is_flag ? _("Is %s 0 or 1 when the program ends?")
                                       : _("What is in %s when the program ends?"),
                               prediction->name);
    g_autofree char *statement = quote_line(program, prediction->line);
    if (names_passing)
        return g_strdup_printf(is_flag ? _("Is %s 0 or 1 after “%s” in round %u?")
                                       : _("What is in %s after “%s” in round %u?"),
                               prediction->name, statement, prediction->passing);
    return g_strdup_printf(is_flag ? _("Is %s 0 or 1 after “%s”?") : _("What is in %s after “%s”?"), prediction->name,
                           statement);
}

static void read_line(Manuscript *manuscript, unsigned line, char *text, void *program_sum)
{
    const PrismProgram *program = manuscript->lesson->program;
    g_autoptr(PrismTask) task = prism_task_new(PRISM_TASK_PREDICTION, line);
    PrismPrediction *prediction = &task->prediction;
    size_t length = strcspn(text, " \t");
    g_autofree char *name = g_strndup(text, length);
    char *rest = text + length + strspn(text + length, " \t"), *place = manuscript_after(rest, "after");
    if (!find_subject(program, name, prediction)) {
        manuscript_complain(manuscript, line,
                            _("“%s” is not result, output, a flag or one of the program’s general registers"), name);
        return;
    }
    if (*rest && (!place || !prediction->name)) {
        manuscript_complain(manuscript, line, _("a prediction reads like “result”, “eax” or “ZF after cmp eax, 5”"));
        return;
    }
    prediction->line = PRISM_NO_LINE;
    prediction->passing = 1;
    const char *statement = place ? read_ordinal(place, &prediction->passing) : NULL;
    if (statement && !find_line(manuscript, task, statement))
        return;
    task->prompt = word_prompt(program, prediction, statement != place);
    g_autofree char *essence = g_strdup_printf("%s %d %u %u %u", (char *)program_sum, prediction->what,
                                               prediction->which, prediction->line, prediction->passing);
    manuscript_add_task(manuscript, g_steal_pointer(&task), "predict", essence);
}

void blocks_read_predictions(Manuscript *manuscript, unsigned first, const char *text)
{
    const PrismProgram *program = manuscript->lesson->program;
    if (!program) {
        manuscript_complain(manuscript, first - 1, _("this needs a program, in an asm block"));
        return;
    }
    g_autofree char *sum = g_compute_checksum_for_string(G_CHECKSUM_SHA1, program->text, (gssize)program->text_length);
    manuscript_read_lines(manuscript, first, text, read_line, sum);
}
