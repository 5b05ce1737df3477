/* Fixups, the names of what code points to, callers, and demangling. */
#include "object/lookup.h"
#include "samples.h"
#include "tests.h"

static void test_fixups_agree_with_llvm(void)
{
    static const char *const samples[] = {"gcc.o",    "gcc32.o",        "x32.o",          "clang.o",   "labels-elf32.o",
                                          "i686.obj", "labels-win32.o", "labels-win64.o", "x86_64.obj"};
    for (size_t i = 0; i < G_N_ELEMENTS(samples); i++) {
        g_autoptr(PrismBinary) binary = sample_open(samples[i]);
        const PrismObject *object = prism_binary_object(binary);
        const PrismSection *text = prism_object_section(object, 0);
        g_assert_cmpstr(text->name, ==, ".text");
        bool shows_addend = object->file->format == PRISM_FORMAT_ELF && object->file->mode == PRISM_MODE_64;
        g_autoptr(GString) ours = g_string_new(NULL);
        unsigned count;
        const PrismFixup *fixups = prism_binary_fixups(binary, text->address, text->size, &count);
        for (const PrismFixup *fixup = fixups; fixup < fixups + count; fixup++) {
            g_string_append_printf(ours, "%x %s %s", fixup->offset, fixup->type->name,
                                   prism_object_symbol(object, fixup->symbol)->name);
            if (shows_addend && fixup->addend)
                g_string_append_printf(ours, "%c0x%x", fixup->addend < 0 ? '-' : '+', (unsigned)ABS(fixup->addend));
            g_string_append_c(ours, '\n');
        }
        g_autofree char *theirs =
            sample_shell("llvm-objdump-22 -r %s | sed -n '/\\[.text\\]/,/^$/p' | grep ^0 | sort | "
                         "sed 's/^0*//; s/  */ /g'",
                         samples[i]);
        g_assert_cmpstr(ours->str, ==, theirs);
    }
}

/* `expected` has commas between names with offsets, and strings. Each of those fields ends its instruction. */
static void assert_data_of(const char *sample, const char *function_name, const char *expected)
{
    g_autoptr(PrismBinary) binary = sample_open(sample);
    const PrismBinaryFunction *function = prism_binary_find_function(binary, function_name);
    g_autoptr(GString) names = g_string_new(NULL);
    unsigned count;
    const PrismFixup *fixups = prism_binary_fixups(binary, function->address, function->size, &count);
    for (unsigned i = 0; i < count; i++) {
        PrismReferent referent = prism_binary_name_of_fixup(binary, &fixups[i], fixups[i].size);
        const char *text = prism_binary_string_at(binary, referent.address + referent.offset);
        if (text && referent.kind != PRISM_REFERS_TO_EXTERNAL)
            g_string_append_printf(names, "'%s' ", text);
        else
            g_string_append_printf(names, "%s%+d ", referent.name, (int)referent.offset);
    }
    g_auto(GStrv) wanted = g_strsplit(expected, ",", -1);
    for (GStrv name = wanted; *name; name++) {
        if (!strstr(names->str, *name))
            g_error("%s has %s", sample, names->str);
    }
}

static void test_names_of_fixups(void)
{
    static const char *const objects[] = {"gcc.o", "sections.o", "gcc32.o", "clang.o", "i686.obj", "x86_64.obj"};
    static const char *const labels[] = {"labels-elf32.o", "labels-elf64.o", "labels-win32.o", "labels-win64.o"};
    for (size_t i = 0; i < G_N_ELEMENTS(objects); i++)
        assert_data_of(objects[i], "helper", "'good day' ,puts+0 ,table+0 ,table+12 ");
    for (size_t i = 0; i < G_N_ELEMENTS(labels); i++)
        assert_data_of(labels[i], "called", "number+0 shared+0 ");
}

static void test_names_of_addresses(void)
{
    g_autoptr(PrismBinary) binary = sample_open("pie");
    static const struct {
        const char *finder, *name;
        PrismReferentKind kind;
        int offset;
    } cases[] = {
        {"nm pie | grep ' table$'", "table", PRISM_REFERS_TO_DATA, 12},
        {"nm pie | grep ' pick$'", "pick", PRISM_REFERS_TO_FUNCTION, 3},
        {"objdump -d pie | grep '<puts@plt>:'", "puts", PRISM_REFERS_TO_STUB},
        {"objdump -R pie | grep ' puts'", "puts", PRISM_REFERS_TO_SLOT},
        {"objdump -R pie | grep ' __libc_start_main'", "__libc_start_main", PRISM_REFERS_TO_SLOT},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *line = sample_shell("%s", cases[i].finder);
        PrismReferent referent = prism_binary_name_at(binary, g_ascii_strtoull(line, NULL, 16) + cases[i].offset);
        g_assert_cmpstr(referent.name, ==, cases[i].name);
        g_assert_cmpint(referent.kind, ==, cases[i].kind);
        g_assert_cmpint(referent.offset, ==, cases[i].offset);
    }
    g_assert_cmpint(prism_binary_name_at(binary, 0x12345678).kind, ==, PRISM_REFERS_TO_NOTHING);
}

static int compare_texts(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static void assert_callers(const char *sample, const char *name, const char *expected)
{
    g_autoptr(PrismBinary) binary = sample_open(sample);
    g_autoptr(GArray) callers = prism_binary_callers(binary, prism_binary_find_function(binary, name));
    g_auto(GStrv) words = g_new0(char *, callers->len + 1);
    for (unsigned i = 0; i < callers->len; i++) {
        const PrismCaller *caller = &g_array_index(callers, PrismCaller, i);
        words[i] = g_strdup_printf("%s %s", caller->function->name, caller->is_jump ? "jumps" : "calls");
    }
    qsort(words, callers->len, sizeof *words, compare_texts);
    g_autofree char *joined = g_strjoinv(", ", words);
    g_assert_cmpstr(joined, ==, expected);
}

static void test_callers(void)
{
    static const char *const samples[] = {"gcc.o", "sections.o", "gcc32.o", "clang.o",
                                          "pie",   "pie32",      "static",  "x86_64.obj"};
    for (size_t i = 0; i < G_N_ELEMENTS(samples); i++)
        assert_callers(samples[i], "helper", "main calls, pick calls");
    assert_callers("pie", "pick", "pass_on jumps");
    assert_callers("pie", "puts", "helper calls, pick calls");
    assert_callers("pie32", "puts@plt", "helper calls, pick calls");
    assert_callers("library.so", "fast", "user calls, user jumps");
    assert_callers("library.so", "own", "user calls");
    assert_callers("elf.a", "pick", "elsewhere calls, pass_on jumps");
    assert_callers("coff.lib", "pick", "elsewhere calls, pass_on jumps");
    assert_callers("x86_64.exe", "puts", "pick calls, sub_140001080 calls");
    assert_callers("dos.exe", "sub_20", "entry calls");
}

static void test_callers_agree_with_objdump(void)
{
    g_autoptr(PrismBinary) binary = sample_open("static");
    const PrismBinaryFunction *function = prism_binary_find_function(binary, "free");
    g_autofree char *theirs = sample_shell(
        "objdump -d --no-show-raw-insn static | awk '$2 ~ /^(call|j)/ && $3 == \"%" G_GINT64_MODIFIER "x\" {print $1}'",
        function->address);
    g_autoptr(GArray) callers = prism_binary_callers(binary, function);
    g_autoptr(GString) ours = g_string_new(NULL);
    for (unsigned i = 0; i < callers->len; i++)
        g_string_append_printf(ours, "%" G_GINT64_MODIFIER "x:\n", g_array_index(callers, PrismCaller, i).address);
    g_assert_cmpuint(callers->len, >, 100);
    g_assert_cmpstr(ours->str, ==, theirs);
}

static void test_demangling(void)
{
    static const char *const cases[][3] = {
        {"_ZN2px5Image4cropEii", "px::Image::crop", "px::Image::crop(int, int)"},
        {"__ZN2px5Image4cropEi", "px::Image::crop", "px::Image::crop(int)"},
        {"_Z3fooi.cold", "foo.cold", "foo(int) [clone .cold]"},
        {"_Znwm@plt", "operator new@plt", "operator new(unsigned long)@plt"},
        {"_ZN4core3fmt5write17h0123456789abcdefE", "core::fmt::write", "core::fmt::write"},
        {"_RNvCs15kBYyAo9fc_7mycrate7example", "mycrate::example", "mycrate::example"},
        {"main"},
        {"_Zero"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *plain = prism_demangle(cases[i][0], false);
        g_autofree char *full = prism_demangle(cases[i][0], true);
        g_assert_cmpstr(plain, ==, cases[i][1]);
        g_assert_cmpstr(full, ==, cases[i][2]);
    }
    g_autoptr(PrismBinary) binary = sample_open("shapes.o");
    g_assert_cmpstr(prism_binary_find_function(binary, "px::Image::crop")->name, ==, "_ZN2px5Image4cropEi");
    g_assert_cmpstr(prism_binary_find_function(binary, "px::Image::crop(int, int)")->name, ==, "_ZN2px5Image4cropEii");
    g_assert_cmpstr(prism_binary_find_function(binary, "px::twice<long>")->name, ==, "_ZN2px5twiceIlEET_S1_");
}

/* Each argument is three times the one before. */
static void test_endless_names_stay_mangled(void)
{
    static const char *const starts[] = {"_Z1f1AI1BIiiiE", "_Z1fDp1AI1BIiiiE"};
    for (size_t i = 0; i < G_N_ELEMENTS(starts); i++) {
        g_autoptr(GString) name = g_string_new(starts[i]);
        for (const char *digit = "123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"; *digit; digit++)
            g_string_append_printf(name, "S0_IS%c_S%c_S%c_E", *digit, *digit, *digit);
        g_assert_null(prism_demangle(g_string_append_c(name, 'E')->str, true));
    }
}

void add_name_tests(void)
{
    g_test_add_func("/binary/names/fixups-agree-with-llvm", test_fixups_agree_with_llvm);
    g_test_add_func("/binary/names/of-fixups", test_names_of_fixups);
    g_test_add_func("/binary/names/of-addresses", test_names_of_addresses);
    g_test_add_func("/binary/names/callers", test_callers);
    g_test_add_func("/binary/names/callers-agree-with-objdump", test_callers_agree_with_objdump);
    g_test_add_func("/binary/names/demangling", test_demangling);
    g_test_add_func("/binary/names/endless-names-stay-mangled", test_endless_names_stay_mangled);
}
