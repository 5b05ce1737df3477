/* Assembles the text again when a file that it includes or links changes, or when a missing one appears. */
#include "model/session-private.h"
#include "program/outline.h"

#include <glib/gi18n-lib.h>

/* Saving a file is several events. */
#define SETTLING_MS 150

static void drop_monitor(gpointer monitor)
{
    g_file_monitor_cancel(monitor);
    g_object_unref(monitor);
}

static gboolean read_again(gpointer data)
{
    PrismSession *self = data;
    self->settling = 0;
    g_autoptr(PrismProgram) before = prism_program_ref(self->program);
    prism_session_restart(self);
    if (!prism_programs_have_same_source(before, self->program))
        prism_session_announce(self, _("A file that this program uses has changed, and was read again"));
    return G_SOURCE_REMOVE;
}

static void on_event(PrismSession *self, GFile *file, GFile *other, GFileMonitorEvent event)
{
    /* While nothing is missing, the rest of the folder does not matter. */
    const char *path = g_file_peek_path(file);
    if ((event != G_FILE_MONITOR_EVENT_CHANGES_DONE_HINT && event != G_FILE_MONITOR_EVENT_DELETED) ||
        !(self->program->error_count || (path && g_hash_table_contains(self->monitors, path))))
        return;
    g_clear_handle_id(&self->settling, g_source_remove);
    self->settling = g_timeout_add(SETTLING_MS, read_again, self);
}

static void watch(PrismSession *self, const char *name)
{
    /* A link stays as it is when its target changes. */
    g_autofree char *path = name ? realpath(name, NULL) : NULL;
    if (!path || g_hash_table_contains(self->monitors, path))
        return;
    g_autoptr(GFile) file = g_file_new_for_path(path);
    GFileMonitor *monitor = g_file_monitor(file, G_FILE_MONITOR_NONE, NULL, NULL);
    if (!monitor)
        return;
    g_signal_connect_object(monitor, "changed", G_CALLBACK(on_event), self, G_CONNECT_SWAPPED);
    g_hash_table_insert(self->monitors, g_steal_pointer(&path), monitor);
}

/* A file stays watched until another document is loaded: an error may only have cut it off for a moment. */
static void follow_program(PrismSession *self)
{
    const PrismLines *source = self->program->source;
    for (unsigned file = 1; file < source->files->len; file++)
        watch(self, prism_lines_file(source, file)->path);
    g_autofree char *folder = self->project->path ? g_path_get_dirname(self->project->path) : NULL;
    if (self->program->error_count)
        watch(self, folder);
}

void prism_session_take_project(PrismSession *self, PrismProject *project)
{
    g_clear_pointer(&self->project, prism_project_unref);
    self->project = project;
    g_hash_table_remove_all(self->monitors);
    g_clear_handle_id(&self->settling, g_source_remove);
}

const PrismProject *prism_session_get_project(PrismSession *self)
{
    return self->project;
}

void prism_session_set_path(PrismSession *self, const char *path)
{
    if (g_strcmp0(path, self->project->path) == 0)
        return;
    prism_session_take_project(self, prism_project_new(path));
    prism_session_restart(self);
}

void prism_session_watch_other_files(PrismSession *self)
{
    self->monitors = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, drop_monitor);
    self->project = prism_project_new(NULL);
    g_signal_connect(self, "program-changed", G_CALLBACK(follow_program), NULL);
}
