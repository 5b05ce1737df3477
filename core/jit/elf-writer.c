/* A context as an ELF object file, with the names of its labels. */
#include "jit/given-names.h"

#include <elf.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    TEXT = 1,
    SYMBOLS,
    RELOCATIONS,
    STRINGS,
    STACK_NOTE,
    SECTION_COUNT,
};

typedef struct {
    const char *name;
    uint32_t offset, size;
    uint8_t type;
    size_t order; /* of several at one offset, the first names what starts there */
} WrittenSymbol;

typedef struct {
    const PrismContext *context;
    unsigned word; /* the bytes of an address */
    Vector parts[SECTION_COUNT];
    Vector places; /* WrittenSymbol */
    bool lacks_memory;
} ObjectWriter;

static size_t put(ObjectWriter *self, Vector *part, const void *item, size_t size)
{
    size_t at = part->count;
    self->lacks_memory |= !prism_vector_reserve(part, 1, size);
    if (size && !self->lacks_memory) {
        memcpy((char *)part->items + at, item, size);
        part->count += size;
    }
    return at;
}

static void put_number(ObjectWriter *self, Vector *part, uint64_t value, unsigned size)
{
    value = htole64(value);
    put(self, part, &value, size);
}

static size_t put_string(ObjectWriter *self, const char *text)
{
    return put(self, &self->parts[STRINGS], text, strlen(text) + 1);
}

static size_t symbol_size(const ObjectWriter *self)
{
    return self->word == 8 ? sizeof(Elf64_Sym) : sizeof(Elf32_Sym);
}

/* Returns its index. */
static size_t put_symbol(ObjectWriter *self, const WrittenSymbol *symbol, unsigned binding, unsigned section)
{
    Vector *table = &self->parts[SYMBOLS];
    size_t index = table->count / symbol_size(self);
    uint32_t kind = ELF64_ST_INFO(binding, symbol->type) | section << 16;
    put_number(self, table, put_string(self, symbol->name), 4);
    put_number(self, table, kind, self->word == 8 ? 4 : 0);
    put_number(self, table, symbol->offset, self->word);
    put_number(self, table, symbol->size, self->word);
    put_number(self, table, kind, self->word == 8 ? 0 : 4);
    return index;
}

static void add_place(ObjectWriter *self, WrittenSymbol place)
{
    place.order = self->places.count;
    put(self, &self->places, &place, sizeof place);
}

static int compare_places(const void *first, const void *second)
{
    const WrittenSymbol *a = first, *b = second;
    return a->offset != b->offset ? (a->offset > b->offset) - (a->offset < b->offset)
                                  : (a->order > b->order) - (a->order < b->order);
}

/* Each stretch of data is a variable, and each stretch of code a function. These have no names yet. */
static void list_places(ObjectWriter *self)
{
    const PrismContext *context = self->context;
    const DataRange *data = context->data.items;
    for (size_t i = 0, code = 0; i <= context->data.count; i++) {
        size_t end = i < context->data.count ? data[i].start : context->bytes.count;
        if (code < end)
            add_place(self, (WrittenSymbol){NULL, code, 0, STT_FUNC});
        if (i < context->data.count && data[i].end > data[i].start)
            add_place(self, (WrittenSymbol){NULL, data[i].start, data[i].end - data[i].start, STT_OBJECT});
        code = i < context->data.count ? data[i].end : code;
    }
    GivenName given;
    for (size_t at = 0; prism_names_next(context, &at, &given);) {
        const LabelState *label = given.is_call ? NULL : (const LabelState *)context->labels.items + given.number;
        if (label && label->is_bound)
            add_place(self, (WrittenSymbol){given.text, label->offset, 0, STT_NOTYPE});
    }
}

/* A stretch takes the name of the first label at its start. */
static void put_places(ObjectWriter *self)
{
    WrittenSymbol *places = self->places.items;
    size_t count = self->places.count / sizeof *places;
    if (count)
        qsort(places, count, sizeof *places, compare_places);
    for (size_t i = 0; i < count; i++) {
        WrittenSymbol place = places[i];
        char made[sizeof "data_ffffffff"];
        snprintf(made, sizeof made, place.type == STT_FUNC ? "code_%x" : "data_%x", (unsigned)place.offset);
        if (!place.name)
            place.name = i + 1 < count && places[i + 1].offset == place.offset ? places[++i].name : made;
        put_symbol(self, &place, STB_LOCAL, TEXT);
    }
}

/* An address in this process means nothing in a file, so prism_emit_call()'s becomes a relocation with its name. */
static void put_calls(ObjectWriter *self)
{
    GivenName given;
    for (size_t at = 0; !self->lacks_memory && prism_names_next(self->context, &at, &given);) {
        if (!given.is_call)
            continue;
        size_t symbol = put_symbol(self, &(WrittenSymbol){given.text}, STB_GLOBAL, SHN_UNDEF);
        memset((uint8_t *)self->parts[TEXT].items + given.number, 0, 8);
        put_number(self, &self->parts[RELOCATIONS], given.number, 8);
        put_number(self, &self->parts[RELOCATIONS], ELF64_R_INFO(symbol, R_X86_64_64), 8);
        put_number(self, &self->parts[RELOCATIONS], 0, 8);
    }
}

static void put_header(ObjectWriter *self, Vector *file)
{
    bool is_64 = self->word == 8;
    const uint8_t identity[EI_NIDENT] = {ELFMAG0,     'E',       'L', 'F', is_64 ? ELFCLASS64 : ELFCLASS32,
                                         ELFDATA2LSB, EV_CURRENT};
    size_t size = is_64 ? sizeof(Elf64_Ehdr) : sizeof(Elf32_Ehdr);
    put(self, file, identity, sizeof identity);
    put_number(self, file, ET_REL, 2);
    put_number(self, file, is_64 ? EM_X86_64 : EM_386, 2);
    put_number(self, file, EV_CURRENT, 4);
    put_number(self, file, 0, self->word);    /* the entry */
    put_number(self, file, 0, self->word);    /* where the program headers are */
    put_number(self, file, size, self->word); /* where the section headers are */
    put_number(self, file, 0, 4);             /* flags */
    put_number(self, file, size, 2);
    put_number(self, file, 0, 4); /* the program headers' size and count */
    put_number(self, file, is_64 ? sizeof(Elf64_Shdr) : sizeof(Elf32_Shdr), 2);
    put_number(self, file, SECTION_COUNT, 2);
    put_number(self, file, STRINGS, 2);
}

static void put_sections(ObjectWriter *self, Vector *file, size_t local_count)
{
    enum {
        ALIGNMENT = 16
    };
    const struct {
        size_t name;
        uint32_t type, flags, link, info, item_size;
    } sections[SECTION_COUNT] = {
        [TEXT] = {put_string(self, ".text"), SHT_PROGBITS, SHF_ALLOC | SHF_EXECINSTR},
        [SYMBOLS] = {put_string(self, ".symtab"), SHT_SYMTAB, 0, STRINGS, local_count, symbol_size(self)},
        [RELOCATIONS] = {put_string(self, ".rela.text"), SHT_RELA, SHF_INFO_LINK, SYMBOLS, TEXT, 3 * self->word},
        [STRINGS] = {put_string(self, ".strtab"), SHT_STRTAB},
        [STACK_NOTE] = {put_string(self, ".note.GNU-stack"), SHT_PROGBITS},
    };
    size_t offset = file->count + SECTION_COUNT * (self->word == 8 ? sizeof(Elf64_Shdr) : sizeof(Elf32_Shdr));
    for (unsigned i = 0; i < SECTION_COUNT; i++) {
        offset += -offset % ALIGNMENT;
        put_number(self, file, sections[i].name, 4);
        put_number(self, file, sections[i].type, 4);
        put_number(self, file, sections[i].flags, self->word);
        put_number(self, file, 0, self->word); /* its address */
        put_number(self, file, i ? offset : 0, self->word);
        put_number(self, file, self->parts[i].count, self->word);
        put_number(self, file, sections[i].link, 4);
        put_number(self, file, sections[i].info, 4);
        put_number(self, file, i == TEXT ? ALIGNMENT : i > 0, self->word);
        put_number(self, file, sections[i].item_size, self->word);
        offset += self->parts[i].count;
    }
    for (unsigned i = 0; i < SECTION_COUNT; i++) {
        put(self, file, (const uint8_t[ALIGNMENT]){0}, -file->count % ALIGNMENT);
        put(self, file, self->parts[i].items, self->parts[i].count);
    }
}

static PrismStatus save(const Vector *file, const char *path)
{
    FILE *out = fopen(path, "wbe");
    bool is_written = out && fwrite(file->items, 1, file->count, out) == file->count;
    return out && fclose(out) == 0 && is_written ? PRISM_OK : PRISM_ERROR_FILE;
}

PrismStatus prism_context_write(const PrismContext *context, const char *path)
{
    if (!context)
        return PRISM_ERROR_NO_MEMORY;
    if (context->waiting_uses || context->mode == PRISM_MODE_16)
        return context->waiting_uses ? PRISM_ERROR_UNBOUND_LABEL : PRISM_ERROR_WRONG_MODE;
    ObjectWriter self = {context, context->mode / 8};
    Vector file = {0};
    put(&self, &self.parts[TEXT], context->bytes.items, context->bytes.count);
    put_symbol(&self, &(WrittenSymbol){""}, STB_LOCAL, SHN_UNDEF);
    list_places(&self);
    put_places(&self);
    size_t local_count = self.parts[SYMBOLS].count / symbol_size(&self);
    put_calls(&self);
    put_header(&self, &file);
    put_sections(&self, &file, local_count);

    PrismStatus status = self.lacks_memory ? PRISM_ERROR_NO_MEMORY : save(&file, path);
    for (unsigned i = 0; i < SECTION_COUNT; i++)
        free(self.parts[i].items);
    free(self.places.items);
    free(file.items);
    return status;
}
