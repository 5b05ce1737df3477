#include "run/process.h"

#include "config.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <poll.h>
#include <spawn.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#define STOP_GRACE_SECONDS 0.5 /* for a runner to report where it was stopped */

/* The way from the folder of the installed programs to that of the runners, so that a prefix can be moved. */
static char *installed_folder(void)
{
    const char *from = PRISM_BINDIR "/";
    const char *to = PRISM_LIBEXECDIR "/asmprism";
    size_t common = 0;
    for (size_t i = 0; from[i] && from[i] == to[i]; i++)
        common = from[i] == '/' ? i + 1 : common;
    GString *way = g_string_new(to + common);
    for (const char *slash = strchr(from + common, '/'); slash; slash = strchr(slash + 1, '/'))
        g_string_prepend(way, "../");
    return g_string_free(way, FALSE);
}

static char *find_runner(const char *name, GError **error)
{
    g_autofree char *self = g_file_read_link("/proc/self/exe", error);
    if (!self)
        return NULL;
    g_autofree char *folder = g_path_get_dirname(self);
    g_autofree char *installed = installed_folder();
    /* The last two lead through a build folder. Somebody else's file there is not ours. */
    const char *const ways[] = {installed, "../app/runner", "../../app/runner"};
    struct stat own;
    for (size_t i = 0; i < G_N_ELEMENTS(ways) && stat(folder, &own) == 0; i++) {
        g_autofree char *path = g_build_filename(folder, ways[i], name, NULL);
        struct stat found;
        if (stat(path, &found) == 0 && (i == 0 || found.st_uid == own.st_uid))
            return g_steal_pointer(&path);
    }
    g_autofree char *expected = g_canonicalize_filename(installed, folder);
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, _("The program %s is missing from %s."), name, expected);
    return NULL;
}

/* posix_spawn does not copy the caller's address space, as GLib's spawning would. Returns an errno. */
static int spawn(char *path, int shared, pid_t *child)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, shared, STDIN_FILENO);
    posix_spawn_file_actions_addclosefrom_np(&actions, STDIN_FILENO + 1);

    posix_spawnattr_t attributes;
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);

    int failure = posix_spawn(child, path, &actions, &attributes, (char *[]){path, NULL}, (char *[]){NULL});
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return failure;
}

static PrismProcessEnd await(int process, int cancel, double seconds)
{
    double deadline = (double)g_get_monotonic_time() / 1000 + seconds * 1000;
    struct pollfd watched[] = {{process, POLLIN}, {cancel, POLLIN}};
    for (double left; (left = deadline - (double)g_get_monotonic_time() / 1000) > 0;) {
        if (poll(watched, G_N_ELEMENTS(watched), (int)MIN(left + 1, INT_MAX)) > 0)
            return watched[0].revents ? PRISM_PROCESS_ENDED : PRISM_PROCESS_CANCELLED;
    }
    return PRISM_PROCESS_OVERDUE;
}

static PrismProcessEnd watch(pid_t child, int process, double seconds, GCancellable *cancellable)
{
    int cancel = g_cancellable_get_fd(cancellable);
    PrismProcessEnd end = await(process, cancel, seconds);
    if (cancel >= 0)
        g_cancellable_release_fd(cancellable);
    if (end == PRISM_PROCESS_CANCELLED) {
        kill(child, SIGTERM);
        await(process, -1, STOP_GRACE_SECONDS);
    }
    close(process);
    return end;
}

bool prism_process_run(const char *name, int shared, double seconds, GCancellable *cancellable, PrismProcessEnd *end,
                       GError **error)
{
    g_autofree char *path = find_runner(name, error);
    if (!path)
        return false;
    pid_t child = 0;
    int failure = spawn(path, shared, &child);
    if (!failure) {
        int process = (int)syscall(SYS_pidfd_open, child, 0);
        if (process < 0)
            failure = errno;
        else
            *end = watch(child, process, seconds, cancellable);
        if (failure || *end != PRISM_PROCESS_ENDED)
            kill(child, SIGKILL);
        while (waitpid(child, NULL, 0) < 0 && errno == EINTR)
            continue;
    }
    if (failure)
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_FAILED, _("%s could not be started: %s."), path, g_strerror(failure));
    return !failure;
}
