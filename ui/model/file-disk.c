/* Watching, saving and exporting, which take turns on a thread. */
#include "model/file-private.h"
#include "model/transfer.h"

#include <glib/gi18n-lib.h>

typedef struct {
    PrismTransfer transfer;
    unsigned document;
    /* On the main thread, unless another text was loaded meanwhile. */
    void (*conclude)(PrismFile *self, const PrismTransfer *transfer, const GError *error);
} Turn;

static void free_turn(gpointer turn)
{
    prism_transfer_clear(&((Turn *)turn)->transfer);
    g_free(turn);
}

static void transfer_in_thread(GTask *task, gpointer source, gpointer transfer, GCancellable *cancellable)
{
    GError *error = NULL;
    if (!((PrismTransfer *)transfer)->location || prism_transfer_run(transfer, &error))
        g_task_return_boolean(task, TRUE);
    else
        g_task_return_error(task, error);
}

static void on_transferred(GObject *source, GAsyncResult *result, gpointer file);

static void start_turn(PrismFile *self)
{
    Turn *turn = g_task_get_task_data(g_queue_peek_head(&self->turns));
    PrismTransfer *transfer = &turn->transfer;
    /* Only now is it known what the turns before have written. */
    transfer->compares = transfer->compares && self->location && g_file_equal(self->location, transfer->location);
    transfer->expected = g_strdup(self->checksum);
    g_autoptr(GTask) task = g_task_new(NULL, NULL, on_transferred, self);
    g_task_set_task_data(task, transfer, NULL);
    g_task_run_in_thread(task, transfer_in_thread);
}

static void on_transferred(GObject *source, GAsyncResult *result, gpointer file)
{
    PrismFile *self = file;
    GError *error = NULL;
    g_task_propagate_boolean(G_TASK(result), &error);
    const Turn *turn = g_task_get_task_data(g_queue_peek_head(&self->turns));
    if (turn->conclude && turn->document == self->document)
        turn->conclude(self, &turn->transfer, error);
    g_autoptr(GTask) task = g_queue_pop_head(&self->turns);
    if (self->turns.length > 0)
        start_turn(self);
    if (error)
        g_task_return_error(task, error);
    else
        g_task_return_boolean(task, TRUE);
}

static void queue_turn(PrismFile *self, Turn turn, GAsyncReadyCallback done, gpointer data)
{
    turn.document = self->document;
    GTask *task = g_task_new(self, NULL, done, data);
    g_task_set_task_data(task, g_memdup2(&turn, sizeof turn), free_turn);
    g_queue_push_tail(&self->turns, task);
    if (self->turns.length == 1)
        start_turn(self);
}

void prism_file_wait(PrismFile *self, GAsyncReadyCallback done, gpointer data)
{
    queue_turn(self, (Turn){0}, done, data);
}

gboolean prism_file_finish(GAsyncResult *result, GError **error)
{
    return g_task_propagate_boolean(G_TASK(result), error);
}

GFile *prism_file_get_target(GAsyncResult *result)
{
    return ((Turn *)g_task_get_task_data(G_TASK(result)))->transfer.location;
}

gboolean prism_file_is_busy(PrismFile *self)
{
    return self->turns.length > 0;
}

static void conclude_comparing(PrismFile *self, const PrismTransfer *transfer, const GError *error)
{
    if (!transfer->compares || g_strcmp0(transfer->expected, self->checksum) != 0)
        return;
    gboolean differs = g_strcmp0(transfer->checksum, self->checksum) != 0;
    /* Changed or gone: either way this may be the last copy of the text, so closing has to ask. */
    if (differs)
        prism_session_set_saved(self->session, NULL);
    self->changed_on_disk = differs && transfer->checksum;
    tell(self);
}

void prism_file_check_disk(PrismFile *self)
{
    if (self->location)
        queue_turn(self, (Turn){{g_object_ref(self->location), .compares = TRUE}, .conclude = conclude_comparing}, NULL,
                   NULL);
}

gboolean prism_file_get_changed_on_disk(PrismFile *self)
{
    return self->changed_on_disk;
}

static void on_disk_event(PrismFile *self, GFile *file, GFile *other, GFileMonitorEvent event)
{
    if (event == G_FILE_MONITOR_EVENT_CHANGES_DONE_HINT || event == G_FILE_MONITOR_EVENT_DELETED)
        prism_file_check_disk(self);
}

void prism_file_set_location(PrismFile *self, GFile *location, const char *checksum)
{
    if (self->monitor)
        g_file_monitor_cancel(self->monitor);
    g_clear_object(&self->monitor);
    g_set_object(&self->location, location);
    g_free(self->checksum);
    self->checksum = g_strdup(checksum);
    self->is_raw = self->changed_on_disk = FALSE;
    if (!location)
        return;
    /* A link stays as it is when its target changes. */
    g_autofree char *target = realpath(g_file_peek_path(location), NULL);
    g_autoptr(GFile) watched = target ? g_file_new_for_path(target) : g_object_ref(location);
    self->monitor = g_file_monitor_file(watched, G_FILE_MONITOR_NONE, NULL, NULL);
    if (self->monitor)
        g_signal_connect_object(self->monitor, "changed", G_CALLBACK(on_disk_event), self, G_CONNECT_SWAPPED);
}

static void conclude_saving(PrismFile *self, const PrismTransfer *transfer, const GError *error)
{
    if (error) {
        conclude_comparing(self, transfer, error);
        return;
    }
    prism_file_set_location(self, transfer->location, transfer->checksum);
    prism_session_set_saved(self->session, transfer->contents);
    prism_session_set_path(self->session, g_file_peek_path(transfer->location));
    tell(self);
}

void prism_file_save(PrismFile *self, GFile *target, gboolean overwrite, GAsyncReadyCallback done, gpointer data)
{
    prism_session_finish_typing(self->session);
    PrismTransfer transfer = {
        .location = g_object_ref(target),
        .compares = !overwrite,
        .contents = prism_session_dup_bytes(self->session),
        .model = g_bytes_ref(self->model),
        .charset = prism_session_get_charset(self->session),
        .spared = self->origin ? g_object_ref(self->origin) : NULL,
        .why_spared = _("it holds the machine code that this text was made from. Choose another name, or "
                        "use Export to write bytes."),
    };
    queue_turn(self, (Turn){transfer, .conclude = conclude_saving}, done, data);
}

void prism_file_export(PrismFile *self, GFile *target, GBytes *contents, GAsyncReadyCallback done, gpointer data)
{
    PrismTransfer transfer = {
        .location = g_object_ref(target),
        .contents = g_bytes_ref(contents),
        .spared = self->location ? g_object_ref(self->location) : NULL,
        .why_spared = _("it holds this program’s text. Choose another name."),
    };
    queue_turn(self, (Turn){transfer}, done, data);
}
