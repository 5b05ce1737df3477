/* Reading and saving files. */
#include "document/document.h"

#include "formats/compiled/compiled.h"
#include "formats/compiled/mapping.h"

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

/* Of a binary only a part becomes a program, so even one that comes through a pipe may be larger. */
static size_t size_limit(const GString *contents)
{
    return (prism_compiled_recognize(contents->str, contents->len) ? 16 : 1) * (size_t)PRISM_MAX_SOURCE_SIZE;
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
    g_autoptr(GString) text = g_string_new(NULL);
    GBytes *contents = NULL;
    if (fd < 0)
        fail(error, errno);
    else if (mapping_is_wanted(fd))
        contents = mapping_new(fd, error);
    else if (read_all(fd, text, error))
        contents = g_string_free_to_bytes(g_steal_pointer(&text));
    if (fd >= 0 && !is_input)
        close(fd);
    return contents;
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

/* The part that makes the file longer comes first, so that a full disk is met while the old contents are whole. */
static bool extend(int fd, size_t old_size, const char *contents, size_t size, GError **error)
{
    if (size <= old_size || (lseek(fd, 0, SEEK_END) >= 0 && write_all(fd, contents + old_size, size - old_size)))
        return true;
    fail(error, errno);
    (void)!ftruncate(fd, old_size);
    return false;
}

static bool replace_start(int fd, size_t old_size, const char *contents, size_t size)
{
    return lseek(fd, 0, SEEK_SET) == 0 && write_all(fd, contents, MIN(size, old_size)) && ftruncate(fd, size) == 0;
}

/* While the old contents are overwritten, a second file holds the new ones, if the folder takes it. */
static bool overwrite(int fd, const char *path, size_t old_size, const char *contents, size_t size, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *spare_path = g_build_filename(folder, ".asmprism-XXXXXX", NULL);
    int spare = g_mkstemp_full(spare_path, O_WRONLY | O_CLOEXEC, 0600);
    bool is_ready = (spare < 0 || (write_all(spare, contents, size) && fsync(spare) == 0) || fail(error, errno)) &&
                    extend(fd, old_size, contents, size, error);
    bool done = is_ready && ((replace_start(fd, old_size, contents, size) && fsync(fd) == 0) || fail(error, errno));
    if (spare < 0)
        return done;
    close(spare);
    if (is_ready && !done)
        g_prefix_error(error, _("it may be damaged, but %s holds what was to be saved: "), spare_path);
    else
        unlink(spare_path);
    return done;
}

static bool overwrite_quickly(int fd, size_t old_size, const char *contents, size_t size, GError **error)
{
    return extend(fd, old_size, contents, size, error) &&
           (replace_start(fd, old_size, contents, size) || fail(error, errno));
}

/* In place, which alone keeps the owner, ACL, extended attributes and links. g_file_replace() drops the ACL and the
 * attributes, and empties a linked file before it knows that the new contents fit. */
static bool write_file(const char *path, const void *contents, size_t size, bool is_only_copy, GError **error)
{
    bool is_new = access(path, F_OK) != 0;
    int fd = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
    if (fd < 0)
        return fail(error, errno);
    struct stat old;
    bool done = fstat(fd, &old) == 0 || fail(error, errno);
    if (done && !is_new && S_ISREG(old.st_mode))
        done = is_only_copy ? overwrite(fd, path, old.st_size, contents, size, error)
                            : overwrite_quickly(fd, old.st_size, contents, size, error);
    else if (done)
        done = write_all(fd, contents, size) || fail(error, errno);
    if (close(fd) != 0 && done)
        done = fail(error, errno);

    g_autofree char *made = is_new && !done ? realpath(path, NULL) : NULL;
    if (made)
        unlink(made);
    return done;
}

bool prism_document_save(const char *path, const void *contents, size_t size, GError **error)
{
    return write_file(path, contents, size, true, error);
}

bool prism_document_write_output(const char *path, const void *contents, size_t size, GError **error)
{
    return write_file(path, contents, size, false, error);
}
