/* `ar` archives: the objects among their members, one after another. */
#include "formats/compiled/parsers.h"

#include <ar.h>
#include <libelf.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Elf, elf_end)

typedef struct {
    size_t end;           /* of the members so far */
    const char *stranger; /* the first that is no object */
    const char *long_names;
    size_t long_names_size;
} ArchiveWalk;

/* libelf knows only GNU's long names, which end with a slash. Microsoft's end with a NUL. */
static const char *member_name(Intake *self, const Elf_Arhdr *header, const ArchiveWalk *walk)
{
    size_t offset = header->ar_rawname[0] == '/' ? g_ascii_strtoull(header->ar_rawname + 1, NULL, 10) : SIZE_MAX;
    if (offset >= walk->long_names_size)
        return intake_make_name(self, "%s", intake_name(self, header->ar_name, SIZE_MAX));
    const char *name = walk->long_names + offset;
    size_t room = MIN(walk->long_names_size - offset, PATH_MAX);
    const char *end = memmem(name, room, "/\n", 2);
    return intake_name(self, name, end ? (size_t)(end - name) : room);
}

/* libelf would shorten a member that is cut off. */
static const uint8_t *member_bytes(Intake *self, size_t header_at, size_t *size)
{
    const struct ar_hdr *header = (const void *)intake_bytes(self, header_at, sizeof *header, _("its members"));
    if (!header)
        return NULL;
    g_autofree char *digits = g_strndup(header->ar_size, sizeof header->ar_size);
    *size = g_ascii_strtoull(digits, NULL, 10);
    return intake_bytes(self, header_at + sizeof *header, *size, _("its members"));
}

static bool read_member(Intake *self, Elf *member, ArchiveWalk *walk)
{
    const Elf_Arhdr *header = elf_getarhdr(member);
    if (!header || header->ar_size < 0)
        return intake_damaged(self, _("its list of members"));
    size_t start = elf_getbase(member);
    Intake inner = *self;
    inner.bytes = member_bytes(self, start - sizeof(struct ar_hdr), &inner.size);
    if (!inner.bytes)
        return false;
    walk->end = start + inner.size + inner.size % 2;
    if (g_str_equal(header->ar_name, "//")) {
        walk->long_names = (const char *)inner.bytes;
        walk->long_names_size = inner.size;
    }
    if (header->ar_name[0] == '/') /* those, or the index */
        return true;

    inner.member = member_name(self, header, walk);
    bool is_elf = elf_recognize(inner.bytes, inner.size);
    if (!is_elf && !coff_recognize(inner.bytes, inner.size)) {
        walk->stranger = walk->stranger ? walk->stranger : inner.member;
        return true;
    }
    bool done = is_elf ? elf_read(&inner) : coff_read(&inner);
    self->next_address = inner.next_address;
    self->allowance = MIN(self->allowance, inner.allowance);
    return done;
}

bool archive_read(Intake *self)
{
    if (!starts_with(self->bytes, self->size, ARMAG))
        return intake_refuse(self, _("this is a thin archive, which only names its members; open one of those"));
    self->object->file->is_archive = true;
    elf_version(EV_CURRENT);
    g_autoptr(Elf) archive = elf_memory((char *)self->bytes, self->size);
    ArchiveWalk walk = {SARMAG};
    for (Elf_Cmd command = ELF_C_READ_MMAP; archive && command != ELF_C_NULL;) {
        g_autoptr(Elf) member = elf_begin(-1, command, archive);
        if (!member)
            break;
        if (!read_member(self, member, &walk))
            return false;
        command = elf_next(member) == ELF_C_NULL ? ELF_C_NULL : command;
    }
    if (walk.end < self->size)
        return member_bytes(self, walk.end, &(size_t){0}) && intake_damaged(self, _("its list of members"));
    if (!self->object->file->mode && walk.stranger)
        return intake_refuse(self, _("this archive holds no ELF or COFF objects, but other files such as %s"),
                             walk.stranger);
    return true;
}
