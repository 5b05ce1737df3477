/* The list of functions, against nm and against the same file before it was stripped. */
#include "object/lookup.h"
#include "samples.h"
#include "tests.h"

/* `expected` is a pattern for their names, where a resolver has a "!". */
static void assert_lists(const char *sample, const char *expected)
{
    g_autoptr(PrismBinary) binary = sample_open(sample);
    g_autoptr(GString) list = g_string_new(NULL);
    unsigned count;
    const PrismBinaryFunction *functions = prism_binary_functions(binary, &count);
    for (unsigned i = 0; i < count; i++)
        g_string_append_printf(list, "%s%s%s", i ? " " : "", functions[i].name, functions[i].is_resolver ? "!" : "");
    if (!g_regex_match_simple(expected, list->str, 0, 0))
        g_error("%s has %s", sample, list->str);
}

static void test_sizes_agree_with_nm(void)
{
    static const char *const samples[] = {"gcc.o", "sections.o", "gcc32.o", "x32.o", "clang.o", "shapes.o", "pie",
                                          "ibt",   "lld",        "pie32",   "x32",   "static",  "elf.a"};
    for (size_t i = 0; i < G_N_ELEMENTS(samples); i++) {
        g_autoptr(PrismBinary) binary = sample_open(samples[i]);
        g_autofree char *listed = sample_shell("nm -P %s | grep -E ' [TW] [0-9a-f]+ [0-9a-f]+'", samples[i]);
        g_auto(GStrv) lines = g_strsplit(g_strchomp(listed), "\n", -1);
        for (GStrv line = lines; *line; line++) {
            g_auto(GStrv) words = g_strsplit(*line, " ", -1);
            const PrismBinaryFunction *function = prism_binary_find_function(binary, words[0]);
            g_assert_nonnull(function);
            bool is_linked = prism_binary_object(binary)->file->is_linked;
            g_assert_cmphex(function->address - (is_linked ? 0 : function->section->address), ==,
                            g_ascii_strtoull(words[2], NULL, 16));
            g_assert_cmphex(function->size, ==, g_ascii_strtoull(words[3], NULL, 16));
        }
    }
}

static void test_descriptions(void)
{
    static const char *const cases[][2] = {
        {"pie", "ELF, x86-64"},           {"gcc32.o", "ELF object, i386"},       {"x32", "ELF, x32"},
        {"i686.exe", "PE, i386"},         {"x86_64.obj", "COFF object, x86-64"}, {"dos.exe", "DOS EXE, 8086"},
        {"elf.a", "ELF archive, x86-64"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(PrismBinary) binary = sample_open(cases[i][0]);
        g_autofree char *description = prism_binary_describe(binary);
        g_assert_cmpstr(description, ==, cases[i][1]);
    }
}

static void test_labels_without_sizes(void)
{
    static const char *const samples[] = {"labels-elf32.o", "labels-elf64.o", "labels-win32.o", "labels-win64.o"};
    for (size_t i = 0; i < G_N_ELEMENTS(samples); i++) {
        assert_lists(samples[i], "^first called lonely last$");
        g_autoptr(PrismBinary) binary = sample_open(samples[i]);
        const PrismBinaryFunction *first = prism_binary_find_function(binary, "first");
        g_assert_true(prism_binary_find_function(binary, "again") == first);
        g_assert_cmpuint(first->size, ==, first[1].address);
        g_assert_null(prism_binary_find_function(binary, "number"));
    }
}

static void test_tables_among_code(void)
{
    g_free(sample_shell("echo '.type a,@function; a: ret; .size a,1; .long 0x06c3e8, -1; .type b,@function; b: ret; "
                        ".size b,1; inc %%eax; ret' | as -o table.o"));
    assert_lists("table.o", "^a b sub_a$");
}

static void test_stubs_resolvers_and_versions(void)
{
    assert_lists("library.so", "^.plt fast@plt own@plt fast! chosen copy@OLD copy own! user$");
    g_free(sample_shell("strip -o stripped.so library.so; llvm-objcopy-22 --strip-sections library.so segments.so"));
    assert_lists("stripped.so", "fast@plt sub_(\\w+)@plt fast! copy@OLD copy sub_\\1! user$");
    assert_lists("segments.so", "fast@plt sub_(\\w+)@plt fast! copy@OLD copy sub_\\1! user$");
    assert_lists("ibt", " .plt puts@plt ");
    assert_lists("lld", " __cxa_finalize@plt puts@plt$");
    assert_lists("pie32", " __libc_start_main@plt puts@plt __cxa_finalize@plt ");
    assert_lists("static", " strcpy@plt .* strcpy! ");
}

/* How many of the functions that the symbols told of are still found, in percent; and that few others are. */
static void assert_found_without(const char *sample, const char *stripping, unsigned least)
{
    g_free(sample_shell("cp %s stripped; %s stripped", sample, stripping));
    g_autoptr(PrismBinary) whole = sample_open(sample);
    g_autoptr(PrismBinary) stripped = sample_open("stripped");
    unsigned count, count_stripped, found = 0;
    const PrismBinaryFunction *functions = prism_binary_functions(whole, &count);
    prism_binary_functions(stripped, &count_stripped);
    for (unsigned i = 0; i < count; i++) {
        const PrismBinaryFunction *same = prism_binary_function_at(stripped, functions[i].address);
        found += same && same->address == functions[i].address;
    }
    g_assert_cmpuint(100 * found, >=, least * count);
    g_assert_cmpuint(count_stripped - found, <=, 1 + count / 50);
    g_assert_cmphex(prism_binary_find_function(stripped, "main")->address, ==,
                    prism_binary_find_function(whole, "main")->address);
    g_assert_cmphex(prism_binary_find_function(stripped, "entry")->address, ==,
                    prism_binary_find_function(whole, "_start")->address);
}

static void test_stripped(void)
{
    static const char *const samples[] = {"pie", "ibt", "lld", "pie32", "x32", "static"};
    for (size_t i = 0; i < G_N_ELEMENTS(samples); i++) {
        assert_found_without(samples[i], "strip", 99);
        assert_found_without(samples[i], "strip -R .eh_frame -R .eh_frame_hdr", 70);
    }
    assert_found_without("pie", "llvm-objcopy-22 --strip-sections", 100);
    assert_found_without("pie32", "llvm-objcopy-22 --strip-sections", 100);
}

/* The linker keeps the object's functions as they are, and only the entry and the export keep a name. */
static void test_windows(void)
{
    static const char *const samples[][2] = {{"x86_64.obj", "x86_64.exe"}, {"i686.obj", "i686.exe"}};
    for (size_t i = 0; i < G_N_ELEMENTS(samples); i++) {
        assert_lists(samples[i][0], "^_?pick _?helper _?pass_on _?main$");
        assert_lists(samples[i][1], "^pick sub_\\w+ sub_\\w+ entry puts$");
        g_autoptr(PrismBinary) object = sample_open(samples[i][0]);
        g_autoptr(PrismBinary) program = sample_open(samples[i][1]);
        g_assert_cmpuint(prism_binary_find_function(object, "main")->size, ==,
                         prism_binary_find_function(program, "entry")->size);
    }
}

static void test_windows_imports(void)
{
    g_free(
        sample_shell("compile() { echo \"$2\" | clang -O1 -c --target=x86_64-windows-msvc -xc -o $1 -; }\n"
                     "compile both.obj 'int named(void) { return 1; } int numbered(void) { return 2; }'\n"
                     "compile user.obj 'int named(void), numbered(void); void __delayLoadHelper2(void) {}\n"
                     "                  int main(void) { return named() + numbered(); }'\n"
                     "lld-link -dll -noentry -export:named -export:numbered,@7,NONAME both.obj\n"
                     "lld-link -entry:main -subsystem:console user.obj both.lib\n"
                     "lld-link -entry:main -subsystem:console -delayload:both.dll -out:delayed.exe user.obj both.lib\n"
                     "lld-link -entry:main -subsystem:console -debug:symtab -out:symbols.exe user.obj both.lib"));
    assert_lists("both.dll", "^named sub_\\w+$");
    assert_lists("user.exe", " entry named both_7$");
    assert_lists("delayed.exe", " entry named both_7 ");
    assert_lists("symbols.exe", "^__delayLoadHelper2 main named numbered$");
}

static void test_dos(void)
{
    assert_lists("dos.exe", "^entry sub_f sub_20$");
    g_autoptr(PrismBinary) binary = sample_open("dos.exe");
    const PrismBinaryFunction *far = prism_binary_function_at(binary, 0x20);
    g_assert_cmphex(far->bytes[far->size - 1], ==, 0xcb);
    g_assert_cmphex(far->section->segment.frame, ==, 0x20);
    g_assert_cmpstr(prism_binary_string_at(binary, far->address + far->size), ==, "Hello, world");
    g_assert_true(prism_binary_destination(binary, 6).function == far);
}

static void test_archives(void)
{
    static const char *const samples[][3] = {{"elf.a", "gcc.o", "a-member-with-a-long-name.o"},
                                             {"coff.lib", "x86_64.obj", "a-member-with-a-long-name.obj"}};
    for (size_t i = 0; i < G_N_ELEMENTS(samples); i++) {
        g_autoptr(PrismBinary) binary = sample_open(samples[i][0]);
        g_assert_cmpstr(prism_binary_find_function(binary, "main")->section->member, ==, samples[i][1]);
        g_assert_cmpstr(prism_binary_find_function(binary, "elsewhere")->section->member, ==, samples[i][2]);
    }
}

/* Past 65,279, ELF keeps a symbol's section in another table, and COFF has another header. */
static void test_very_many_sections(void)
{
    static const char *const assemblers[] = {"as", "clang -c --target=x86_64-windows-gnu -xassembler"};
    g_free(sample_shell("seq 66000 | sed 's/.*/.section .text.f&,\"ax\"; .globl f&; f&: mov $&, %%eax; ret/' >many.s"));
    for (size_t i = 0; i < G_N_ELEMENTS(assemblers); i++) {
        g_free(sample_shell("%s -o many.o many.s", assemblers[i]));
        g_autoptr(PrismBinary) binary = sample_open("many.o");
        unsigned count;
        prism_binary_functions(binary, &count);
        g_assert_cmpuint(count, ==, 66000);
        const PrismBinaryFunction *last = prism_binary_find_function(binary, "f66000");
        g_assert_cmpmem(last->bytes, last->size, "\xb8\xd0\x01\x01\x00\xc3", 6);
        g_assert_cmpstr(last->section->name, ==, ".text.f66000");
    }
}

static int compare_high_halves(const void *first, const void *second)
{
    return (*(const int *)first >> 16) - (*(const int *)second >> 16);
}

static void test_sorting_runs(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    for (int round = 0; round < 2000; round++) {
        g_autoptr(GArray) ours = g_array_new(FALSE, FALSE, sizeof(int));
        for (int i = 0, key = 0; i < round % 200; i++) {
            key = g_rand_int_range(random, 0, 1 + round % 70) ? key + g_rand_boolean(random)
                                                              : g_rand_int_range(random, 0, 30);
            g_array_append_vals(ours, &(int){key << 16 | i}, 1);
        }
        g_autoptr(GArray) theirs = g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(int)), ours->data, ours->len);
        prism_sort_runs(ours, compare_high_halves);
        g_array_sort(theirs, compare_high_halves);
        g_assert_cmpmem(ours->data, ours->len * sizeof(int), theirs->data, theirs->len * sizeof(int));
    }
}

void add_function_tests(void)
{
    g_test_add_func("/binary/functions/sorting-runs", test_sorting_runs);
    g_test_add_func("/binary/functions/sizes-agree-with-nm", test_sizes_agree_with_nm);
    g_test_add_func("/binary/functions/descriptions", test_descriptions);
    g_test_add_func("/binary/functions/labels-without-sizes", test_labels_without_sizes);
    g_test_add_func("/binary/functions/tables-among-code", test_tables_among_code);
    g_test_add_func("/binary/functions/stubs-resolvers-and-versions", test_stubs_resolvers_and_versions);
    g_test_add_func("/binary/functions/stripped", test_stripped);
    g_test_add_func("/binary/functions/windows", test_windows);
    g_test_add_func("/binary/functions/windows-imports", test_windows_imports);
    g_test_add_func("/binary/functions/dos", test_dos);
    g_test_add_func("/binary/functions/archives", test_archives);
    g_test_add_func("/binary/functions/very-many-sections", test_very_many_sections);
}
