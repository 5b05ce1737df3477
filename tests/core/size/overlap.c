#include "suites.h"

#include "core/oracles/zydis.h"
#include "document/overlap.h"

static void test_branch(void)
{
    g_autoptr(PrismProgram) program = prism_program_assemble(
        "jmp load+1\njmp load\nload: mov eax, 0x9090c031\nret\njmp text+1\ntext: db 'abc'", -1, NULL);
    g_autoptr(PrismOverlap) overlap = prism_overlap_of_branch(program, 0, PRISM_SYNTAX_NASM);
    g_autofree char *sentence = prism_overlap_describe_branch(overlap);
    g_assert_cmpstr(sentence, ==,
                    "It lands 1 byte into “mov eax, 0x9090c031”, where the processor reads “xor eax, eax”.");
    g_assert_cmpuint(overlap->rows->len, ==, 5);
    g_assert_cmpuint(overlap->meeting, ==, 9);
    for (unsigned line = 1; line < program->line_count; line++)
        g_assert_null(prism_overlap_of_branch(program, line, PRISM_SYNTAX_NASM));
}

/* Each reading runs without a gap in lengths that Zydis finds too, and they stop at the first start that they share. */
static void test_random_bytes(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    unsigned met = 0, apart = 0;
    for (unsigned tried = 0; tried < 3000; tried++) {
        size_t size = g_rand_int_range(random, 2, 70);
        g_autofree uint8_t *bytes = g_malloc(size);
        for (size_t i = 0; i < size; i++)
            bytes[i] = tried % 100 ? g_rand_int(random) : 0xb0;
        PrismExplainOptions options = {PRISM_MODE_16 << tried % 3, .address = 0x100};
        g_autoptr(PrismOverlap) overlap = prism_overlap_new(bytes, size, 0x101 + tried % 4, &options);
        if (!overlap)
            continue;
        unsigned ends[] = {0, overlap->from - overlap->address, overlap->meeting - overlap->address};
        uint64_t starts = 0;
        for (unsigned i = 0; i < overlap->rows->len; i++) {
            const PrismOverlapRow *row = &g_array_index(overlap->rows, PrismOverlapRow, i);
            ZydisReading theirs;
            g_assert_cmpuint(row->offset, ==, ends[row->strand]);
            g_assert_false(starts >> row->offset & 1);
            if (row->is_instruction &&
                zydis_read(overlap->bytes + row->offset, overlap->length - row->offset, options.mode, &theirs))
                g_assert_cmpuint(row->length, ==, theirs.instruction.length);
            starts |= UINT64_C(1) << row->offset;
            ends[row->strand] += row->length;
        }
        g_assert_cmpuint(overlap->address + overlap->length, <=, 0x100 + size);
        g_assert_true(!overlap->meets || (ends[0] == ends[1] && overlap->address + ends[0] == overlap->meeting));
        met += overlap->meets;
        apart += !overlap->meets;
    }
    g_assert_cmpuint(met, >, 500);
    g_assert_cmpuint(apart, >, 50);
}

void add_overlap_tests(void)
{
    g_test_add_func("/overlap/branch", test_branch);
    g_test_add_func("/overlap/random-bytes", test_random_bytes);
}
