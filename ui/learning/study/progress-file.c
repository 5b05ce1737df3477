#include "learning/study/progress-file.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <sys/file.h>

#define VERSION 1
#define FIRST_GROUP "AsmPrism"
#define LAST_GROUP "End"
#define SEAL "\n[" LAST_GROUP "]\nsha1=" /* and the checksum of all before it */

GHashTable *prism_progress_values_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

void prism_progress_values_apply(GHashTable *values, GHashTable *changes)
{
    GHashTableIter iter;
    g_hash_table_iter_init(&iter, changes);
    for (gpointer key, value; g_hash_table_iter_next(&iter, &key, &value);)
        g_hash_table_insert(values, g_strdup(key), g_strdup(value));
}

char *prism_progress_file_path(void)
{
    return g_build_filename(g_get_user_data_dir(), "asmprism", "progress", "progress.ini", NULL);
}

static gboolean fail(const char *path, GError **error)
{
    int number = errno;
    g_autofree char *name = g_filename_display_name(path);
    g_set_error(error, G_FILE_ERROR, g_file_error_from_errno(number), "%s: %s", name, g_strerror(number));
    return FALSE;
}

static GHashTable *values_of(GKeyFile *file)
{
    GHashTable *values = prism_progress_values_new();
    g_auto(GStrv) groups = g_key_file_get_groups(file, NULL);
    for (char **group = groups; *group; group++) {
        g_auto(GStrv) names = g_key_file_get_keys(file, *group, NULL, NULL);
        for (char **name = names; *name && !g_str_equal(*group, FIRST_GROUP) && group[1]; name++) {
            g_hash_table_insert(values, g_strjoin(" ", *group, *name, NULL),
                                g_key_file_get_string(file, *group, *name, NULL));
        }
    }
    return values;
}

static char *dup_sealed(const char *body, size_t size)
{
    g_autofree char *sum = g_compute_checksum_for_string(G_CHECKSUM_SHA1, body, (gssize)size);
    return g_strdup_printf("%.*s" SEAL "%s\n", (int)size, body, sum);
}

static gboolean is_sealed(const char *text)
{
    const char *seal = g_strrstr(text, SEAL);
    g_autofree char *expected = seal ? dup_sealed(text, seal - text) : NULL;
    return g_strcmp0(text, expected) == 0;
}

/* Damage is a G_KEY_FILE_ERROR. */
static GHashTable *read_whole(const char *path, GError **error)
{
    g_autoptr(GKeyFile) file = g_key_file_new();
    g_autofree char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, error) ||
        !g_key_file_load_from_data(file, text, -1, G_KEY_FILE_NONE, error))
        return NULL;
    if (g_key_file_get_integer(file, FIRST_GROUP, "version", NULL) > VERSION)
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED, _("a later version of AsmPrism stored it"));
    else if (!is_sealed(text))
        g_set_error_literal(error, G_KEY_FILE_ERROR, G_KEY_FILE_ERROR_PARSE, _("the file is damaged"));
    else
        return values_of(file);
    return NULL;
}

static gboolean set_aside(const char *path, GError **error)
{
    g_autofree char *aside = g_strdup_printf("%s.damaged-%" G_GINT64_FORMAT, path, g_get_real_time());
    return g_rename(path, aside) == 0 || fail(path, error);
}

/* A damaged file is set aside, and the next takes its place. Where there is none, there is no progress. */
static GHashTable *read_first(char *const *paths, gboolean *was_damaged, GError **error)
{
    for (; *paths; paths++) {
        g_autoptr(GError) fault = NULL;
        GHashTable *values = read_whole(*paths, &fault);
        if (values)
            return values;
        if (g_error_matches(fault, G_FILE_ERROR, G_FILE_ERROR_NOENT))
            break;
        if (fault->domain != G_KEY_FILE_ERROR) {
            g_propagate_error(error, g_steal_pointer(&fault));
            return NULL;
        }
        if (!set_aside(*paths, error))
            return NULL;
        *was_damaged = TRUE;
    }
    return prism_progress_values_new();
}

static gboolean write_each(char *const *paths, GHashTable *values, GError **error)
{
    g_autoptr(GKeyFile) file = g_key_file_new();
    g_autoptr(GList) keys = g_list_sort(g_hash_table_get_keys(values), (GCompareFunc)strcmp);
    g_key_file_set_integer(file, FIRST_GROUP, "version", VERSION);
    for (GList *key = keys; key; key = key->next) {
        g_auto(GStrv) parts = g_strsplit(key->data, " ", 2);
        const char *value = g_hash_table_lookup(values, key->data);
        if (value)
            g_key_file_set_string(file, parts[0], parts[1], value);
    }
    g_autofree char *body = g_key_file_to_data(file, NULL, NULL);
    g_autofree char *text = dup_sealed(body, strlen(body));
    for (; *paths; paths++)
        if (!g_file_set_contents_full(*paths, text, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0600, error))
            return FALSE;
    return TRUE;
}

static GHashTable *update(char *path, GHashTable *changes, GError **error)
{
    g_autofree char *copy = g_strconcat(path, ".copy", NULL);
    char *const paths[] = {path, copy, NULL};
    gboolean was_damaged = FALSE;
    g_autoptr(GHashTable) values = read_first(paths, &was_damaged, error);
    if (!values)
        return NULL;
    prism_progress_values_apply(values, changes);
    if ((was_damaged || g_hash_table_size(changes) > 0) && !write_each(paths, values, error))
        return NULL;
    return g_steal_pointer(&values);
}

GHashTable *prism_progress_file_update(GHashTable *changes, GCancellable *cancellable, GError **error)
{
    g_autofree char *path = prism_progress_file_path();
    if (g_hash_table_size(changes) == 0 && !g_file_test(path, G_FILE_TEST_EXISTS))
        return prism_progress_values_new();
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *lock_path = g_strconcat(path, ".lock", NULL);
    int lock = g_mkdir_with_parents(folder, 0700) == 0 ? g_open(lock_path, O_RDWR | O_CREAT | O_CLOEXEC, 0600) : -1;
    gboolean has_turn = (lock >= 0 && TEMP_FAILURE_RETRY(flock(lock, LOCK_EX)) == 0) || fail(folder, error);
    GHashTable *values =
        has_turn && !g_cancellable_set_error_if_cancelled(cancellable, error) ? update(path, changes, error) : NULL;
    /* A child that is being started may share the descriptor, and would hold the lock past its closing. */
    if (has_turn)
        flock(lock, LOCK_UN);
    if (lock >= 0)
        close(lock);
    return values;
}
