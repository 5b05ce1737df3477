#include "rows.h"

/* Writes `piece` `count` times, with its number for each # and a nearby one for each ~. */
static char *repeat(const char *head, const char *piece, int count, const char *tail)
{
    GString *text = g_string_new(head);
    for (int i = 0; i < count; i++) {
        for (const char *at = piece; *at; at++) {
            if (*at == '#' || *at == '~')
                g_string_append_printf(text, "%d", *at == '#' ? i : MAX(i - 3, 0));
            else
                g_string_append_c(text, *at);
        }
    }
    return g_string_free(g_string_append(text, tail), FALSE);
}

char *bench_text_of_code(int size)
{
    return repeat("", "part#: mov rax, [rbp-#]\nadd eax, 5\nlea rcx, [rax+rbx*4]\ncmp rcx, rdx\njne part~\n", size / 5,
                  "");
}

char *bench_text_for_gnu(int size)
{
    return repeat(".text\n", "movq -#(%rbp), %rax\naddl $5, %eax\n", size / 2, "/* the end */\n");
}

char *bench_text_of_hex(int size)
{
    return repeat("", "48 8b 45 f8 83 c0 05 48 8d 0c 98 48 39 d1 75 f0\n", size / 5, "");
}

char *bench_text_of_errors(int size)
{
    return repeat("", "mvo eax, #\njmp nowhere#\nadd al, rbx\nlabel#: nop\n", size / 4, "");
}

char *bench_text_of_calls(int size)
{
    return repeat("%macro twice 2\nadd %1, %2\nadd %1, %2\n%endmacro\n", "twice ecx, #\n", size, "");
}

char *bench_text_of_jumps(int size)
{
    return repeat("top: nop\n", "from#: jz top\njc from~\n", size / 2, "");
}

char *bench_text_of_comments(int size)
{
    g_autofree char *comment = repeat("nop ;", " word#", 200, "\n");
    return repeat("", comment, size, "");
}

char *bench_text_of_records(int size)
{
    GString *text = g_string_new(NULL);
    for (int i = 0; i < size; i++)
        g_string_append_printf(text, "0x%04x: 6001 | addq %%rax, %%rcx\n", 2 * i);
    return g_string_free(text, FALSE);
}

char *bench_text_with_header(int size)
{
    return repeat("; run: --header\n", "add eax, #\n", size, "");
}

char *bench_line_of_sums(int size)
{
    return repeat("mov eax, 1", "+1", size / 2, "\n");
}

char *bench_line_of_nonsense(int size)
{
    return repeat("", "x", size, "");
}

char *bench_line_of_comment(int size)
{
    return repeat("nop ;", " and more,", size / 10, "\n");
}

char *bench_line_of_data(int size)
{
    return repeat("db 1", ",1", size / 2, "\n");
}

char *bench_line_of_string(int size)
{
    return repeat("db 'x", "abcdefghij", size / 10, "'\n");
}

char *bench_text_that_repeats(int size)
{
    return g_strdup_printf("%%rep %d\nnop\n%%endrep", size);
}

char *bench_text_that_loops(int size)
{
    return g_strdup_printf("mov ecx, %d\nagain: push rcx\npop rax\ndec ecx\njnz again\nret\n", size / 4);
}

char *bench_text_that_prints(int size)
{
    return g_strdup_printf("extern puts\nmain: push rbx\nmov ebx, %d\nagain: lea rdi, [rel words]\ncall puts\ndec ebx\n"
                           "jnz again\npop rbx\nret\nwords: db 'Hello you', 0\n",
                           size);
}

char *bench_text_that_prints_one_line(int size)
{
    return g_strdup_printf("extern putchar\nmain: push rbx\nmov ebx, %d\nagain: mov edi, 'x'\ncall putchar\ndec ebx\n"
                           "jnz again\npop rbx\nret\n",
                           size);
}
