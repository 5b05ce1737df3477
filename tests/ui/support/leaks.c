#include "ui/support/leaks.h"

#ifdef __SANITIZE_ADDRESS__
#include <gtk/gtk.h>
#include <sanitizer/asan_interface.h>
#include <sanitizer/lsan_interface.h>

/* GTK has no frame pointers, so only the slow unwinder tells its leaks from ours. */
const char *__asan_default_options(void)
{
    return "fast_unwind_on_malloc=0:malloc_context_size=16";
}

/* A chooser is hidden before our code hears its answer. */
static gboolean follow_chooser(GSignalInvocationHint *hint, guint count, const GValue *values, gpointer is_shown)
{
    if (GTK_IS_FILE_CHOOSER_DIALOG(g_value_get_object(values)))
        (is_shown ? __lsan_disable : __lsan_enable)();
    return TRUE;
}

static void excuse(GObject *object)
{
    __lsan_ignore_object(object);
}

void leaks_excuse_file_choosers(void)
{
    g_type_class_ref(GTK_TYPE_WIDGET);
    g_signal_add_emission_hook(g_signal_lookup("show", GTK_TYPE_WIDGET), 0, follow_chooser, GINT_TO_POINTER(TRUE),
                               NULL);
    g_signal_add_emission_hook(g_signal_lookup("hide", GTK_TYPE_WIDGET), 0, follow_chooser, NULL, NULL);
    /* It has these made on other threads. We use none. */
    G_OBJECT_CLASS(g_type_class_ref(G_TYPE_FILE_INFO))->constructed = excuse;
}

void leaks_excuse_all(void)
{
    __lsan_disable();
}

void leaks_count_again(void)
{
    __lsan_enable();
}
#else
void leaks_excuse_file_choosers(void)
{
}

void leaks_excuse_all(void)
{
}

void leaks_count_again(void)
{
}
#endif
