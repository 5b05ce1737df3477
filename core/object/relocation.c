/* From the System V ABI's supplements for x86-64 and i386, and Microsoft's PE format. */
#include "object/relocation.h"

#define X64(name, formula, kind, ...)                                                                                  \
    {                                                                                                                  \
        "R_X86_64_" name, formula, PRISM_PUTS_##kind, __VA_ARGS__                                                      \
    }
static const PrismRelocation elf_64[] = {
    [0] = X64("NONE", "", ADDRESS, 0),
    [1] = X64("64", "S + A", ADDRESS, 8),
    [2] = X64("PC32", "S + A - P", DISTANCE, 4),
    [3] = X64("GOT32", "G + A", SLOT_OFFSET, 4, "GOT"),
    [4] = X64("PLT32", "L + A - P", STUB_DISTANCE, 4, "PLT"),
    [5] = X64("COPY", "", ADDRESS, 0),
    [6] = X64("GLOB_DAT", "S", IMPORT, 8),
    [7] = X64("JUMP_SLOT", "S", IMPORT, 8),
    [8] = X64("RELATIVE", "B + A", MOVED_ADDRESS, 8),
    [9] = X64("GOTPCREL", "G + GOT + A - P", SLOT_DISTANCE, 4, "GOTPCREL"),
    [10] = X64("32", "S + A", ADDRESS, 4),
    [11] = X64("32S", "S + A", ADDRESS, 4),
    [12] = X64("16", "S + A", ADDRESS, 2),
    [13] = X64("PC16", "S + A - P", DISTANCE, 2),
    [14] = X64("8", "S + A", ADDRESS, 1),
    [15] = X64("PC8", "S + A - P", DISTANCE, 1),
    [16] = X64("DTPMOD64", "module(S)", THREAD_OFFSET, 8),
    [17] = X64("DTPOFF64", "dtpoff(S) + A", THREAD_OFFSET, 8, "dtpoff"),
    [18] = X64("TPOFF64", "tpoff(S) + A", THREAD_OFFSET, 8, "tpoff"),
    [19] = X64("TLSGD", "G + GOT + A - P", THREAD_SLOT, 4, "tlsgd"),
    [20] = X64("TLSLD", "G + GOT + A - P", THREAD_SLOT, 4, "tlsld"),
    [21] = X64("DTPOFF32", "dtpoff(S) + A", THREAD_OFFSET, 4, "dtpoff"),
    [22] = X64("GOTTPOFF", "G + GOT + A - P", THREAD_SLOT, 4, "gottpoff"),
    [23] = X64("TPOFF32", "tpoff(S) + A", THREAD_OFFSET, 4, "tpoff"),
    [24] = X64("PC64", "S + A - P", DISTANCE, 8),
    [25] = X64("GOTOFF64", "S + A - GOT", GOT_OFFSET, 8, "GOTOFF"),
    [26] = X64("GOTPC32", "GOT + A - P", GOT_DISTANCE, 4),
    [27] = X64("GOT64", "G + A", SLOT_OFFSET, 8, "GOT"),
    [28] = X64("GOTPCREL64", "G + GOT + A - P", SLOT_DISTANCE, 8, "GOTPCREL"),
    [29] = X64("GOTPC64", "GOT + A - P", GOT_DISTANCE, 8),
    [30] = X64("GOTPLT64", "G + A", SLOT_OFFSET, 8, "GOTPLT"),
    [31] = X64("PLTOFF64", "L + A - GOT", GOT_OFFSET, 8, "PLTOFF"),
    [32] = X64("SIZE32", "Z + A", SIZE, 4, "SIZE"),
    [33] = X64("SIZE64", "Z + A", SIZE, 8, "SIZE"),
    [34] = X64("GOTPC32_TLSDESC", "G + GOT + A - P", THREAD_SLOT, 4, "tlsdesc"),
    [35] = X64("TLSDESC_CALL", "", THREAD_SLOT, 0),
    [36] = X64("TLSDESC", "tlsdesc(S + A)", THREAD_OFFSET, 8),
    [37] = X64("IRELATIVE", "indirect(B + A)", RESOLVED, 8),
    [38] = X64("RELATIVE64", "B + A", MOVED_ADDRESS, 8),
    [39] = X64("PC32_BND", "S + A - P", DISTANCE, 4),
    [40] = X64("PLT32_BND", "L + A - P", STUB_DISTANCE, 4, "PLT"),
    [41] = X64("GOTPCRELX", "G + GOT + A - P", SLOT_DISTANCE, 4, "GOTPCREL"),
    [42] = X64("REX_GOTPCRELX", "G + GOT + A - P", SLOT_DISTANCE, 4, "GOTPCREL"),
    [43] = X64("CODE_4_GOTPCRELX", "G + GOT + A - P", SLOT_DISTANCE, 4, "GOTPCREL"),
    [44] = X64("CODE_4_GOTTPOFF", "G + GOT + A - P", THREAD_SLOT, 4, "gottpoff"),
    [45] = X64("CODE_4_GOTPC32_TLSDESC", "G + GOT + A - P", THREAD_SLOT, 4, "tlsdesc"),
    [46] = X64("CODE_5_GOTPCRELX", "G + GOT + A - P", SLOT_DISTANCE, 4, "GOTPCREL"),
    [47] = X64("CODE_5_GOTTPOFF", "G + GOT + A - P", THREAD_SLOT, 4, "gottpoff"),
    [48] = X64("CODE_5_GOTPC32_TLSDESC", "G + GOT + A - P", THREAD_SLOT, 4, "tlsdesc"),
    [49] = X64("CODE_6_GOTPCRELX", "G + GOT + A - P", SLOT_DISTANCE, 4, "GOTPCREL"),
    [50] = X64("CODE_6_GOTTPOFF", "G + GOT + A - P", THREAD_SLOT, 4, "gottpoff"),
    [51] = X64("CODE_6_GOTPC32_TLSDESC", "G + GOT + A - P", THREAD_SLOT, 4, "tlsdesc"),
};

#define I386(name, formula, kind, ...)                                                                                 \
    {                                                                                                                  \
        "R_386_" name, formula, PRISM_PUTS_##kind, __VA_ARGS__                                                         \
    }
static const PrismRelocation elf_32[] = {
    [0] = I386("NONE", "", ADDRESS, 0),
    [1] = I386("32", "S + A", ADDRESS, 4),
    [2] = I386("PC32", "S + A - P", DISTANCE, 4),
    [3] = I386("GOT32", "G + A", SLOT_OFFSET, 4, "GOT"),
    [4] = I386("PLT32", "L + A - P", STUB_DISTANCE, 4, "PLT"),
    [5] = I386("COPY", "", ADDRESS, 0),
    [6] = I386("GLOB_DAT", "S", IMPORT, 4),
    [7] = I386("JUMP_SLOT", "S", IMPORT, 4),
    [8] = I386("RELATIVE", "B + A", MOVED_ADDRESS, 4),
    [9] = I386("GOTOFF", "S + A - GOT", GOT_OFFSET, 4, "GOTOFF"),
    [10] = I386("GOTPC", "GOT + A - P", GOT_DISTANCE, 4),
    [14] = I386("TLS_TPOFF", "ntpoff(S) + A", THREAD_OFFSET, 4),
    [15] = I386("TLS_IE", "G + GOT + A", THREAD_SLOT, 4, "indntpoff"),
    [16] = I386("TLS_GOTIE", "G + A", THREAD_SLOT, 4, "gotntpoff"),
    [17] = I386("TLS_LE", "ntpoff(S) + A", THREAD_OFFSET, 4, "ntpoff"),
    [18] = I386("TLS_GD", "G + A", THREAD_SLOT, 4, "tlsgd"),
    [19] = I386("TLS_LDM", "G + A", THREAD_SLOT, 4, "tlsldm"),
    [20] = I386("16", "S + A", ADDRESS, 2),
    [21] = I386("PC16", "S + A - P", DISTANCE, 2),
    [22] = I386("8", "S + A", ADDRESS, 1),
    [23] = I386("PC8", "S + A - P", DISTANCE, 1),
    [32] = I386("TLS_LDO_32", "dtpoff(S) + A", THREAD_OFFSET, 4, "dtpoff"),
    [33] = I386("TLS_IE_32", "G + A", THREAD_SLOT, 4, "gottpoff"),
    [34] = I386("TLS_LE_32", "tpoff(S) + A", THREAD_OFFSET, 4, "tpoff"),
    [35] = I386("TLS_DTPMOD32", "module(S)", THREAD_OFFSET, 4),
    [36] = I386("TLS_DTPOFF32", "dtpoff(S)", THREAD_OFFSET, 4),
    [37] = I386("TLS_TPOFF32", "tpoff(S) + A", THREAD_OFFSET, 4),
    [38] = I386("SIZE32", "Z + A", SIZE, 4, "SIZE"),
    [39] = I386("TLS_GOTDESC", "G + A", THREAD_SLOT, 4, "tlsdesc"),
    [40] = I386("TLS_DESC_CALL", "", THREAD_SLOT, 0),
    [41] = I386("TLS_DESC", "tlsdesc(S + A)", THREAD_OFFSET, 4),
    [42] = I386("IRELATIVE", "indirect(B + A)", RESOLVED, 4),
    [43] = I386("GOT32X", "G + A", SLOT_OFFSET, 4, "GOT"),
};

#define AMD64(name, formula, kind, ...)                                                                                \
    {                                                                                                                  \
        "IMAGE_REL_AMD64_" name, formula, PRISM_PUTS_##kind, __VA_ARGS__                                               \
    }
static const PrismRelocation coff_64[] = {
    [0] = AMD64("ABSOLUTE", "", ADDRESS, 0),
    [1] = AMD64("ADDR64", "S + A", ADDRESS, 8),
    [2] = AMD64("ADDR32", "S + A", ADDRESS, 4),
    [3] = AMD64("ADDR32NB", "S + A - B", IMAGE_OFFSET, 4, "IMGREL"),
    [4] = AMD64("REL32", "S + A - (P + 4)", DISTANCE, 4, .skipped = 4),
    [5] = AMD64("REL32_1", "S + A - (P + 5)", DISTANCE, 4, .skipped = 5),
    [6] = AMD64("REL32_2", "S + A - (P + 6)", DISTANCE, 4, .skipped = 6),
    [7] = AMD64("REL32_3", "S + A - (P + 7)", DISTANCE, 4, .skipped = 7),
    [8] = AMD64("REL32_4", "S + A - (P + 8)", DISTANCE, 4, .skipped = 8),
    [9] = AMD64("REL32_5", "S + A - (P + 9)", DISTANCE, 4, .skipped = 9),
    [10] = AMD64("SECTION", "section(S)", SECTION_NUMBER, 2),
    [11] = AMD64("SECREL", "S + A - start(S)", SECTION_OFFSET, 4, "SECREL32"),
};

#define WIN32(name, formula, kind, ...)                                                                                \
    {                                                                                                                  \
        "IMAGE_REL_I386_" name, formula, PRISM_PUTS_##kind, __VA_ARGS__                                                \
    }
static const PrismRelocation coff_32[] = {
    [0] = WIN32("ABSOLUTE", "", ADDRESS, 0),
    [1] = WIN32("DIR16", "S + A", ADDRESS, 2),
    [2] = WIN32("REL16", "S + A - (P + 2)", DISTANCE, 2, .skipped = 2),
    [6] = WIN32("DIR32", "S + A", ADDRESS, 4),
    [7] = WIN32("DIR32NB", "S + A - B", IMAGE_OFFSET, 4, "IMGREL"),
    [10] = WIN32("SECTION", "section(S)", SECTION_NUMBER, 2),
    [11] = WIN32("SECREL", "S + A - start(S)", SECTION_OFFSET, 4, "SECREL32"),
    [20] = WIN32("REL32", "S + A - (P + 4)", DISTANCE, 4, .skipped = 4),
};

const PrismRelocation prism_relocation_import = {"IMAGE_THUNK_DATA", "S", PRISM_PUTS_IMPORT};
const PrismRelocation prism_relocation_moved = {"IMAGE_BASE_RELOCATION", "A + B - ImageBase", PRISM_PUTS_MOVED_ADDRESS};
const PrismRelocation prism_relocation_segment = {"MZ", "A + B", PRISM_PUTS_SEGMENT, 2};

static const struct {
    PrismFileFormat format;
    PrismMode mode;
    const PrismRelocation *types;
    unsigned count;
} tables[] = {
    {PRISM_FORMAT_ELF, PRISM_MODE_64, elf_64, G_N_ELEMENTS(elf_64)},
    {PRISM_FORMAT_ELF, PRISM_MODE_32, elf_32, G_N_ELEMENTS(elf_32)},
    {PRISM_FORMAT_COFF, PRISM_MODE_64, coff_64, G_N_ELEMENTS(coff_64)},
    {PRISM_FORMAT_COFF, PRISM_MODE_32, coff_32, G_N_ELEMENTS(coff_32)},
};

const PrismRelocation *prism_relocation_numbered(PrismFileFormat format, PrismMode mode, unsigned number)
{
    for (unsigned i = 0; i < G_N_ELEMENTS(tables); i++) {
        if (tables[i].format == format && tables[i].mode == mode && number < tables[i].count)
            return tables[i].types[number].name ? &tables[i].types[number] : NULL;
    }
    return NULL;
}

const PrismRelocation *prism_relocation_named(const char *name)
{
    /* GNU objdump has its own names for 32-bit COFF's. */
    name = g_str_equal(name, "dir32") ? coff_32[6].name : g_str_equal(name, "DISP32") ? coff_32[20].name : name;
    for (unsigned i = 0; i < G_N_ELEMENTS(tables); i++) {
        for (unsigned number = 0; number < tables[i].count; number++) {
            if (g_strcmp0(tables[i].types[number].name, name) == 0)
                return &tables[i].types[number];
        }
    }
    return NULL;
}

PrismFixup prism_relocation_fixup(const PrismRelocation *type)
{
    return (PrismFixup){.size = type->size,
                        .is_relative = strchr(type->formula, 'P'),
                        .is_through_got = type->formula[0] == 'G' && type->formula[1] == ' ',
                        .symbol = PRISM_NO_NAME,
                        .line = G_MAXUINT,
                        .type = type};
}
