#include "learning/study/progress.h"

#include "learning/study/progress-file.h"

#define DELAY_MS 400

struct _PrismProgress {
    GObject parent;
    GHashTable *values;    /* the file's, with `unwritten` over them */
    GHashTable *unwritten; /* also those that are being written */
    GCancellable *visit;   /* of the thread that is at the file, or NULL */
    gboolean is_behind;    /* something has changed, here or there, since that thread set out */
    GFileMonitor *monitor;
    guint timer;
    GError *failure;
};

G_DEFINE_FINAL_TYPE(PrismProgress, prism_progress, G_TYPE_OBJECT)

static char *key_of(const char *group, const char *name)
{
    g_autofree char *escaped = g_uri_escape_string(group, "/", FALSE);
    return g_strjoin(" ", escaped, name, NULL);
}

static gboolean is_among(gpointer key, gpointer value, gpointer values)
{
    return g_strcmp0(value, g_hash_table_lookup(values, key)) == 0;
}

/* Takes both. Without values, the visit failed. */
static void end_visit(PrismProgress *self, GHashTable *values, GError *failure)
{
    g_clear_object(&self->visit);
    g_clear_error(&self->failure);
    self->failure = failure;
    if (values) {
        g_hash_table_foreach_remove(self->unwritten, is_among, values);
        prism_progress_values_apply(values, self->unwritten);
        g_hash_table_unref(self->values);
        self->values = values;
    }
    g_signal_emit_by_name(self, "changed");
}

static void visit_in_thread(GTask *task, gpointer source, gpointer changes, GCancellable *visit)
{
    GError *error = NULL;
    GHashTable *values = prism_progress_file_update(changes, visit, &error);
    if (values)
        g_task_return_pointer(task, values, (GDestroyNotify)g_hash_table_unref);
    else
        g_task_return_error(task, error);
}

static void visit_soon(PrismProgress *self);

static void on_visited(GObject *source, GAsyncResult *result, gpointer data)
{
    if (g_cancellable_is_cancelled(g_task_get_cancellable(G_TASK(result))))
        return;
    PrismProgress *self = data;
    GError *error = NULL;
    GHashTable *values = g_task_propagate_pointer(G_TASK(result), &error);
    end_visit(self, values, error);
    if (self->is_behind)
        visit_soon(self);
}

static gboolean start_visit(gpointer data)
{
    PrismProgress *self = data;
    GHashTable *changes = prism_progress_values_new();
    prism_progress_values_apply(changes, self->unwritten);
    self->timer = 0;
    self->is_behind = FALSE;
    self->visit = g_cancellable_new();
    g_autoptr(GTask) task = g_task_new(NULL, self->visit, on_visited, self);
    g_task_set_task_data(task, changes, (GDestroyNotify)g_hash_table_unref);
    g_task_run_in_thread(task, visit_in_thread);
    return G_SOURCE_REMOVE;
}

static void visit_soon(PrismProgress *self)
{
    self->is_behind = TRUE;
    if (!self->timer && !self->visit)
        self->timer = g_timeout_add(DELAY_MS, start_visit, self);
}

static void visit_now(PrismProgress *self)
{
    GError *error = NULL;
    g_cancellable_cancel(self->visit);
    g_clear_handle_id(&self->timer, g_source_remove);
    GHashTable *values = prism_progress_file_update(self->unwritten, NULL, &error);
    end_visit(self, values, error);
}

void prism_progress_flush(PrismProgress *self)
{
    if (g_hash_table_size(self->unwritten) > 0)
        visit_now(self);
}

const char *prism_progress_get_failure(PrismProgress *self)
{
    return self->failure ? self->failure->message : NULL;
}

const char *prism_progress_get(PrismProgress *self, const char *group, const char *name)
{
    g_autofree char *key = key_of(group, name);
    return g_hash_table_lookup(self->values, key);
}

void prism_progress_set(PrismProgress *self, const char *group, const char *name, const char *value)
{
    if (g_strcmp0(value, prism_progress_get(self, group, name)) == 0)
        return;
    g_hash_table_insert(self->unwritten, key_of(group, name), g_strdup(value));
    g_hash_table_insert(self->values, key_of(group, name), g_strdup(value));
    visit_soon(self);
}

unsigned prism_progress_get_number(PrismProgress *self, const char *group, const char *name)
{
    const char *value = prism_progress_get(self, group, name);
    return value ? (unsigned)g_ascii_strtoull(value, NULL, 10) : 0;
}

void prism_progress_set_number(PrismProgress *self, const char *group, const char *name, unsigned number)
{
    g_autofree char *value = number ? g_strdup_printf("%u", number) : NULL;
    prism_progress_set(self, group, name, value);
}

GPtrArray *prism_progress_find_groups(PrismProgress *self, const char *name, const char *value)
{
    GPtrArray *groups = g_ptr_array_new_with_free_func(g_free);
    GHashTableIter iter;
    g_hash_table_iter_init(&iter, self->values);
    for (gpointer key, held; g_hash_table_iter_next(&iter, &key, &held);) {
        const char *space = strchr(key, ' ');
        char *group = g_strcmp0(held, value) == 0 && g_str_equal(space + 1, name)
                          ? g_uri_unescape_segment(key, space, NULL)
                          : NULL;
        if (group)
            g_ptr_array_add(groups, group);
    }
    return groups;
}

void prism_progress_rename_group(PrismProgress *self, const char *from, const char *to)
{
    g_autofree char *prefix = key_of(from, "");
    g_autoptr(GHashTable) values = prism_progress_values_new();
    prism_progress_values_apply(values, self->values);
    GHashTableIter iter;
    g_hash_table_iter_init(&iter, values);
    for (gpointer key, value; g_hash_table_iter_next(&iter, &key, &value);) {
        if (!g_str_has_prefix(key, prefix))
            continue;
        prism_progress_set(self, to, (char *)key + strlen(prefix), value);
        prism_progress_set(self, from, (char *)key + strlen(prefix), NULL);
    }
}

static void finalize(GObject *object)
{
    PrismProgress *self = PRISM_PROGRESS(object);
    g_cancellable_cancel(self->visit);
    g_clear_object(&self->visit);
    g_clear_handle_id(&self->timer, g_source_remove);
    g_clear_object(&self->monitor);
    g_clear_error(&self->failure);
    g_hash_table_unref(self->values);
    g_hash_table_unref(self->unwritten);
    G_OBJECT_CLASS(prism_progress_parent_class)->finalize(object);
}

static void dispose(GObject *object)
{
    prism_progress_flush(PRISM_PROGRESS(object));
    G_OBJECT_CLASS(prism_progress_parent_class)->dispose(object);
}

static void prism_progress_class_init(PrismProgressClass *klass)
{
    G_OBJECT_CLASS(klass)->dispose = dispose;
    G_OBJECT_CLASS(klass)->finalize = finalize;
    g_signal_new("changed", PRISM_TYPE_PROGRESS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    g_signal_new("task-marked", PRISM_TYPE_PROGRESS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void prism_progress_init(PrismProgress *self)
{
    self->values = prism_progress_values_new();
    self->unwritten = prism_progress_values_new();
}

PrismProgress *prism_progress_new(void)
{
    PrismProgress *self = g_object_new(PRISM_TYPE_PROGRESS, NULL);
    g_autofree char *path = prism_progress_file_path();
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(GFile) file = g_file_new_for_path(path);
    /* A file in a missing folder is only looked for every few seconds. */
    g_mkdir_with_parents(folder, 0700);
    self->monitor = g_file_monitor_file(file, G_FILE_MONITOR_NONE, NULL, NULL);
    if (self->monitor)
        g_signal_connect_object(self->monitor, "changed", G_CALLBACK(visit_soon), self, G_CONNECT_SWAPPED);
    visit_now(self);
    return self;
}
