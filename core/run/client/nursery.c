#include "run/client/nursery.h"

#include <errno.h>
#include <sys/socket.h>
#include <unistd.h>

typedef struct {
    const char *name;
    PrismProcess process;
    int socket; /* -1 if it did not start */
} Original;

struct PrismNursery {
    GArray *originals;
};

static void clear_original(void *data)
{
    Original *original = data;
    if (original->socket >= 0) {
        close(original->socket);
        prism_process_end(&original->process);
    }
}

PrismNursery *prism_nursery_new(void)
{
    PrismNursery nursery = {g_array_new(FALSE, FALSE, sizeof(Original))};
    g_array_set_clear_func(nursery.originals, clear_original);
    return g_memdup2(&nursery, sizeof nursery);
}

void prism_nursery_free(PrismNursery *nursery)
{
    g_array_unref(nursery->originals);
    g_free(nursery);
}

static int find_socket(PrismNursery *nursery, const char *name)
{
    for (unsigned i = 0; i < nursery->originals->len; i++) {
        if (g_str_equal(g_array_index(nursery->originals, Original, i).name, name))
            return g_array_index(nursery->originals, Original, i).socket;
    }
    Original original = {name, .socket = -1};
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) == 0) {
        if (prism_process_start(&original.process, name, ends[1], NULL))
            original.socket = ends[0];
        else
            close(ends[0]);
        close(ends[1]);
    }
    g_array_append_val(nursery->originals, original);
    return original.socket;
}

/* app/runner/copies.c is the other end. Returns the copy, which is this thread's child, or -1. */
static pid_t ask_for_copy(int socket, int shared)
{
    _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof shared)] = {0};
    struct iovec byte = {&(char){0}, 1};
    struct msghdr message = {
        .msg_iov = &byte, .msg_iovlen = 1, .msg_control = control, .msg_controllen = sizeof control};
    struct cmsghdr *header = CMSG_FIRSTHDR(&message);
    *header = (struct cmsghdr){.cmsg_len = CMSG_LEN(sizeof shared), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
    memcpy(CMSG_DATA(header), &shared, sizeof shared);
    pid_t copy = -1;
    if (TEMP_FAILURE_RETRY(sendmsg(socket, &message, MSG_NOSIGNAL)) == 1)
        TEMP_FAILURE_RETRY(recv(socket, &copy, sizeof copy, 0));
    return copy;
}

bool prism_nursery_start(PrismNursery *nursery, PrismProcess *process, const char *name, int shared, GError **error)
{
    int socket = nursery ? find_socket(nursery, name) : -1;
    pid_t copy = socket >= 0 ? ask_for_copy(socket, shared) : -1;
    return copy > 0 ? prism_process_adopt(process, copy, name, error)
                    : prism_process_start(process, name, shared, error);
}
