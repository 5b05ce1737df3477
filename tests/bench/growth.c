/* Each command on an input and on a tenth of it. $BENCH_ONLY keeps the rows whose names contain it. */
#include "bench.h"

#include <stdio.h>
#include <sys/resource.h>

#define MOST_GROWTH 12
#define ROUNDS 2

/* The input is `head`, `count` copies of `item`, and `tail`. In each, <n> is the copy's number or else the count, <+>
 * is one more, and <x> is 16 times it in hex. */
typedef struct {
    const char *work;
    int count;
    const char *command; /* for a shell, in which `cli` is asmprism-cli and the input is the file `in` */
    const char *head, *item, *tail;
} Row;

#define BIN "cli assemble -o out.bin in"
#define REFUSED(command) "! " command " 2>/dev/null"
#define RUN "cli run --timeout 100 "
#define NASM "bits 64\nsection .text\n"
#define MASM ".386\n.model flat, stdcall\n.code\n"
#define GNU ".text\n"
#define NASM_LINES "f<n>: mov eax, [rbx+rcx*4+<n>]\nadd rdx, <n>\njne f<n>\ncall f0\n"
#define EXIT "mov eax, 60\nxor edi, edi\nsyscall\n"
#define LOOP(body) "mov ebx, <n>\nagain: " body "\ndec ebx\njnz again\n"

/* clang-format off */
static const Row rows[] = {
    {"assemble NASM labels", 100000, BIN, NASM, NASM_LINES},
    {"assemble to a listing", 40000, "cli assemble in", NASM, NASM_LINES},
    {"assemble to hex", 40000, "cli assemble --format hex in", NASM, NASM_LINES},
    {"assemble to C", 40000, "cli assemble --format c in", NASM, NASM_LINES},
    {"assemble to records", 40000, "cli assemble --format yo in", NASM, NASM_LINES},
    {"assemble NASM sections", 20000, BIN, NASM, "section s<n>\nl<n>: dd l0\n"},
    {"assemble NASM macros", 30000, BIN, NASM, "%macro m<n> 1\n%%a: add eax, %1\n%endmacro\n%define d<n>(x) x+<n>\nm<n> d<n>(1)\n"},
    {"assemble NASM structures", 20000, BIN, NASM, "struc s<n>\n.a: resd 1\nendstruc\nistruc s<n>\nat s<n>.a, dd 1\niend\n"},
    {"assemble NASM constants and externs", 50000, BIN " 2>/dev/null", NASM, "extern e<n>\nglobal g<n>\nc<n> equ $ - g0\ng<n>: call e<n>\ndd c<n>\n"},
    {"assemble NASM conditions on labels", 20000, BIN, NASM, "a<n>: jmp a<n>\n%if $ - a<n> > 1\nnop\n%endif\nalign 4\n"},
    {"assemble includes", 20000, "echo nop >a.inc && " BIN, NASM, "%include \"a.inc\"\n"},
    {"assemble linked files", 1000, "split -l 5 in part- && cli assemble -o out.bin part-*; s=$?; rm part-*; exit $s", "", "global f<+>\nextern f1\nsection .text\nf<+>: call f1\nret\n"},
    {"assemble unknown names", 30000, REFUSED(BIN), NASM, "name<n>: jmp nmae<n>\n"},
    {"assemble errors", 100000, REFUSED(BIN), NASM, "mov al, rbx\nmvo eax, <n>\n"},
    {"assemble warnings", 100000, BIN " 2>/dev/null", NASM, "db 300\n"},
    {"assemble MASM procedures", 20000, BIN, MASM, "p<n> proc uses esi, a:dword\nlocal b:dword\nmov eax, a\n.if eax > 1\ninvoke p0, b\n.endif\nL1: loop L1\nret\np<n> endp\n", "end\n"},
    {"assemble MASM structures", 20000, BIN, MASM, "s<n> struct\na dword 1\nb byte ?\ns<n> ends\n.data\nv<n> s<n> <2>\n.code\nmov eax, V<n>.a\n", "end\n"},
    {"assemble MASM fields", 20000, BIN, MASM "s struct\n", "f<n> dword <n>\n", "s ends\nv s <>\nend\n"},
    {"assemble MASM macros", 20000, BIN, MASM, "m<n> macro a\nlocal l\nl: add eax, a\nendm\nt<n> textequ <ebx>\nm<n> t<n>\n@@: jmp @b\n", "end\n"},
    {"assemble MASM segments", 10000, BIN, "", "s<n> segment\nassume cs:s<n>, ds:s0\nv<n> dw 1\nmov ax, v<n>\ns<n> ends\n", "end\n"},
    {"assemble AT&T labels", 100000, BIN, GNU, ".globl f<n>\nf<n>: movl <n>(%rbx,%rcx,4), %eax\n1: jne 1b\ncall f0\n.p2align 4\n"},
    {"assemble AT&T sections", 20000, BIN, GNU, ".section .text.f<n>,\"ax\",@progbits\nf<n>: call f0\n.comm c<n>,4\nmovl c<n>(%rip), %eax\n"},
    {"assemble GNU macros", 30000, BIN, GNU, "#define D<n> <n>\n.macro m<n> a\naddl $\\a, %eax\n.endm\nm<n> D<n>\n.set v, <n>\n"},
    {"assemble Y86", 40000, "cli assemble --format yo in", ".pos 0\n", "l<n>: irmovq l0, %rax\njne l<n>\n"},
    {"explain", 5000, "cli explain - <in", "", "add dword [rbx+rcx*4+<n>], <n>\n"},
    {"explain, with other encodings as JSON", 2000, "cli explain --all --json - <in", "", "add dword [rbx+rcx*4+<n>], <n>\n"},
    {"explain one row of hex", 5000, "cli explain --hex - <in", "", "48 01 d8 "},
    {"disassemble hex", 200000, "cli disassemble in", "", "48 01 d8 75 fb e8 03 00 00 00\n"},
    {"disassemble a listing", 50000, "cli disassemble in", "", "<x>:\t48 b8 01 02 03 04 05 06 07 08 0f 84 f0 ff ff ff \tmovabs\n"},
    {"run a long program", 50000, RUN "in", "_start:\n", "l<n>: add eax, <n>\njo l<n>\n", EXIT},
    {"run with much output", 100000, RUN "in", "_start: push 10\n" LOOP("mov eax, 1\nmov edi, 1\nmov rsi, rsp\nmov edx, 1\nsyscall") EXIT},
    {"run with much input", 100000, "printf '_start: xor eax, eax\\nxor edi, edi\\nlea rsi, [rsp-64]\\nmov edx, 64\\nsyscall\\ntest eax, eax\\njnz _start\\n" "mov eax, 60\\nsyscall' >p.asm && " RUN "--json p.asm <in", "", "line <n>\n"},
    {"run on a Windows console", 30000, RUN "in", "include Irvine32.inc\n.code\nmain proc\n" LOOP("mov eax, ebx\ncall SetTextColor\ncall WriteDec\ncall Crlf") "exit\nmain endp\nend main\n"},
    {"trace a loop", 10000, RUN "--trace in", LOOP("mov [rsp-8], ebx\nadd eax, [rsp-8]") "ret\n"},
    {"trace a long program", 10000, RUN "--trace --json in", "", "l<n>: mov [v<n>], eax\nsection .data\nv<n>: dd 0\nsection .text\n", "ret\n"},
    {"trace branches on old flags", 10000, RUN "--trace in", "cmp eax, 1\n", "jo l<n>\nl<n>: mov ecx, 1\n", "ret\n"},
    {"trace a recursion", 10000, RUN "--trace in", "mov edi, <n>\nf: dec edi\njz done\npush rdi\ncall f\npop rdi\ndone: ret\n"},
    {"trace allocations", 3000, RUN "--trace in", "extern malloc\nmain: push rbx\n" LOOP("mov edi, 16\ncall malloc\nmov [rax], rbx") "pop rbx\nret\n"},
    {"trace input", 8000, "seq $(sed -n 's/mov ebx, //p' in) | " RUN "--trace in", LOOP("xor eax, eax\nxor edi, edi\nlea rsi, [rsp-64]\nmov edx, 64\nsyscall") "ret\n"},
    {"trace findings", 8000, RUN "--trace in 2>/dev/null", "_start:\n", "mov eax, 1\nmov edi, 9\nsyscall\nmov ecx, 3\ndiv ecx\nxor edx, edx\n", EXIT},
    {"trace a DOS program", 8000, RUN "--trace in", "bits 16\norg 100h\n" LOOP("mov ah, 2\nmov dl, 10\nint 21h") "ret\n"},
    {"trace Y86", 20000, RUN "--trace in", "irmovq $<n>, %rbx\nirmovq $1, %rcx\nagain: rmmovq %rbx, 512\nsubq %rcx, %rbx\njne again\nhalt\n"},
    {"size", 40000, "cli size in", NASM, NASM_LINES},
    {"check a lesson's tests", 500, "mv in in.md && cli check in.md", "```asm\nmov rax, rdi\nret\n```\n```test\n", "--arg <n> => <n>\n", "```\n<!-- right\nmov rax, rdi\nret\n-->\n"},
    {"check a lesson's exercises", 900, "mv in in.md && cli check in.md", "# Sums\n\n", "Encode it.\n\n```encode\nadd eax, <n>\n```\n\n"},
    {"figure of a program", 500, "cli figure -o out.pdf --file in", NASM, NASM_LINES},
    {"figures in a batch", 300, "cli figure --batch in; s=$?; rm -r figures; exit $s", "", "-o figures/<n>.svg 'add eax, <n>'\n"},
    {"worksheet", 200, "cli worksheet -o out.pdf --file in", "", "add eax, <n>\n"},
};
/* clang-format on */

static void append_filled(GString *text, const char *pattern, int number)
{
    for (const char *at = pattern ? pattern : ""; *at; at++) {
        if (at[0] != '<' || !at[1] || !strchr("n+x", at[1]) || at[2] != '>') {
            g_string_append_c(text, *at);
            continue;
        }
        g_string_append_printf(text, at[1] == 'x' ? "%x0" : "%d", number + (at[1] == '+'));
        at += 2;
    }
}

/* Unlike the time on the clock, this hardly depends on what else the machine does. */
static double time_of_children(void)
{
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / G_USEC_PER_SEC;
}

static double time_row(const Row *row, int count)
{
    g_autoptr(GString) input = g_string_new(NULL);
    append_filled(input, row->head, count);
    for (int i = 0; i < count; i++)
        append_filled(input, row->item, i);
    append_filled(input, row->tail, count);
    g_autofree char *script = g_strconcat(
        "cli() { \"$ASMPRISM_CLI\" \"$@\"; }; cd \"$BENCH_SCRATCH\"; exec </dev/null; ", row->command, NULL);
    double best = G_MAXDOUBLE;
    for (int round = 0; round < ROUNDS; round++) {
        bench_write("in", input->str);
        double before = time_of_children();
        bench_spawn((const char *[]){"sh", "-c", script, NULL});
        double taken = time_of_children() - before;
        best = MIN(best, taken);
    }
    return best;
}

void bench_growth(void)
{
    const char *only = g_getenv("BENCH_ONLY");
    for (const Row *row = rows; row < rows + G_N_ELEMENTS(rows); row++) {
        if (only && !strstr(row->work, only))
            continue;
        double tenth = time_row(row, row->count / 10);
        double whole = time_row(row, row->count);
        printf("| %s, %d times | %.0f ms | a tenth of it, %.0f ms | %.1f times the time | at most %d%s |\n", row->work,
               row->count, whole * 1e3, tenth * 1e3, whole / tenth, MOST_GROWTH,
               whole / tenth > MOST_GROWTH ? ", missed" : "");
        fflush(stdout);
    }
}
