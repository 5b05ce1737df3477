#include "learn/marking/class.h"

#include "document/document.h"
#include "run/client/nursery.h"
#include "source/text-file.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <sys/stat.h>

typedef struct {
    const PrismLesson *lesson;
    const char *const *paths;
    PrismMarkOptions options;
    unsigned count;
    int next;         /* the first file that no thread has taken */
    GArray **reports; /* for each file, once it is marked */
    GMutex lock;
    GCond has_more;
} Pile;

/* A pipe would never end, and a link could lead to the solution or to a classmate's file. */
static char *refuse_file(const char *path)
{
    struct stat status;
    if (g_str_equal(path, "-"))
        return NULL;
    if (lstat(path, &status) != 0)
        return g_strdup(g_strerror(errno));
    if (!S_ISREG(status.st_mode))
        return g_strdup(_("this is a link, a folder or a device, and not a file"));
    if (status.st_size > PRISM_MAX_ANSWER_SIZE)
        return g_strdup_printf(_("the file is larger than %u MiB"), PRISM_MAX_ANSWER_SIZE >> 20);
    return NULL;
}

static GBytes *read_answer(const char *path, const char **charset, char **failure)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *refusal = refuse_file(path);
    g_autoptr(GBytes) contents = refusal ? NULL : prism_document_read(path, &error);
    GBytes *text = contents ? prism_text_file_decode(contents, charset) : NULL;
    const char *why = error ? error->message : _("this is not a text file");
    if (!text)
        *failure = g_strdup_printf(_("The answer cannot be read: %s."), refusal ? refusal : why);
    return text;
}

static void add_reports(GArray *reports, const PrismLesson *lesson, const PrismTask *task, GBytes *text,
                        const PrismMarkOptions *options)
{
    const char *answer = g_bytes_get_size(text) ? g_bytes_get_data(text, NULL) : "";
    g_autoptr(PrismTaskMark) mark = prism_task_mark(lesson, task, answer, options);
    gsize count;
    g_autofree PrismTestReport *taken = g_array_steal(mark->reports, &count);
    g_array_append_vals(reports, taken, count);
}

static void mark_file(Pile *pile, unsigned index, PrismMarkOptions options)
{
    g_autofree char *failure = NULL;
    g_autoptr(GBytes) text = read_answer(pile->paths[index], &options.charset, &failure);
    GArray *reports = prism_test_reports_new();
    for (unsigned i = 0; i < pile->lesson->tasks->len; i++) {
        const PrismTask *task = pile->lesson->tasks->pdata[i];
        if (text && task->kind == PRISM_TASK_PROGRAM)
            add_reports(reports, pile->lesson, task, text, &options);
        for (unsigned j = 0; !text && j < task->tests->len; j++) {
            PrismTestReport report = {&g_array_index(task->tests, PrismTaskTest, j), g_strdup(failure)};
            g_array_append_val(reports, report);
        }
    }
    g_mutex_lock(&pile->lock);
    pile->reports[index] = reports;
    g_cond_signal(&pile->has_more);
    g_mutex_unlock(&pile->lock);
}

static void *mark_files(void *data)
{
    Pile *pile = data;
    g_autoptr(PrismNursery) nursery = prism_nursery_new();
    PrismMarkOptions options = pile->options;
    options.runs_hidden_tests = true;
    options.nursery = nursery;
    for (unsigned index; (index = g_atomic_int_add(&pile->next, 1)) < pile->count;)
        mark_file(pile, index, options);
    return NULL;
}

static GArray *wait_for(Pile *pile, unsigned index)
{
    g_mutex_lock(&pile->lock);
    while (!pile->reports[index])
        g_cond_wait(&pile->has_more, &pile->lock);
    g_mutex_unlock(&pile->lock);
    return pile->reports[index];
}

void prism_class_mark(const PrismLesson *lesson, const char *const *paths, const PrismMarkOptions *options,
                      PrismReportTaker *take, void *data)
{
    unsigned count = g_strv_length((char **)paths);
    g_autofree GArray **reports = g_new0(GArray *, count);
    Pile pile = {lesson, paths, *options, count, 0, reports};
    g_mutex_init(&pile.lock);
    g_cond_init(&pile.has_more);
    g_autoptr(GPtrArray) threads = g_ptr_array_new();
    while (threads->len < MIN(count, g_get_num_processors()))
        g_ptr_array_add(threads, g_thread_new("marking", mark_files, &pile));
    for (unsigned i = 0; i < count; i++) {
        g_autoptr(GArray) marked = wait_for(&pile, i);
        take(paths[i], marked, data);
    }
    for (unsigned i = 0; i < threads->len; i++)
        g_thread_join(threads->pdata[i]);
    g_cond_clear(&pile.has_more);
    g_mutex_clear(&pile.lock);
}
