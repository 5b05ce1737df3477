/* No viewer of Markdown shows a comment, so that is where a lesson keeps what is for the teacher. Such a comment starts
 * with "right", "wrong", "test" or "check", and then a colon or a new line. */
#include "learn/lesson/blocks.h"

#include <glib/gi18n-lib.h>

static PrismTask *latest_program_task(const Manuscript *manuscript)
{
    const GPtrArray *tasks = manuscript->lesson->tasks;
    PrismTask *task = manuscript->latest_task < tasks->len ? tasks->pdata[manuscript->latest_task] : NULL;
    return task && task->kind == PRISM_TASK_PROGRAM ? task : NULL;
}

typedef struct {
    bool are_right;
    unsigned count;
} Trials;

static void add_short_trial(Manuscript *manuscript, unsigned line, char *text, void *data)
{
    Trials *trials = data;
    unsigned index = manuscript->latest_task + trials->count++;
    if (index < manuscript->lesson->tasks->len) {
        PrismTrialAnswer trial = {line, g_strdup(text), trials->are_right};
        g_array_append_val(((PrismTask *)manuscript->lesson->tasks->pdata[index])->trials, trial);
    }
}

static void read_trials(Manuscript *manuscript, unsigned line, const char *text, bool are_right)
{
    PrismTask *task = latest_program_task(manuscript);
    unsigned wanted = manuscript->lesson->tasks->len - manuscript->latest_task;
    Trials trials = {are_right};
    if (task) {
        PrismTrialAnswer trial = {line, g_strconcat(text, "\n", NULL), are_right};
        g_array_append_val(task->trials, trial);
    } else if (wanted == 0) {
        manuscript_complain(manuscript, line, _("a sample answer must follow the block with its task"));
    } else {
        manuscript_read_lines(manuscript, line, text, add_short_trial, &trials);
        if (trials.count != wanted)
            manuscript_complain(manuscript, line,
                                g_dngettext(GETTEXT_PACKAGE, "the block above has %u task; give it one line",
                                            "the block above has %u tasks; give each a line", wanted),
                                wanted);
    }
}

/* A paragraph quotes code with single spaces. */
static GString *single_spaced(const char *text)
{
    GString *plain = g_string_new(NULL);
    char quote = 0;
    for (const char *at = text; *at; at++) {
        if (*at == quote || *at == '\n')
            quote = 0;
        else if (!quote && strchr("'\"", *at))
            quote = *at;
        bool is_blank = !quote && (*at == ' ' || *at == '\t');
        if (!is_blank || (at[1] != ' ' && at[1] != '\t'))
            g_string_append_c(plain, is_blank ? ' ' : *at);
    }
    return plain;
}

typedef struct {
    PrismClaim *claim;
    GString *program;
    const char *old; /* which the next to= replaces, or goes before */
    bool inserts;
} Revision;

static bool revise(Manuscript *manuscript, Revision *revision, const char *new)
{
    const char *old = g_steal_pointer(&revision->old);
    g_autofree char *replacement = revision->inserts ? g_strjoin("\n", new, old, NULL) : g_strdup(new);
    g_ptr_array_add(revision->claim->quoted, g_strdup(old));
    g_ptr_array_add(revision->claim->quoted, g_strdup(new));
    char *place = *old ? strstr(revision->program->str, old) : NULL;
    if (!place || strstr(place + 1, old))
        return manuscript_complain(manuscript, revision->claim->line, _("the program must have “%s” exactly once"),
                                   old);
    return g_string_replace(revision->program, old, replacement, 1);
}

static bool read_clause(Manuscript *manuscript, Revision *revision, char *word)
{
    PrismClaim *claim = revision->claim;
    char *value = strchr(word, '=');
    if (value)
        *value++ = '\0';
    if (value && !revision->old && (g_str_equal(word, "change") || g_str_equal(word, "before"))) {
        revision->old = value;
        revision->inserts = g_str_equal(word, "before");
    } else if (value && revision->old && g_str_equal(word, "to")) {
        return revise(manuscript, revision, value);
    } else if (value && g_str_equal(word, "line")) {
        g_ptr_array_add(claim->statements, g_strdup(value));
    } else if (value && !claim->result && g_str_equal(word, "result")) {
        claim->result = g_strdup(value);
    } else if (!value && g_strv_contains((const char *[]){"refused", "form", "recipe", NULL}, word)) {
        claim->is_refused |= g_str_equal(word, "refused");
        claim->quotes_form |= g_str_equal(word, "form");
        claim->quotes_recipe |= g_str_equal(word, "recipe");
    } else {
        return manuscript_complain(manuscript, claim->line,
                                   _("“%s” does not belong here; a check takes change= or before= with to=, line=, "
                                     "result=, refused, form and recipe"),
                                   word);
    }
    return true;
}

static bool read_claim(Manuscript *manuscript, unsigned line, const char *text)
{
    const PrismLesson *lesson = manuscript->lesson;
    PrismLessonPart *part = lesson->parts->len ? lesson->parts->pdata[lesson->parts->len - 1] : NULL;
    g_autoptr(GError) error = NULL;
    g_auto(GStrv) words = NULL;
    if (!lesson->program)
        return manuscript_complain(manuscript, line, _("this needs a program, in an asm block"));
    if (!part || part->kind != PRISM_LESSON_PARAGRAPH)
        return manuscript_complain(manuscript, line, _("a check must follow the paragraph that it is about"));
    if ((manuscript->copied += lesson->program->text_length) > PRISM_MAX_SOURCE_SIZE)
        return manuscript_complain(manuscript, line, _("the lesson’s checks and figures hold too much text"));
    if (!g_shell_parse_argv(text, NULL, &words, &error))
        return manuscript_complain(manuscript, line, "%s", error->message);

    g_autoptr(PrismClaim) claim = prism_claim_new(line);
    g_autoptr(GString) program = single_spaced(lesson->program->text);
    Revision revision = {claim, program};
    for (char **word = words; *word; word++) {
        if (!read_clause(manuscript, &revision, *word))
            return false;
    }
    if (revision.old)
        return manuscript_complain(manuscript, line, _("to= must say what comes of “%s”"), revision.old);
    claim->program = g_strdup(program->str);
    g_ptr_array_add(part->claims, g_steal_pointer(&claim));
    return true;
}

/* Taken as a remark, they would let wrong answers pass. */
static bool resembles_tests(const char *text)
{
    return strstr(text, "=>") &&
           g_regex_match_simple("^[-\\s]*(hidden[-\\s]*)?tests?\\b", text, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

static void read_comment(Manuscript *manuscript, unsigned line, char *text)
{
    for (; g_ascii_isspace(*text); text++)
        line += *text == '\n';
    size_t length = strspn(text, G_CSET_a_2_z G_CSET_A_2_Z);
    g_autofree char *word = g_ascii_strdown(text, (gssize)length);
    char *body = text + length + strspn(text + length, " \t");
    bool has_word = *body == ':' || *body == '\n';
    if (!(has_word && g_str_equal(word, "test")) && resembles_tests(text))
        manuscript_complain(manuscript, line, _("hidden tests start with “<!-- test” and a new line or a colon"));
    if (!has_word)
        return;
    if (*body == ':')
        body += 1 + strspn(body + 1, " \t");
    line += *body == '\n';
    g_strchomp(body += *body == '\n');

    if (g_str_equal(word, "right") || g_str_equal(word, "wrong"))
        read_trials(manuscript, line, body, g_str_equal(word, "right"));
    else if (g_str_equal(word, "check"))
        read_claim(manuscript, line, body);
    else if (g_str_equal(word, "test") && latest_program_task(manuscript))
        blocks_read_hidden_tests(manuscript, line, body, latest_program_task(manuscript));
    else if (g_str_equal(word, "test"))
        manuscript_complain(manuscript, line, _("hidden tests must follow a test block"));
}

void blocks_read_comments(Manuscript *manuscript, unsigned first, const char *text)
{
    PrismLineRange lines = {first - 1};
    for (const char *at = text; *at; at++)
        lines.count += *at == '\n';
    g_array_append_val(manuscript->lesson->comments, lines);
    for (text += strspn(text, " \t"); g_str_has_prefix(text, "<!--"); text += strspn(text, " \t")) {
        const char *end = strstr(text + 2, "-->");
        if (!end) {
            manuscript_complain(manuscript, first, _("this comment never ends; close it with -->"));
            return;
        }
        g_autofree char *inner = g_strndup(text + 4, MAX(end - text - 4, 0));
        read_comment(manuscript, first, inner);
        for (; text < end + 3; text++)
            first += *text == '\n';
    }
    if (*text && *text != '\n')
        manuscript_complain(manuscript, first, _("text after --> would be lost; start a new line for it"));
}
