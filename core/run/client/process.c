#include "run/client/process.h"

#include "installed/folders.h"
#include "run/processor-time.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <poll.h>
#include <spawn.h>
#include <sys/personality.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#define ASK_PERSONALITY 0xffffffff

static char *find_runner(const char *name, GError **error)
{
    g_autofree char *folder = prism_installed_folder(PRISM_FOLDER_RUNNERS);
    g_autofree char *path = g_build_filename(folder, name, NULL);
    if (g_file_test(path, G_FILE_TEST_EXISTS))
        return g_steal_pointer(&path);
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, _("The program %s is missing from %s."), name, folder);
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

static bool fail(const char *name, int number, GError **error)
{
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_FAILED, _("%s could not be started: %s."), name, g_strerror(number));
    return false;
}

bool prism_process_adopt(PrismProcess *process, pid_t child, const char *name, GError **error)
{
    *process = (PrismProcess){child, (int)syscall(SYS_pidfd_open, child, 0)};
    if (process->handle >= 0)
        return true;
    int failure = errno;
    prism_process_end(process);
    return fail(name, failure, error);
}

bool prism_process_start(PrismProcess *process, const char *name, int shared, GError **error)
{
    g_autofree char *path = find_runner(name, error);
    if (!path)
        return false;
    pid_t child;
    /* Code that runs on the processor can read every address of its process, so random ones would hide nothing from it,
     * and only make runs differ. The setting is this thread's own, and counts only for programs that it starts. */
    int usual = personality(ASK_PERSONALITY);
    if (g_str_equal(name, PRISM_NATIVE_RUNNER))
        personality(usual | ADDR_NO_RANDOMIZE);
    int failure = spawn(path, shared, &child);
    personality(usual);
    return failure ? fail(path, failure, error) : prism_process_adopt(process, child, path, error);
}

bool prism_process_wait(const PrismProcess *process, int milliseconds, GCancellable *cancellable)
{
    struct pollfd watched[] = {{process->handle, POLLIN}, {g_cancellable_get_fd(cancellable), POLLIN}};
    while (poll(watched, G_N_ELEMENTS(watched), milliseconds) < 0 && errno == EINTR)
        continue;
    if (watched[1].fd >= 0)
        g_cancellable_release_fd(cancellable);
    return watched[0].revents;
}

double prism_process_seconds(const PrismProcess *process)
{
    clockid_t clock;
    return clock_getcpuclockid(process->id, &clock) == 0 ? prism_processor_seconds(clock) : 0;
}

void prism_process_signal(const PrismProcess *process, int signal)
{
    kill(process->id, signal);
}

void prism_process_end(PrismProcess *process)
{
    prism_process_signal(process, SIGKILL);
    while (waitpid(process->id, NULL, 0) < 0 && errno == EINTR)
        continue;
    if (process->handle >= 0)
        close(process->handle);
}
