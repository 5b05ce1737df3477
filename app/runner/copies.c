#include "copies.h"

#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

static int receive_descriptor(void)
{
    int descriptor = -1;
    _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof descriptor)];
    struct iovec byte = {&(char){0}, 1};
    struct msghdr message = {
        .msg_iov = &byte, .msg_iovlen = 1, .msg_control = control, .msg_controllen = sizeof control};
    const struct cmsghdr *header = recvmsg(STDIN_FILENO, &message, 0) == 1 ? CMSG_FIRSTHDR(&message) : NULL;
    if (header && header->cmsg_type == SCM_RIGHTS)
        memcpy(&descriptor, CMSG_DATA(header), sizeof descriptor);
    return descriptor;
}

void copies_serve(void)
{
    for (int shared; (shared = receive_descriptor()) >= 0; close(shared)) {
        /* As the client's own child, the copy dies with it, and keeps its id until the client has waited for it. */
        pid_t copy = (pid_t)syscall(SYS_clone, CLONE_PARENT | SIGCHLD, 0L, 0L, 0L, 0L);
        if (copy == 0 && dup2(shared, STDIN_FILENO) == STDIN_FILENO)
            return;
        if (copy == 0 || send(STDIN_FILENO, &copy, sizeof copy, MSG_NOSIGNAL) < 0)
            break;
    }
    _exit(EXIT_SUCCESS);
}
