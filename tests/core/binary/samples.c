#include "core/binary/samples.h"

#include "document/document.h"
#include "support/support.h"

static const char *folder(void)
{
    static char *made;
    if (!made) {
        made = support_path("samples");
        g_auto(SupportOutput) output =
            support_run(NULL, g_test_get_filename(G_TEST_DIST, "core/binary/make-samples", NULL), made);
        g_assert_cmpstr(output.status ? output.err : "", ==, "");
    }
    return made;
}

const char *sample_path(const char *name)
{
    g_autofree char *path = g_canonicalize_filename(name, folder());
    return g_intern_string(path);
}

GBytes *sample_contents(const char *name)
{
    g_autoptr(GError) error = NULL;
    GBytes *contents = prism_document_read(sample_path(name), &error);
    g_assert_no_error(error);
    return contents;
}

PrismBinary *sample_open(const char *name)
{
    g_test_message("%s", name);
    g_autoptr(GBytes) contents = sample_contents(name);
    g_autoptr(GError) error = NULL;
    PrismBinary *binary = prism_compiled_read(contents, 0, &error);
    g_assert_no_error(error);
    return binary;
}

char *sample_shell(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *command = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_auto(SupportOutput) output = support_run(NULL, "env", "-C", folder(), "sh", "-ec", command);
    if (output.status)
        g_error("%s: %s", command, output.err);
    return g_steal_pointer(&output.out);
}
