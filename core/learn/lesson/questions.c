/* Each line is an instruction, its bytes, "modrm of INSTRUCTION", "3 from sib, level 2", or a mode for those after it.
 */
#include "learn/lesson/blocks.h"

#include "document/document.h"
#include "document/explain.h"
#include "explain/explain.h"
#include "formats/hex.h"
#include "y86/y86.h"

#include <glib/gi18n-lib.h>

typedef struct {
    PrismPracticeOptions practice;
    PrismMode mode;
} Quiz;

static void add_exercise(Manuscript *manuscript, unsigned line, PrismExercise *exercise)
{
    PrismTask *task = prism_task_new(PRISM_TASK_EXERCISE, line);
    task->exercise = exercise;
    task->prompt = g_strdup(exercise->prompt);
    const PrismExplanation *solution = exercise->solution;
    g_autofree char *hex = prism_hex(solution->bytes, solution->length, FALSE);
    g_autofree char *essence =
        g_strdup_printf("%s %d %d %d", hex, solution->mode, exercise->y86_dialect, exercise->hidden_field);
    manuscript_add_task(manuscript, task, prism_exercise_kind_names[exercise->kind], essence);
}

/* Some odd bytes are read as an instruction that no text gives back. */
static void add_own_exercise(Manuscript *manuscript, unsigned line, PrismExercise *exercise)
{
    g_autoptr(PrismMark) mark = prism_exercise_mark(exercise, exercise->answer);
    if (mark->verdict == PRISM_MARK_RIGHT) {
        add_exercise(manuscript, line, exercise);
        return;
    }
    manuscript_complain(manuscript, line, _("this has no answer. %s"), mark->message);
    prism_exercise_free(exercise);
}

static bool read_number(const char *text, unsigned least, unsigned most, unsigned *number)
{
    guint64 value = 0;
    bool is_read = text && g_ascii_string_to_unsigned(text, 10, least, most, &value, NULL);
    *number = is_read ? value : *number;
    return is_read;
}

static bool read_mode(Manuscript *manuscript, unsigned line, char *text, Quiz *quiz)
{
    const char *bits = manuscript_after(text, "bits"), *dialect = manuscript_after(text, "y86");
    if (bits && g_strv_contains((const char *[]){"16", "32", "64", NULL}, bits)) {
        quiz->mode = (PrismMode)g_ascii_strtoull(bits, NULL, 10);
        quiz->practice.y86_dialect = 0;
    } else if (dialect && (!*dialect || prism_y86_dialect_find(dialect))) {
        quiz->practice.y86_dialect = *dialect ? prism_y86_dialect_find(dialect) : PRISM_Y86_ED3;
    } else if (bits || dialect) {
        manuscript_complain(manuscript, line,
                            _("a mode is bits 16, bits 32, bits 64, y86, or y86 with ed1, ed2, ed3 or yess"));
    }
    return bits || dialect;
}

static bool find_topic(Manuscript *manuscript, unsigned line, const char *name, PrismTopic *topic)
{
    g_autoptr(GString) list = g_string_new(NULL);
    for (*topic = 0; *topic < PRISM_TOPIC_COUNT; ++*topic) {
        if (g_ascii_strcasecmp(name, prism_topic_id(*topic)) == 0)
            return true;
        g_string_append_printf(list, "%s%s", list->len ? ", " : "", prism_topic_id(*topic));
    }
    return manuscript_complain(manuscript, line, _("there is no topic “%s”; the topics are: %s"), name, list->str);
}

static void draw_exercises(Manuscript *manuscript, unsigned line, unsigned count, const char *request,
                           PrismPracticeOptions options)
{
    g_auto(GStrv) clauses = g_strsplit(request, ",", -1);
    if (!find_topic(manuscript, line, clauses[0] ? g_strstrip(clauses[0]) : "", &options.topic))
        return;
    for (char **clause = clauses + 1; *clause; clause++) {
        char *text = g_strstrip(*clause);
        if (!read_number(manuscript_after(text, "level"), 1, PRISM_MAX_LEVEL, &options.level) &&
            !read_number(manuscript_after(text, "seed"), 0, UINT32_MAX, &options.seed)) {
            manuscript_complain(manuscript, line, _("“%s” is neither a level from 1 to %d nor a seed, as in “seed 7”"),
                                text, PRISM_MAX_LEVEL);
            return;
        }
    }
    /* Two blocks on one topic must not give each other's answers away. */
    options.seed = options.seed * PRISM_EXERCISE_FILL + options.kind;
    /* The first one past the limit is reported. */
    count = MIN(count, PRISM_MAX_TASKS + 1 - manuscript->lesson->tasks->len);
    for (unsigned i = 0; i < count; i++)
        add_exercise(manuscript, line, prism_exercise_new(&options, i));
}

static PrismExplanation *explain_bytes(Manuscript *manuscript, unsigned line, const GByteArray *bytes, const Quiz *quiz)
{
    g_autoptr(PrismExplanation) explanation =
        quiz->practice.y86_dialect
            ? prism_y86_explain(bytes->data, bytes->len, 0, quiz->practice.y86_dialect)
            : prism_explain(bytes->data, bytes->len, &(PrismExplainOptions){quiz->mode, quiz->practice.syntax});
    if (explanation->problem)
        manuscript_complain(manuscript, line, "%s", explanation->problem);
    else if (explanation->length < bytes->len)
        manuscript_complain(manuscript, line, _("write one instruction on each line"));
    else
        return g_steal_pointer(&explanation);
    return NULL;
}

static PrismExplanation *explain_text(Manuscript *manuscript, unsigned line, const char *text, const Quiz *quiz)
{
    g_autoptr(GByteArray) bytes = prism_hex_recognize(text, -1) ? prism_hex_read(text, -1, NULL, NULL) : NULL;
    if (bytes && bytes->len)
        return explain_bytes(manuscript, line, bytes, quiz);

    g_autoptr(GBytes) source = g_bytes_new(text, strlen(text) + 1);
    g_autoptr(GBytes) statement = g_bytes_new_from_bytes(source, 0, strlen(text));
    PrismDocumentOptions options = {{quiz->mode, .keep_mode = true}, quiz->practice.y86_dialect};
    g_autoptr(PrismProgram) program = prism_document_assemble(statement, &options);
    const PrismProblem *problem = program->error_count ? prism_program_line_problem(program, 0) : NULL;
    g_autoptr(GPtrArray) all = prism_document_explain(program, 0, program->syntax, 2);
    const PrismExplanation *first = all->len == 1 ? all->pdata[0] : NULL;
    if (problem)
        manuscript_complain(manuscript, line, "%s", problem->diagnostic.message);
    else if (!first || first->problem || program->lines[0].kind != PRISM_LINE_INSTRUCTION)
        manuscript_complain(manuscript, line, _("write one instruction on each line"));
    else if (!first->is_x86 && !quiz->practice.y86_dialect)
        manuscript_complain(manuscript, line, _("this is Y86; put the line “y86” before it"));
    else
        return g_ptr_array_steal_index(all, 0);
    return NULL;
}

static void read_line(Manuscript *manuscript, unsigned line, char *text, void *data)
{
    Quiz *quiz = data;
    if (read_mode(manuscript, line, text, quiz))
        return;
    size_t length = strcspn(text, " \t");
    g_autofree char *word = g_strndup(text, length);
    char *rest = text + length + strspn(text + length, " \t");
    const char *topic = manuscript_after(rest, "from"), *instruction = manuscript_after(rest, "of");
    unsigned count = 0;
    if (topic && read_number(word, 1, PRISM_MAX_TASKS, &count)) {
        draw_exercises(manuscript, line, count, topic, quiz->practice);
        return;
    }
    if (topic) {
        manuscript_complain(manuscript, line, _("“%s” is no number of exercises from 1 to %d"), word, PRISM_MAX_TASKS);
        return;
    }
    bool names_field = instruction && *instruction && quiz->practice.kind == PRISM_EXERCISE_FILL;
    g_autoptr(PrismExplanation) solution = explain_text(manuscript, line, names_field ? instruction : text, quiz);
    int field = solution && names_field ? prism_explanation_find_field(solution, word, 0) : -1;
    if (solution && names_field && field < 0)
        manuscript_complain(manuscript, line, _("%s has no field “%s”"), solution->text, word);
    else if (solution)
        add_own_exercise(manuscript, line, prism_exercise_new_for(solution, &quiz->practice, solution->length, field));
}

void blocks_read_exercises(Manuscript *manuscript, unsigned first, const char *text, PrismExerciseKind kind)
{
    const PrismProgram *program = manuscript->lesson->program;
    Quiz quiz = {{.seed = 1, .level = 1, .kind = kind}, PRISM_MODE_64};
    if (program && program->architecture == PRISM_ARCHITECTURE_Y86) {
        quiz.practice.y86_dialect = program->dialect;
    } else if (program) {
        quiz.mode = program->mode;
        quiz.practice.syntax = program->syntax;
    }
    manuscript_read_lines(manuscript, first, text, read_line, &quiz);
}
