/* Reading and saving files. */
#include "document/document.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static bool fail(GError **error, int number)
{
    g_set_error_literal(error, G_FILE_ERROR, g_file_error_from_errno(number), g_strerror(number));
    return false;
}

/* Of an ELF file only one function or section becomes a program, so the file itself may be larger. */
static size_t size_limit(const GString *contents)
{
    return g_str_has_prefix(contents->str, "\177ELF") ? 16 * (size_t)PRISM_MAX_SOURCE_SIZE : PRISM_MAX_SOURCE_SIZE;
}

static bool read_all(int fd, GString *contents, GError **error)
{
    enum {
        FIRST_READ = 1 << 16
    };
    struct stat status;
    size_t expected = fstat(fd, &status) == 0 && S_ISREG(status.st_mode) ? status.st_size : 0;
    for (size_t wanted = FIRST_READ;; wanted = MAX(FIRST_READ, expected - MIN(expected, contents->len))) {
        size_t done = contents->len;
        g_string_set_size(contents, done + wanted);
        ssize_t count = TEMP_FAILURE_RETRY(read(fd, contents->str + done, wanted));
        if (count < 0)
            return fail(error, errno);
        g_string_truncate(contents, done + count);
        if (MAX(expected, contents->len) > size_limit(contents)) {
            g_set_error(error, PRISM_PROGRAM_ERROR, PRISM_PROGRAM_ERROR_TOO_LARGE, _("the file is larger than %u MiB"),
                        (unsigned)(size_limit(contents) >> 20));
            return false;
        }
        if (count == 0)
            return true;
    }
}

GBytes *prism_document_read(const char *path, GError **error)
{
    bool is_input = g_str_equal(path, "-");
    int fd = is_input ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
    g_autoptr(GString) contents = g_string_new(NULL);
    bool done = fd < 0 ? fail(error, errno) : read_all(fd, contents, error);
    if (fd >= 0 && !is_input)
        close(fd);
    return done ? g_string_free_to_bytes(g_steal_pointer(&contents)) : NULL;
}

static bool write_all(int fd, const char *contents, size_t size)
{
    for (ssize_t count; size > 0; contents += count, size -= count) {
        count = TEMP_FAILURE_RETRY(write(fd, contents, size));
        if (count < 0)
            return false;
    }
    return true;
}

/* A device or a pipe cannot be replaced, and has no contents to lose. */
static bool write_in_place(const char *path, const void *contents, size_t size, GError **error)
{
    int fd = open(path, O_WRONLY | O_CLOEXEC);
    if (fd < 0)
        return fail(error, errno);
    bool done = write_all(fd, contents, size) || fail(error, errno);
    close(fd);
    return done;
}

/* GLib's g_file_set_contents() would replace a symbolic link or a read-only file, and lose the owner and mode. */
static bool replace(const char *path, const struct stat *old, const void *contents, size_t size, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *temporary = g_build_filename(folder, ".asmprism-XXXXXX", NULL);
    int fd = g_mkstemp_full(temporary, O_WRONLY | O_CLOEXEC, old ? 0600 : 0666);
    if (fd < 0)
        return fail(error, errno);
    /* Only root may give a file away, and some file systems have no permissions. Neither is a reason not to save. */
    if (old && fchown(fd, old->st_uid, old->st_gid) != 0)
        (void)!fchown(fd, -1, old->st_gid);
    if (old)
        fchmod(fd, old->st_mode & 0777);

    int number = write_all(fd, contents, size) && (!old || fsync(fd) == 0) ? 0 : errno;
    if (close(fd) != 0 && !number)
        number = errno;
    if (!number && rename(temporary, path) != 0)
        number = errno;
    if (number)
        unlink(temporary);
    return !number || fail(error, number);
}

bool prism_document_save(const char *path, const void *contents, size_t size, GError **error)
{
    struct stat old;
    if (stat(path, &old) != 0) {
        if (errno != ENOENT)
            return fail(error, errno);
        /* A link whose target is gone still says where the file belongs. A loop of links has failed above. */
        g_autofree char *link = g_file_read_link(path, NULL);
        g_autofree char *folder = g_path_get_dirname(path);
        g_autofree char *meant =
            !link || g_path_is_absolute(link) ? g_strdup(link) : g_build_filename(folder, link, NULL);
        return meant ? prism_document_save(meant, contents, size, error) : replace(path, NULL, contents, size, error);
    }
    if (!S_ISREG(old.st_mode))
        return write_in_place(path, contents, size, error);
    if (access(path, W_OK) != 0)
        return fail(error, errno);
    g_autofree char *target = realpath(path, NULL);
    return target ? replace(target, &old, contents, size, error) : fail(error, errno);
}
