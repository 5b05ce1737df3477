/* Data, the heap and the registers. */
#include "walking.h"

#include "state/data.h"
#include "state/register-views.h"

static void test_data(void)
{
    g_autoptr(PrismHistory) history =
        record("mov word [rel table+2], 9\nret\nsection .data\nhello: db 'Hi there', 10, 0\n"
               "table: dw 1, 2\ndw 3\nratio: dq 2.5\nlink: dq table+2\nless: dd -3");
    assert_groups(
        prism_data_at, history, 1,
        "hello (db, 10 bytes)\n+0 = \"Hi there\": \n+8 = \"\\n\\0\": \n"
        "table (3 × dw, 6 bytes)\n+0 = 1: \n+2 = 9*: from line 1\n+4 = 3: \n"
        "ratio (dq, 8 bytes)\n+0 = 2.5: \nlink (dq, 8 bytes)\n+0 = → table+2: \nless (dd, 4 bytes)\n+0 = −3: \n");
    g_autoptr(PrismHistory) y86 = record(Y86_CALLS);
    assert_groups(prism_data_at, y86, 0, "list (.quad, 8 bytes)\n+0 = 13: \n");
}

static void test_large_data(void)
{
    g_autoptr(PrismHistory) history = record("mov dword [rel big+400000], 7\nret\nsection .bss\nbig: resd 1000000");
    g_autofree char *text = spell_groups(prism_data_at, history, 1);
    assert_contains(text, "+44 = 0: \n = …: 399952 more bytes\n+400000 = 7*: from line 1\n");
    uint64_t address = g_array_index(history->data, PrismLandmark, 0).address + 48;
    g_autoptr(GArray) unfolded = g_array_append_val(g_array_new(FALSE, FALSE, sizeof address), address);
    g_autoptr(GPtrArray) groups = prism_data_at(history, 1, unfolded);
    const PrismMemoryGroup *group = groups->pdata[0];
    g_assert_cmpstr(g_array_index(group->rows, PrismMemoryRow, 20).place, ==, "+80");
}

static void test_heap(void)
{
    g_autoptr(PrismHistory) history =
        record("extern malloc, calloc, strcpy, realloc, free\npush rbx\nmov edi, 24\ncall malloc\nmov rbx, rax\nmov "
               "dword [rax+8], 42\n"
               "mov rdi, rax\nmov esi, text\ncall strcpy\nmov edi, 1\nmov esi, 8\ncall calloc\nmov [rbx+16], rax\n"
               "mov rdi, rbx\nmov esi, 200000\ncall realloc\nmov rdi, rax\ncall free\npop rbx\nret\nsection "
               ".data\ntext: db 'heap', 0");
    assert_groups(prism_heap_at, history, 2, "");
    assert_groups(prism_heap_at, history, 5,
                  "block 1 (24 bytes from malloc, line 4)\n+0 = : never written\n+8 = 42*: from line 6\n"
                  "+12 = : never written\n+16 = : never written\n");
    g_autofree char *linked = spell_groups(prism_heap_at, history, 12);
    assert_contains(linked, "+0 = \"heap\\0\": strcpy, from line 9\n+8 = 42: from line 6\n");
    assert_contains(linked,
                    "+16 = → block 2*: rax, from line 13\nblock 2 (8 bytes from calloc, line 12)\n+0 = 0: calloc");
    g_autofree char *moved = spell_groups(prism_heap_at, history, 16);
    assert_contains(moved, "block 1 (24 bytes, freed by line 16)\n");
    assert_contains(moved, "+8 = 42: realloc, from line 16\n");
    g_autofree char *freed = spell_groups(prism_heap_at, history, 17);
    assert_contains(freed, "block 3 (200000 bytes, freed by line 18)\n");
}

static void assert_register(const char *text, PrismRadix radix, const char *wanted)
{
    g_autoptr(PrismHistory) history = record(text);
    g_autoptr(GArray) readings = prism_registers_at(history, history->last, radix);
    g_autoptr(GString) all = g_string_new(NULL);
    for (unsigned i = 0; i < readings->len; i++) {
        const PrismRegisterView *it = &g_array_index(readings, PrismRegisterView, i);
        if (it->is_used)
            g_string_append_printf(all, "%s %s (%s) %s|", it->name, it->digits, it->note, it->parts ? it->parts : "");
    }
    assert_contains(all->str, wanted);
}

static void test_registers(void)
{
    assert_register("mov eax, -2", PRISM_RADIX_HEX,
                    "rax 0000 0000 ffff fffe (eax = −2) eax            ffff fffe\nax                  fffe\n"
                    "ah                  ff\nal                    fe|rsp");
    assert_register("mov ax, 0xff02", PRISM_RADIX_SIGNED, "rax 65282 (0xff02) eax  65282\nax   −254\nah   −1\nal   2|");
    assert_register("or rsi, -1", PRISM_RADIX_UNSIGNED, "rsi 18446744073709551615 ");
    assert_register("mov cl, 5", PRISM_RADIX_BINARY, "cx   00000000 00000101\n");
    assert_register("mov eax, 0x636261", PRISM_RADIX_CHARACTERS, "rax abc····· ");
    assert_register("lea rsi, [rel table+4]\nret\nsection .data\ntable: dd 1, 2", PRISM_RADIX_HEX,
                    "0040 1004 (table+4)");
    assert_register(Y86_CALLS, PRISM_RADIX_HEX, "pc 0000 0000 0000 001d (line 4)");
    if (PRISM_HAVE_UNICORN)
        assert_register("bits 16\norg 0x100\nmov si, text\nlodsb\nret\ntext: db 'ab'", PRISM_RADIX_HEX,
                        "si 0106 (1000:0106 = 10106, text+1)");
}

static void test_writers(void)
{
    g_autoptr(PrismHistory) history =
        record("mov ecx, 5\nmov ecx, 5\ncmp ecx, 1\ncmovb ecx, edx\njmp on\nnop\non: mov ah, 1\nnop");
    g_assert_cmpuint(prism_register_writer(history, 7, PRISM_RCX), ==, 2);
    g_assert_cmpuint(prism_register_writer(history, 7, PRISM_RAX), ==, 6);
    g_assert_cmpuint(prism_register_writer(history, 7, PRISM_RDX), ==, 0);
    g_assert_cmpuint(prism_register_writer(history, 7, PRISM_NO_REGISTER), ==, 5);
}

void add_memory_tests(void)
{
    g_test_add_func("/state/data", test_data);
    g_test_add_func("/state/large-data", test_large_data);
#ifdef __x86_64__
    g_test_add_func("/state/heap", test_heap);
#endif
    g_test_add_func("/state/registers", test_registers);
    g_test_add_func("/state/writers", test_writers);
}
