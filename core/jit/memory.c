#include "jit/memory.h"

#include <sys/mman.h>
#include <unistd.h>

PrismStatus prism_pages_map(PrismPages *pages, uintptr_t address, size_t size)
{
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    size = size ? (size + page - 1) / page * page : page;
    int flags = MAP_PRIVATE | MAP_ANONYMOUS | (address ? MAP_FIXED_NOREPLACE : 0);
    void *start = mmap((void *)address, size, PROT_READ | PROT_WRITE, flags, -1, 0);
    if (start == MAP_FAILED)
        return PRISM_ERROR_NO_MEMORY;
    *pages = (PrismPages){start, size};

    /* Kernels before 4.17 take the address as a mere wish. */
    if (address && (uintptr_t)start != address) {
        prism_pages_unmap(pages);
        return PRISM_ERROR_NO_MEMORY;
    }
    return PRISM_OK;
}

PrismStatus prism_pages_seal(const PrismPages *pages, size_t size)
{
    return mprotect(pages->start, size, PROT_READ | PROT_EXEC) == 0 ? PRISM_OK : PRISM_ERROR_PROTECTION;
}

void prism_pages_unmap(PrismPages *pages)
{
    if (pages->start)
        munmap(pages->start, pages->size);
    *pages = (PrismPages){0};
}
