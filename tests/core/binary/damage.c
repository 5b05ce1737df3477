/* Cut-off and damaged files get a message, or are read as far as they make sense. */
#include "formats/compiled/mapping.h"
#include "probe.h"
#include "samples.h"
#include "tests.h"

static const char *const samples[] = {"gcc32.o",  "shapes.o", "library.so", "segments",
                                      "lld",      "elf.a",    "x86_64.obj", "x86_64.exe",
                                      "i686.exe", "coff.lib", "dos.exe",    "labels-win32.o"};

/* The bytes are a block of their own, so that the sanitizers see any step past them. */
static char *refusal_of(uint8_t *bytes, size_t size)
{
    g_autoptr(GBytes) contents = g_bytes_new_take(bytes, size);
    g_autoptr(GError) error = NULL;
    g_autoptr(PrismBinary) binary = prism_compiled_read(contents, 0, &error);
    g_assert_true(!binary != !error);
    if (binary)
        probe_binary(binary);
    return error ? g_strdup(error->message) : NULL;
}

static void test_cut_off(void)
{
    for (size_t i = 0; i < G_N_ELEMENTS(samples); i++) {
        g_autoptr(GBytes) whole = sample_contents(samples[i]);
        size_t size;
        const uint8_t *bytes = g_bytes_get_data(whole, &size);
        /* A PE file is padded, and an archive that ends between its members is only a smaller one. */
        while (bytes[size - 1] == 0 || bytes[size - 1] == '\n')
            size--;
        for (size_t cut = 71; cut < size; cut += 14) {
            g_autofree char *message = refusal_of(g_memdup2(bytes, cut), cut);
            if (!message || !strstr(message, "cut off"))
                g_error("%s, cut after %zu bytes: %s", samples[i], cut, message);
        }
    }
}

static void test_changed_bytes(void)
{
    static const uint8_t extremes[] = {0, 1, 0x7f, 0x80, 0xff};
    g_autoptr(GRand) random = g_rand_new_with_seed(16);
    for (size_t i = 0; i < G_N_ELEMENTS(samples); i++) {
        g_autoptr(GBytes) whole = sample_contents(samples[i]);
        size_t size = g_bytes_get_size(whole);
        unsigned refused = 0;
        for (unsigned round = 0; round < 400; round++) {
            uint8_t *bytes = g_memdup2(g_bytes_get_data(whole, NULL), size);
            for (unsigned changes = 1 + round % 8; changes > 0; changes--)
                bytes[g_rand_int(random) % size] =
                    round % 2 ? g_rand_int(random) : extremes[g_rand_int(random) % sizeof extremes];
            g_autofree char *message = refusal_of(bytes, size);
            refused += message != NULL;
        }
        g_assert_cmpuint(refused, >, 0);
    }
}

static void test_names_stay_on_one_line(void)
{
    g_free(sample_shell("objcopy --redefine-sym \"pick=$(printf 'a\\nb\\377')\" gcc.o odd.o"));
    g_autoptr(PrismBinary) binary = sample_open("odd.o");
    g_assert_nonnull(prism_binary_find_function(binary, "a\\nb\\377"));
}

static void test_cut_off_while_open(void)
{
    g_free(sample_shell("cp static large; truncate -s 9M large"));
    prism_mapping_survive_truncation();
    g_autoptr(PrismBinary) binary = sample_open("large");
    const PrismBinaryFunction *function = prism_binary_find_function(binary, "main");
    g_assert_cmphex(function->bytes[0], !=, 0);
    g_free(sample_shell(": >large"));
    g_assert_cmphex(function->bytes[0], ==, 0);
    g_autoptr(GArray) callers = prism_binary_callers(binary, function);
    g_assert_cmpuint(callers->len, ==, 0);
}

void add_damage_tests(void)
{
    g_test_add_func("/binary/damage/cut-off", test_cut_off);
    g_test_add_func("/binary/damage/cut-off-while-open", test_cut_off_while_open);
    g_test_add_func("/binary/damage/changed-bytes", test_changed_bytes);
    g_test_add_func("/binary/damage/names-stay-on-one-line", test_names_stay_on_one_line);
}
