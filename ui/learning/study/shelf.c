#include "learning/study/shelf.h"

#include "model/opening.h"

/* Saving a file is several events. */
#define SETTLING_MS 200

struct _PrismShelf {
    GObject parent;
    PrismCourse *course;
    GFile *location;
    GCancellable *reading; /* or NULL */
    gboolean is_opening;   /* that reading was asked for */
    GHashTable *monitors;  /* by folder */
    guint settling;
};

G_DEFINE_FINAL_TYPE(PrismShelf, prism_shelf, G_TYPE_OBJECT)

gboolean prism_is_course_location(GFile *location)
{
    const char *path = g_file_peek_path(location);
    return path && (prism_is_lesson_name(path) || g_file_test(path, G_FILE_TEST_IS_DIR));
}

static void read_in_thread(GTask *task, gpointer source, gpointer location, GCancellable *cancellable)
{
    GError *error = NULL;
    const char *path = location ? prism_location_path(location, &error) : NULL;
    PrismCourse *course = !location ? prism_course_built_in()
                          : path    ? prism_course_read(path, cancellable, &error)
                                    : NULL;
    if (course)
        g_task_return_pointer(task, course, (GDestroyNotify)prism_course_free);
    else
        g_task_return_error(task, error);
}

static void stop_reading(PrismShelf *self)
{
    g_cancellable_cancel(self->reading);
    g_clear_object(&self->reading);
    g_clear_handle_id(&self->settling, g_source_remove);
    self->is_opening = FALSE;
}

static void on_read(GObject *source, GAsyncResult *result, gpointer data);

static void start_reading(PrismShelf *self, GFile *location)
{
    stop_reading(self);
    self->reading = g_cancellable_new();
    g_autoptr(GTask) task = g_task_new(NULL, self->reading, on_read, self);
    if (location)
        g_task_set_task_data(task, g_object_ref(location), g_object_unref);
    g_task_run_in_thread(task, read_in_thread);
}

static gboolean read_again(gpointer data)
{
    PrismShelf *self = data;
    self->settling = 0;
    start_reading(self, self->location);
    return G_SOURCE_REMOVE;
}

static gboolean is_named_like(const char *path, const char *name)
{
    g_autofree char *own = g_path_get_basename(path ? path : "");
    return g_str_equal(own, name);
}

static gboolean uses_file(const PrismLesson *lesson, const char *name)
{
    gboolean is_used = is_named_like(lesson->id, name);
    for (guint i = 1; lesson->program && i < lesson->program->source->files->len; i++)
        is_used |= is_named_like(prism_lines_file(lesson->program->source, i)->path, name);
    for (guint i = 0; i < lesson->parts->len; i++) {
        const PrismLessonPart *part = lesson->parts->pdata[i];
        is_used |= part->kind == PRISM_LESSON_IMAGE && is_named_like(part->text, name);
    }
    /* It may be the file that was missing. */
    for (guint i = 0; i < lesson->mistakes->len; i++)
        is_used |= strstr(g_array_index(lesson->mistakes, PrismLessonMistake, i).message, name) != NULL;
    return is_used;
}

/* Reading again sets the page up anew, and a lesson may lie in a folder where much else goes on. */
static gboolean matters(PrismShelf *self, GFile *file)
{
    g_autofree char *name = g_file_get_basename(file);
    gboolean is_folder = !prism_is_lesson_name(g_file_peek_path(self->location));
    gboolean is_used = is_folder && (prism_is_course_location(file) || g_hash_table_contains(self->monitors, file));
    for (guint i = 0; i < self->course->lessons->len && !is_used; i++)
        is_used = uses_file(self->course->lessons->pdata[i], name);
    return is_used && name[0] != '.';
}

static void on_event(PrismShelf *self, GFile *file, GFile *other, GFileMonitorEvent event)
{
    if (self->is_opening || event == G_FILE_MONITOR_EVENT_ATTRIBUTE_CHANGED || !matters(self, file))
        return;
    g_clear_handle_id(&self->settling, g_source_remove);
    self->settling = g_timeout_add(SETTLING_MS, read_again, self);
}

static void drop_monitor(gpointer monitor)
{
    g_file_monitor_cancel(monitor);
    g_object_unref(monitor);
}

static void watch(PrismShelf *self, GFile *folder)
{
    GFileMonitor *monitor = g_hash_table_contains(self->monitors, folder)
                                ? NULL
                                : g_file_monitor_directory(folder, G_FILE_MONITOR_NONE, NULL, NULL);
    if (!monitor)
        return;
    g_signal_connect_object(monitor, "changed", G_CALLBACK(on_event), self, G_CONNECT_SWAPPED);
    g_hash_table_insert(self->monitors, g_object_ref(folder), monitor);
}

static void watch_course(PrismShelf *self)
{
    if (g_file_test(g_file_peek_path(self->location), G_FILE_TEST_IS_DIR))
        watch(self, self->location);
    for (guint i = 0; i < self->course->lessons->len; i++) {
        g_autoptr(GFile) file = g_file_new_for_path(((PrismLesson *)self->course->lessons->pdata[i])->id);
        g_autoptr(GFile) folder = g_file_get_parent(file);
        watch(self, folder);
    }
}

static void on_read(GObject *source, GAsyncResult *result, gpointer data)
{
    if (g_cancellable_is_cancelled(g_task_get_cancellable(G_TASK(result))))
        return;
    PrismShelf *self = data;
    GFile *location = g_task_get_task_data(G_TASK(result));
    g_autoptr(GError) error = NULL;
    PrismCourse *course = g_task_propagate_pointer(G_TASK(result), &error);
    gboolean was_opening = self->is_opening;
    self->is_opening = FALSE;
    if (course) {
        G_GNUC_UNUSED g_autoptr(PrismCourse) shown = self->course;
        self->course = course;
        g_set_object(&self->location, location);
        if (was_opening)
            g_hash_table_remove_all(self->monitors);
        if (location)
            watch_course(self);
        g_signal_emit_by_name(self, "changed");
    }
    if (was_opening)
        g_signal_emit_by_name(self, "opened", location, error);
}

void prism_shelf_open(PrismShelf *self, GFile *location)
{
    start_reading(self, location);
    self->is_opening = TRUE;
}

gboolean prism_shelf_is_opening(PrismShelf *self)
{
    return self->is_opening;
}

const PrismCourse *prism_shelf_get_course(PrismShelf *self)
{
    return self->course;
}

GFile *prism_shelf_get_location(PrismShelf *self)
{
    return self->location;
}

const PrismLesson *prism_shelf_find(PrismShelf *self, const char *id, int offset)
{
    const GPtrArray *lessons = self->course ? self->course->lessons : NULL;
    for (guint i = 0; lessons && i < lessons->len; i++)
        if (g_strcmp0(((PrismLesson *)lessons->pdata[i])->id, id) == 0)
            return i + offset < lessons->len ? lessons->pdata[i + offset] : NULL;
    return NULL;
}

static void dispose(GObject *object)
{
    stop_reading(PRISM_SHELF(object));
    g_hash_table_remove_all(PRISM_SHELF(object)->monitors);
    G_OBJECT_CLASS(prism_shelf_parent_class)->dispose(object);
}

static void finalize(GObject *object)
{
    PrismShelf *self = PRISM_SHELF(object);
    g_clear_pointer(&self->course, prism_course_free);
    g_clear_object(&self->location);
    g_hash_table_unref(self->monitors);
    G_OBJECT_CLASS(prism_shelf_parent_class)->finalize(object);
}

static void prism_shelf_class_init(PrismShelfClass *klass)
{
    G_OBJECT_CLASS(klass)->dispose = dispose;
    G_OBJECT_CLASS(klass)->finalize = finalize;
    g_signal_new("changed", PRISM_TYPE_SHELF, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    g_signal_new("opened", PRISM_TYPE_SHELF, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 2, G_TYPE_FILE,
                 G_TYPE_ERROR);
}

static void prism_shelf_init(PrismShelf *self)
{
    self->monitors = g_hash_table_new_full(g_file_hash, (GEqualFunc)g_file_equal, g_object_unref, drop_monitor);
}
