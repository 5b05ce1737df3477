#include "export/worksheet-work.h"

#include "learn/lesson/handout.h"
#include "model/opening.h"

#include <glib/gi18n-lib.h>

typedef struct {
    PrismWorksheet sheet; /* all that it points to is held */
    PrismSheetProduct product;
    GFile *target;
    GError *error;
} SheetWork;

static void free_work(gpointer data)
{
    SheetWork *work = data;
    g_free((char *)work->sheet.title);
    if (work->sheet.program)
        prism_program_unref((PrismProgram *)work->sheet.program);
    if (work->sheet.lesson)
        prism_lesson_unref((PrismLesson *)work->sheet.lesson);
    g_clear_object(&work->target);
    g_free(work);
}

static gpointer lay_out(gpointer data)
{
    SheetWork *work = data;
    return prism_worksheet_pages(&work->sheet, &work->error);
}

static char *write_file(SheetWork *work)
{
    const PrismLesson *lesson = work->sheet.lesson;
    g_autoptr(GFile) own = lesson && lesson->path ? g_file_new_for_path(lesson->path) : NULL;
    if (prism_location_is_same(own, work->target)) {
        g_set_error_literal(&work->error, G_IO_ERROR, G_IO_ERROR_EXISTS, _("That would replace the lesson itself."));
        return NULL;
    }
    char *handout = work->product == PRISM_SHEET_HANDOUT ? prism_lesson_handout(lesson) : NULL;
    g_autoptr(GBytes) file =
        handout ? g_bytes_new_take(handout, strlen(handout)) : prism_worksheet_for_moodle(&work->sheet, &work->error);
    const char *path = file ? prism_location_path(work->target, &work->error) : NULL;
    return path && prism_document_save(path, g_bytes_get_data(file, NULL), g_bytes_get_size(file), &work->error)
               ? prism_location_name(work->target)
               : NULL;
}

static void work_in_thread(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
    SheetWork *work = data;
    if (g_task_return_error_if_cancelled(task))
        return;
    /* Pages share their fonts with the thread that made them, so that one must have ended before another draws them. */
    gpointer made = work->target ? write_file(work) : g_thread_join(g_thread_new("worksheet", lay_out, work));
    if (made)
        g_task_return_pointer(task, made, work->target ? g_free : (GDestroyNotify)g_ptr_array_unref);
    else
        g_task_return_error(task, work->error);
}

void prism_worksheet_work_start(const PrismWorksheet *sheet, PrismSheetProduct product, GFile *target,
                                GCancellable *cancellable, GAsyncReadyCallback done, gpointer data)
{
    SheetWork work = {*sheet, product, target ? g_object_ref(target) : NULL};
    work.sheet.title = g_strdup(sheet->title);
    work.sheet.program = sheet->program ? prism_program_ref(sheet->program) : NULL;
    work.sheet.lesson = sheet->lesson ? prism_lesson_ref(sheet->lesson) : NULL;
    g_autoptr(GTask) task = g_task_new(NULL, cancellable, done, data);
    g_task_set_task_data(task, g_memdup2(&work, sizeof work), free_work);
    g_task_run_in_thread(task, work_in_thread);
}
