#include "source/includes.h"

#include "source/built-in.h"
#include "source/text-file.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    int file;
    char *refusal;
} Answer;

struct PrismIncludes {
    PrismLines *lines;
    const PrismProject *project;
    GPtrArray *further_folders;
    GHashTable *answers;  /* by what was asked */
    GHashTable *built_in; /* the indexes of such files */
    size_t size;          /* of all that was read */
};

static void answer_free(void *answer)
{
    g_free(((Answer *)answer)->refusal);
    g_free(answer);
}

PrismIncludes *prism_includes_new(PrismLines *lines, const PrismProject *project, GPtrArray *further_folders)
{
    PrismIncludes includes = {lines, project, further_folders,
                              g_hash_table_new_full(g_str_hash, g_str_equal, g_free, answer_free),
                              g_hash_table_new(NULL, NULL)};
    return g_memdup2(&includes, sizeof includes);
}

void prism_includes_free(PrismIncludes *includes)
{
    g_hash_table_unref(includes->answers);
    g_hash_table_unref(includes->built_in);
    g_free(includes);
}

/* The folder's entry of that name, or else one that differs from it only in case, as on Windows. */
static char *find_entry(const char *folder, const char *name)
{
    g_autofree char *exact = g_build_filename(folder, name, NULL);
    if (access(exact, F_OK) == 0)
        return g_steal_pointer(&exact);
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *entry; entries && (entry = g_dir_read_name(entries));) {
        if (g_ascii_strcasecmp(entry, name) == 0)
            return g_build_filename(folder, entry, NULL);
    }
    return NULL;
}

static char *find_below(const char *folder, const char *name)
{
    g_auto(GStrv) steps = g_strsplit_set(name, "/\\", -1);
    char *path = g_strdup(g_path_is_absolute(name) ? "/" : folder);
    for (char **step = steps; path && *step; step++) {
        g_autofree char *above = path;
        path = find_entry(above, *step);
    }
    if (path && g_str_has_prefix(path, "./"))
        memmove(path, path + 2, strlen(path + 2) + 1);
    return path;
}

static char *folder_of(const char *path)
{
    return path ? g_path_get_dirname(path) : NULL;
}

static char *find(const PrismIncludes *includes, const char *name, unsigned from, PrismIncludeKind kind)
{
    const PrismProject *project = includes->project;
    g_autofree char *own = folder_of(project->path);
    g_autofree char *nearby = folder_of(prism_lines_file(includes->lines, from)->path);
    g_autoptr(GPtrArray) folders = g_ptr_array_new();
    g_ptr_array_add(folders, kind == PRISM_INCLUDE_SOURCE_NEARBY ? nearby : NULL);
    g_ptr_array_add(folders, own);
    g_ptr_array_extend(folders, project->folders, NULL, NULL);
    g_ptr_array_extend(folders, includes->further_folders, NULL, NULL);
    g_ptr_array_add(folders, nearby);
    g_ptr_array_add(folders, project->uses_working_folder ? "." : NULL);

    /* Nothing here is at C:\course\io.inc, but the file may well have been copied along. */
    const char *last = name + strlen(name);
    while (last > name && !strchr("/\\", last[-1]))
        last--;
    bool is_from_windows = *name == '\\' || (g_ascii_isalpha(*name) && name[1] == ':');
    char *path = NULL;
    for (unsigned i = 0; !path && i < folders->len; i++)
        path = folders->pdata[i] ? find_below(folders->pdata[i], is_from_windows ? last : name) : NULL;
    return path;
}

static bool is_within(const char *path, const char *place)
{
    g_autofree char *real = prism_real_path_within(path, place);
    return real;
}

static bool is_permitted(const PrismProject *project, const char *path)
{
    bool is_inside = !project->within;
    for (unsigned i = 0; !is_inside && i < project->within->len; i++)
        is_inside = is_within(path, project->within->pdata[i]);
    return is_inside;
}

static bool is_in_project(const PrismProject *project, const char *real_path)
{
    g_autofree char *own = folder_of(project->path);
    bool is_inside = is_within(real_path, own);
    for (unsigned i = 0; i < project->folders->len; i++)
        is_inside = is_inside || is_within(real_path, project->folders->pdata[i]);
    for (unsigned i = 0; i < project->linked->len; i++) {
        g_autofree char *linked = folder_of(((const PrismSourceFile *)project->linked->pdata[i])->path);
        is_inside = is_inside || is_within(real_path, linked);
    }
    return is_inside;
}

static bool is_named_like_source(const char *path)
{
    static const char *const endings[] = {".asm", ".nasm", ".s", ".inc", ".mac", ".ys", NULL};
    const char *dot = strrchr(path, '.');
    g_autofree char *ending = g_ascii_strdown(dot ? dot : "", -1);
    return g_strv_contains(endings, ending);
}

/* Looks before it opens, since opening a device can already do something, and again after, since the name may have
 * come to mean another file. */
static GBytes *read_regular(const char *real_path, const char *name, size_t room, char **refusal)
{
    struct stat status;
    bool is_regular = stat(real_path, &status) == 0 && S_ISREG(status.st_mode);
    int fd = is_regular ? open(real_path, O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK) : -1;
    g_autofree char *contents = NULL;
    ssize_t size = -1;
    if (!is_regular || (fd >= 0 && (fstat(fd, &status) != 0 || !S_ISREG(status.st_mode))))
        *refusal = g_strdup_printf(_("'%s' is not a regular file"), name);
    else if ((size_t)status.st_size > room)
        *refusal = g_strdup_printf(_("with '%s', the included files are larger than %u MiB"), name,
                                   PRISM_MAX_SOURCE_SIZE >> 20);
    else if (fd < 0 || (size = read(fd, contents = g_malloc0(status.st_size + 1), status.st_size)) < 0)
        *refusal = g_strdup_printf(_("'%s' cannot be read: %s"), name, g_strerror(errno));
    if (fd >= 0)
        close(fd);
    return size < 0 ? NULL : g_bytes_new_take(g_steal_pointer(&contents), size);
}

static GBytes *read_allowed(const PrismIncludes *includes, const char *path, const char *name, PrismIncludeKind kind,
                            char **refusal)
{
    g_autofree char *real_path = path ? realpath(path, NULL) : NULL;
    if (!real_path && includes->project->within)
        *refusal = g_strdup_printf(_("'%s' is not among the files that this lesson offers"), name);
    else if (!real_path && !includes->project->path && !includes->project->uses_working_folder)
        *refusal = g_strdup_printf(_("'%s' cannot be found until this text is saved in its folder"), name);
    else if (!real_path)
        *refusal = g_strdup_printf(_("there is no file '%s' in the program's folder or an -I folder; a comment such as "
                                     "'options: -I ../lib' at the top names one"),
                                   name);
    else if (is_in_project(includes->project, real_path) ||
             (kind != PRISM_INCLUDE_BYTES && is_named_like_source(real_path)))
        return read_regular(real_path, name, PRISM_MAX_SOURCE_SIZE - includes->size, refusal);
    else if (kind == PRISM_INCLUDE_BYTES)
        *refusal = g_strdup_printf(_("'%s' lies outside the program's folder and the -I folders, so its bytes are not "
                                     "read"),
                                   name);
    else
        *refusal = g_strdup_printf(_("'%s' lies outside the program's folder and the -I folders, where only files "
                                     "named like assembly source (.asm, .inc, .s) are read"),
                                   name);
    return NULL;
}

/* Many a program has a Macros.inc of its own, so Irvine's is offered only after his library. */
static int open_built_in(PrismIncludes *includes, const char *name, PrismIncludeKind kind)
{
    PrismSourceFile file;
    if (kind == PRISM_INCLUDE_BYTES ||
        !prism_built_in_find(kind == PRISM_INCLUDE_SOURCE ? "nasm" : "masm", name, &file))
        return -1;
    bool is_offered = !g_str_equal(file.path, "Macros.inc");
    for (unsigned i = 0; i < includes->lines->files->len; i++)
        is_offered |= strcasestr(prism_lines_file(includes->lines, i)->path ?: "", "irvine") != NULL;
    int index = is_offered ? (int)prism_lines_add_file(includes->lines, &file) : -1;
    g_hash_table_add(includes->built_in, GINT_TO_POINTER(index));
    g_free(file.path);
    g_bytes_unref(file.text);
    return index;
}

static Answer open_new(PrismIncludes *includes, const char *name, unsigned from, PrismIncludeKind kind)
{
    bool is_on_disk = includes->project && !g_hash_table_contains(includes->built_in, GINT_TO_POINTER(from));
    g_autofree char *path = is_on_disk ? find(includes, name, from, kind) : NULL;
    if (path && !is_permitted(includes->project, path))
        g_clear_pointer(&path, g_free);
    Answer answer = {path ? -1 : open_built_in(includes, name, kind)};
    if (answer.file >= 0)
        return answer;
    if (!includes->project) {
        answer.refusal = g_strdup_printf(_("'%s' cannot be found until this text is saved in its folder"), name);
        return answer;
    }
    g_autoptr(GBytes) contents = read_allowed(includes, path, name, kind, &answer.refusal);
    if (!contents)
        return answer;
    includes->size += g_bytes_get_size(contents);
    const char *charset = prism_lines_file(includes->lines, from)->charset;
    g_autoptr(GBytes) text =
        kind == PRISM_INCLUDE_BYTES ? g_bytes_ref(contents) : prism_text_file_decode(contents, &charset);
    if (text)
        answer.file = prism_lines_add_file(includes->lines, &(PrismSourceFile){path, text, charset});
    else
        answer.refusal = g_strdup_printf(_("'%s' is not a text file"), name);
    return answer;
}

int prism_includes_open(PrismIncludes *includes, const char *name, unsigned from, PrismIncludeKind kind,
                        const char **refusal)
{
    const char *includer = prism_lines_file(includes->lines, from)->path;
    g_autofree char *folder = folder_of(includer ? includer : "");
    g_autofree char *question = g_strdup_printf("%d\n%s\n%s", kind, folder, name);
    Answer *answer = g_hash_table_lookup(includes->answers, question);
    if (!answer && g_hash_table_size(includes->answers) == PRISM_MAX_INCLUDED_FILES) {
        *refusal = _("a program can include at most 1000 files");
        return -1;
    }
    if (!answer) {
        answer = g_new(Answer, 1);
        *answer = open_new(includes, name, from, kind);
        g_hash_table_insert(includes->answers, g_steal_pointer(&question), answer);
    }
    *refusal = answer->refusal;
    return answer->file;
}
