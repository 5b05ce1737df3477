#include "formats/compiled/mapping.h"

#include "formats/compiled/compiled.h"
#include "object/loader.h"

#include <signal.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

/* Small ones are read, so that what is shown stays whole when an assembler writes its object again. */
bool mapping_is_wanted(int fd)
{
    enum {
        LARGEST_READ = 8 << 20
    };
    struct stat status;
    char start[64];
    return fstat(fd, &status) == 0 && S_ISREG(status.st_mode) && status.st_size > LARGEST_READ &&
           pread(fd, start, sizeof start, 0) == sizeof start && prism_compiled_recognize(start, sizeof start);
}

GBytes *mapping_new(int fd, GError **error)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new_from_fd(fd, FALSE, error);
    return file ? g_mapped_file_get_bytes(file) : NULL;
}

static void replace_lost_page(int number, siginfo_t *fault, void *context)
{
    char *page = (char *)fault->si_addr - (uintptr_t)fault->si_addr % PRISM_PAGE_SIZE;
    if (fault->si_code == BUS_ADRERR &&
        mmap(page, PRISM_PAGE_SIZE, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0) != MAP_FAILED)
        return;
    (void)signal(number, SIG_DFL);
    (void)raise(number);
}

void prism_mapping_survive_truncation(void)
{
    sigaction(SIGBUS, &(struct sigaction){.sa_sigaction = replace_lost_page, .sa_flags = SA_SIGINFO}, NULL);
}
