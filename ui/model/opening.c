#include "model/opening.h"
#include "formats/compiled/compiled.h"

#include <glib/gi18n-lib.h>

const char *prism_location_path(GFile *location, GError **error)
{
    const char *path = g_file_peek_path(location);
    if (!path)
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED, _("it is not in a folder of this computer"));
    return path;
}

char *prism_location_name(GFile *location)
{
    g_autofree char *name = g_file_get_basename(location);
    return g_filename_display_name(name);
}

static char *dup_identity(GFile *location)
{
    g_autoptr(GFileInfo) info =
        g_file_query_info(location, G_FILE_ATTRIBUTE_ID_FILE, G_FILE_QUERY_INFO_NONE, NULL, NULL);
    return info ? g_file_info_get_attribute_as_string(info, G_FILE_ATTRIBUTE_ID_FILE) : NULL;
}

gboolean prism_location_is_same(GFile *a, GFile *b)
{
    g_autofree char *one = a && b ? dup_identity(a) : NULL;
    g_autofree char *other = one ? dup_identity(b) : NULL;
    return other && g_str_equal(one, other);
}

char *prism_contents_checksum(GBytes *contents)
{
    return g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, contents);
}

PrismOpening *prism_opening_new(GFile *location, const char *symbol, PrismMode mode)
{
    PrismOpening *opening = g_atomic_rc_box_new0(PrismOpening);
    *opening = (PrismOpening){g_object_ref(location), g_strdup(symbol), mode};
    return opening;
}

PrismOpening *prism_opening_ref(PrismOpening *opening)
{
    return g_atomic_rc_box_acquire(opening);
}

static void clear_opening(gpointer data)
{
    PrismOpening *opening = data;
    g_object_unref(opening->location);
    g_free(opening->symbol);
    g_strfreev(opening->functions);
    prism_document_clear(&opening->document);
    g_bytes_unref(opening->contents);
    g_free(opening->checksum);
}

void prism_opening_unref(PrismOpening *opening)
{
    g_atomic_rc_box_release_full(opening, clear_opening);
}

gboolean prism_opening_is_text(const PrismOpening *opening)
{
    return !opening->functions &&
           (opening->document.kind == PRISM_DOCUMENT_SOURCE || opening->document.kind == PRISM_DOCUMENT_Y86);
}

static GStrv list_functions(GBytes *contents)
{
    g_autoptr(PrismBinary) binary = prism_compiled_read(contents, 0, NULL);
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    unsigned count = 0;
    const PrismBinaryFunction *functions = binary ? prism_binary_functions(binary, &count) : NULL;
    for (unsigned i = 0; i < count; i++)
        g_strv_builder_add(names, functions[i].name);
    return g_strv_builder_end(names);
}

static gboolean read_document(PrismOpening *opening, PrismJob *job, GError **error)
{
    const char *path = prism_location_path(opening->location, error);
    g_autoptr(GBytes) contents = path ? prism_document_read(path, error) : NULL;
    if (!contents)
        return FALSE;
    g_auto(GStrv) functions = opening->symbol ? NULL : list_functions(contents);
    if (functions && functions[0]) {
        opening->functions = g_steal_pointer(&functions);
        return TRUE;
    }

    PrismDocumentOptions options = {
        .program = {.mode = opening->mode,
                    .charset = opening->charset,
                    .progress = prism_job_report,
                    .progress_data = job},
        .symbol = opening->symbol && opening->symbol[0] ? opening->symbol : NULL,
    };
    if (!prism_document_open(&opening->document, contents, path, &options, error))
        return FALSE;
    opening->checksum = prism_contents_checksum(contents);
    opening->contents = g_steal_pointer(&contents);
    return TRUE;
}

static void run_in_thread(GTask *task, gpointer source, gpointer opening, GCancellable *job)
{
    GError *error = NULL;
    if (read_document(opening, PRISM_JOB(job), &error))
        g_task_return_pointer(task, prism_opening_ref(opening), (GDestroyNotify)prism_opening_unref);
    else
        g_task_return_error(task, error);
}

void prism_opening_start(PrismOpening *opening, PrismJob *job, GAsyncReadyCallback done, gpointer data)
{
    g_autoptr(GTask) task = g_task_new(NULL, G_CANCELLABLE(job), done, data);
    g_task_set_task_data(task, prism_opening_ref(opening), (GDestroyNotify)prism_opening_unref);
    g_task_run_in_thread(task, run_in_thread);
}

PrismOpening *prism_opening_finish(GAsyncResult *result, GError **error)
{
    return g_task_propagate_pointer(G_TASK(result), error);
}
