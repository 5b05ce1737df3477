#include "model/opening.h"
#include "formats/compiled/compiled.h"
#include "program/disassemble.h"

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

PrismOpening *prism_opening_new(GFile *location, PrismMode mode)
{
    PrismOpening *opening = g_atomic_rc_box_new0(PrismOpening);
    *opening = (PrismOpening){g_object_ref(location), mode};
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
    g_clear_pointer(&opening->binary, prism_binary_unref);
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
    return opening->document.kind == PRISM_DOCUMENT_SOURCE || opening->document.kind == PRISM_DOCUMENT_Y86;
}

/* main, or where a program starts, or else the first that the file offers to others. */
static const PrismBinaryFunction *choose_function(const PrismBinary *binary)
{
    const PrismObject *object = prism_binary_object(binary);
    const PrismBinaryFunction *chosen = prism_binary_find_function(binary, "main");
    if (chosen && !chosen->is_stub)
        return chosen;
    chosen = object->file->has_entry ? prism_binary_function_at(binary, object->entry) : NULL;
    uint64_t lowest = UINT64_MAX;
    for (unsigned i = 0; !chosen && i < object->symbols->len; i++) {
        const PrismName *name = &g_array_index(object->symbols, PrismName, i);
        if (name->global && name->kind == PRISM_NAME_CODE && !g_str_equal(name->name, "_init"))
            lowest = MIN(lowest, (uint64_t)name->value);
    }
    chosen = chosen ? chosen : prism_binary_function_at(binary, lowest);
    unsigned count;
    const PrismBinaryFunction *all = prism_binary_functions(binary, &count);
    return chosen || count == 0 ? chosen : all;
}

static gboolean read_function(PrismOpening *opening, PrismJob *job, GError **error)
{
    if (!opening->function) {
        g_set_error_literal(error, PRISM_PROGRAM_ERROR, PRISM_PROGRAM_ERROR_REFUSED, _("it holds no code"));
        return FALSE;
    }
    PrismExcerpt excerpt = {opening->syntax, opening->function, .progress = prism_job_report, .progress_data = job};
    GString *text = prism_disassemble_binary(opening->binary, &excerpt, error);
    opening->document = (PrismDocument){PRISM_DOCUMENT_BINARY, text ? g_string_free_to_bytes(text) : NULL};
    return text != NULL;
}

static gboolean read_document(PrismOpening *opening, PrismJob *job, GError **error)
{
    const char *path = prism_location_path(opening->location, error);
    g_autoptr(GBytes) contents = path ? prism_document_read(path, error) : NULL;
    if (!contents)
        return FALSE;
    if (prism_compiled_recognize(g_bytes_get_data(contents, NULL), g_bytes_get_size(contents))) {
        opening->binary = prism_compiled_read(contents, opening->mode, error);
        opening->function = opening->binary ? choose_function(opening->binary) : NULL;
        return opening->binary && read_function(opening, job, error);
    }

    PrismDocumentOptions options = {
        .program = {.mode = opening->mode,
                    .charset = opening->charset,
                    .progress = prism_job_report,
                    .progress_data = job},
    };
    if (!prism_document_open(&opening->document, contents, path, &options, error))
        return FALSE;
    opening->checksum = prism_contents_checksum(contents);
    opening->contents = g_steal_pointer(&contents);
    return TRUE;
}

static void run_in_thread(GTask *task, gpointer source, gpointer data, GCancellable *job)
{
    PrismOpening *opening = data;
    GError *error = NULL;
    if ((opening->binary ? read_function : read_document)(opening, PRISM_JOB(job), &error))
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
