/* NASM's preprocessor and directives, against NASM. */
#include "helpers.h"

#define YES_NO(test) test "\ndb 1\n%else\ndb 0\n%endif\n"

static const char *const macros[] = {
    "%macro two 2\ndb %2, %1\n%endmacro\ntwo 1, 2\ntwo 3 + 1, 'a,b' ; why, not\ntop: two top, 5\nplain two plain, 6",
    "%macro m 1-3 7, 8\ndb %0, %1, %2, %3\n%endm\nm 1\nm 1, 2\nm 1, 2, 3",
    "%macro m 1-3\ndb %0, %1 %2 %3\n%endmacro\nm 1\nm 1, +2\nm 1, , +3\nm 4,",
    "%macro m 2+\ndb %0, %2, %1\n%endmacro\nm 1, 2, 3, 'a;b' ; end\nm {4, 5}, 6\nm 1, {2, 3}",
    "%macro m 0-1+ 9, 8\ndb %1\n%endmacro\nm\nm 1, 2",
    "%macro list 0-*\ndb %0\n%rep %0\ndb %1\n%rotate 1\n%endrep\n%endmacro\nlist\nlist 1\nlist 1, {2, 3}, 4",
    "%macro back 1-*\n%rep %0\n%rotate -1\ndb %1\n%endrep\n%endmacro\nback 1, 2, 3",
    "%macro m 4\ndb %{2:3}, %{-1:1}, %{1}0\n%endmacro\nm 1, 2, 3, 4",
    "%macro m 0\n%%top: jmp %%end\ndw %%top\n%%end:\n%endmacro\nf:\n.a: m\nm\njmp .a",
    "%macro m 1\nj%-1 %%over\nj%+1 $\n%%over:\n%endmacro\nm z\nm nge\nm pe\nm B",
    "%macro push 2\npush %1\npush %2\n%endmacro\npush ax, bx\npush cx",
    "%macro nop 0\nnop\nnop\n%endmacro\nnop",
    "%macro m 0\ndb 0\n%endmacro\n%macro m 1\ndb %1\nm\n%endmacro\nm 5\n%unmacro m 0\n%macro m 0\ndb 7\n%endmacro\nm 6",
    ("%macro m 1\ndb 1\n%endmacro\n%macro M 0\ndb 2\n%endmacro\n%rep 1500\n%macro m 0\ndb 3\n%endmacro\nm\n%unmacro m "
     "0\n"
     "%endrep\nm 0\nM"),
    "%imacro Say 0\n%defstr %%called %?\n%defstr %%named %??\ndb %%called, %%named\n%endmacro\nSAY\nsay",
    "%macro m 0\ndb 1\n%00_end: dw %00_end\n%endmacro\nfirst m",
    "%macro m 1.nolist\ndb 1\n%if %1\n%exitmacro\n%endif\ndb 2\n%endmacro\nm 1\nm 0",
    "%macro outer 1\n%macro %1 1\ndb %1\n%endmacro\n%endmacro\nouter inner\ninner 4",
    "%macro name 2\n%1_%2: dw %1_%2\n%endmacro\nname a, b\nname a, 1\n%define CALL name\nCALL c, d",
    "%macro say 1\n[section .data]\n%%text: db %1\n__?SECT?__\ndw %%text\n%endmacro\nsection .text\nsay 'a'\nsay 'b'",
    ("%macro if 1\n%push if\nj%-1 %$else\n%endmacro\n%macro else 0\n%ifctx if\n%repl else\njmp %$end\n%$else:\n%endif\n"
     "%endmacro\n%macro endif 0\n%ifctx if\n%$else:\n%else\n%$end:\n%endif\n%pop\n%endmacro\n"
     "if z\nnop\nif c\nhlt\nendif\nelse\nret\nendif"),
    "%push a\n%assign %$n 1\n%push b\n%assign %$n 2\n%define BOTH %$n, %$$n\ndb BOTH\n%pop b\ndb %$n\n%pop",
    "%assign i 0\n%rep 100\n%if i = 4\n%exitrep\n%endif\n%rep i\ndb i\n%endrep\n%assign i i + 1\n%endrep",
    "%push\n%assign %$n 2\n%assign %$v%$n 7\ndb %$v2\n%pop",
    "N equ 3\n%rep .nolist N - 1\ndb N\n%endrep\n%rep 0\ndb 9\n%endrep",
    "%assign i 0\n%rep 3\nat %+ i: dw at%[i]\n%assign i i + 1\n%endrep",
};

static const char *const defines[] = {
    "%define f(x) (x * 2)\n%define f(x, y) (x + y)\ndb f(1), f(2, 3), f(f(1), f((1 + 1)))\nf: db f",
    "%define a 1\n%define ab 5\n%define c a %+ b\n%define cat(x, y) x %+ y\ndb c, cat(1, 2)",
    "%define none() 3\n%define all(x) x\ndb none(), all({1, 2})",
    "%define n 1\n%xdefine v%[n] 7\n%define late n\n%xdefine early n\n%define n 2\ndb v1, late, early, 'n'",
    ("%define s 'abc'\n%strlen n s\n%substr b s 2\n%substr bc s, 2, -1\n%substr no s 9\n%strcat j s, \"'\" `\\n`\n"
     "db n, b, bc, no, j"),
    "%defstr s 1 +  2\n%deftok t '3 * 4'\ndb s, t",
    "bits 32\ndb __?BITS?__, __BITS__, __?LINE?__, __NASM_MAJOR__\n%macro m 0\ndb __LINE__\n%endmacro\nm",
    "%define EMPTY\ndb 1 EMPTY\nEMPTY\n%undef EMPTY\nEMPTY: db EMPTY\ndb 7 % 4, -7 %% 4",
    "db 1 ; goes on \\\ndb 2\n%define long 3, \\\n 4\ndb long",
    ("bits 32\n%push\n%stacksize flat\n%assign %$localsize 0\n%arg a:word, b:qword, c:dword\n%local x:byte, y:tword\n"
     "mov bl, [a]\nmov bl, [b]\nmov bl, [c]\nmov bl, [x]\nmov bl, [y]\ndb %$localsize\n%pop"),
    ("%push\n%stacksize small\n%assign %$localsize 0\n%arg a:byte, b:dword\n%local x:word\nmov bl, [a]\nmov bl, [b]\n"
     "mov bl, [x]\n%pop"),
    "bits 64\n%use altreg\npush r0\nmov r3d, r7d\nmov r1w, r6w\nmov r4b, r8l\nmov r2h, r0l",
};

static const char *const conditions[] = {
    ("%if 0\ndb 1\n%if garbage (\n%else\ndb 2\n%endif\n%elif 0\ndb 3\n%elifn 0\ndb 4\n%elif 1\ndb 5\n%else\ndb "
     "6\n%endif"),
    "%define A\n" YES_NO("%ifdef A") YES_NO("%ifndef A") YES_NO("%ifdef B") YES_NO("%ifdef __NASM_MAJOR__"),
    "%define R ax\n" YES_NO("%ifidn R, ax") YES_NO("%ifidn R, AX") YES_NO("%ifidni R, AX")
        YES_NO("%ifnidn [a+1], [a + 1]") YES_NO("%ifidn 'a', \"a\"") YES_NO("%ifidn ,"),
    YES_NO("%ifnum 1") YES_NO("%ifnum -1") YES_NO("%ifnum a") YES_NO("%ifid a") YES_NO("%ifid 1") YES_NO("%ifstr 'a'")
        YES_NO("%ifnstr a") YES_NO("%ifempty") YES_NO("%ifempty a") YES_NO("%iftoken 1") YES_NO("%iftoken -1"),
    "%macro m 1-2\n%endmacro\n" YES_NO("%ifmacro m") YES_NO("%ifmacro m 2") YES_NO("%ifmacro m 3-4")
        YES_NO("%ifnmacro n"),
    YES_NO("%if 1 = 1 && 2 <> 3") YES_NO("%if 'a' == 97 || 0") YES_NO("%if !1") YES_NO("%ifidn __OUTPUT_FORMAT__, bin"),
    "a: jmp b\ntimes 200 nop\nb: call a\n%assign size $ - $$\ndb size\n%if size < 205\n%error wrong\n%endif",
    "s: db 'abc'\nlen equ $ - s\n%assign n $ - s\n%rep len\ndb n\n%endrep\njmp s\n" YES_NO("%if $ - $$ > 500"),
};

#define POINT "struc point\n.tag: resb 1\nalignb 4\n.x resd 1\n.y resd 100\nendstruc\n"

static const char *const directives[] = {
    POINT "dw point, point.x, point.y, point_size\nmov bl, [bx + point.x]\ntimes point.x nop",
    "mov bl, [bx + point.x]\n" POINT "nop",
    POINT
    "p: istruc point\nat point.tag, db 1\nat point.y, dd 2, 3\niend\nistruc point\nat .x\ndd 4\niend\ndw p + point.y",
    POINT POINT "p istruc point\niend",
    "a:\n.b.c: dw .d, a.b.c\na.d: nop\ne: dw a.b.c",
    "struc frame, -8\nfirst resw 1\nsecond resw 1\nendstruc\ndw frame, first, second, frame_size",
    "nop\nabsolute 0x1a\nhead resw 1\ntail resw 1\nsize equ $ - head\nsection .text\ndw head, tail, size",
    "section .text\nnop\nsection .data align=1\ndb 1\nsection .rodata\ndb 2\nsection more\nalign 2\ndb 3",
    "section mbr vstart=0x7c00\nhere: dw here\njmp here\ncall 0x7e00",
    ("section head vstart=0\ndw go, section.code.start, end\nsection code align=16 vstart=0\nnop\ngo: jmp go\ncall "
     "$$\nsection trail\nend:"),
    "org 0x7c00\nnop\nsection signature start=0x7c10\nhere: dw here",
    "[warning -other]\n[list -]\n[map symbols /dev/null]\ndefault nobnd\nsection .text\nnop",
    "section .text\nf: je .exit\n.exit ret\n.code nop\nsame:\nsame:\nunused nop",
    "section .text\nmovzx bx, [di-1]\nmovsx cx, [bx]\nlea si, text\nlea di, text+2\nlea ax, 5\ntext: "
    "fld\nfst\nfstp\nffree",
    "bits 64\nsection .text\ndefault rel\nlea rax, text\ntext: lea rax, text\ncvtsi2sd xmm1, [rbx]\nvcvtsi2ss xmm1, "
    "[rbx]",
    "bits 64\nsection .text\nvmovsd xmm11, xmm0\nvmovhps xmm1, [rbx]\nvmovhps [rbx], xmm1\nmovmskps rcx, xmm9",
    "bits 64\nsection .text\npinsrb xmm1, dl, 5\nvpinsrb xmm1, r9b, 5\nvpbroadcastb zmm1, r8b\nkmovb k1, sil",
    "section .text\ndb 1,\nmov bl, 1,\nsection .bss\nresb 4,",
};

/* NASM warns of each, and goes on. */
static const char *const warned[][2] = {
    {"db 300, -200\ndw 70000", "does not fit"},
    {"mov al, 300\nadd bx, 70000\nint 300", "does not fit"},
    {"org 0x7c00\nhere: mov al, here\ndb here", "does not fit"},
    {"dw x\nsection .bss\ndb 1\nnop\nx: resb 1", "only reserves"},
    {"nop\nresb 2\nnop", "zeros"},
    {"lonely\nnop", "colon"},
    {"bits 64\nt: mov bl, [rel t + rdi]", "'rel'"},
    {"%warning mind the step\nnop", "mind the step"},
};

static PrismProgram *assemble_like_nasm(const char *source)
{
    g_autofree char *text = g_strconcat("section .text\nbits 16\n", source, NULL);
    g_autofree char *expected = nasm_gives(text);
    PrismProgram *program = prism_program_assemble(text, -1, NULL);
    g_autofree char *ours = program->error_count ? g_strdup(program->problems->diagnostic.message) : image_hex(program);
    if (!g_str_equal(ours, expected))
        fail_case("%s\ngave %s\n not %s", source, ours, expected);
    return program;
}

static void compare_all(const char *const *sources, size_t count)
{
    for (size_t i = 0; i < count; i++)
        prism_program_unref(assemble_like_nasm(sources[i]));
}

static void test_macros(void)
{
    compare_all(macros, G_N_ELEMENTS(macros));
}

static void test_defines(void)
{
    compare_all(defines, G_N_ELEMENTS(defines));
}

static void test_conditions(void)
{
    compare_all(conditions, G_N_ELEMENTS(conditions));
}

static void test_directives(void)
{
    compare_all(directives, G_N_ELEMENTS(directives));
}

static void test_warnings(void)
{
    for (size_t i = 0; i < G_N_ELEMENTS(warned); i++) {
        g_autoptr(PrismProgram) program = assemble_like_nasm(warned[i][0]);
        const PrismDiagnostic *first = program->problem_count ? &program->problems->diagnostic : NULL;
        if (!first || first->severity != PRISM_SEVERITY_WARNING || !strstr(first->message, warned[i][1]))
            fail_case("%s\nsaid: %s", warned[i][0], first ? first->message : "nothing");
    }
}

static void test_complements_are_no_surprise(void)
{
    g_autoptr(PrismProgram) program =
        assemble_like_nasm("and bl, ~0x80\nand bx, ~0x8000\nand ebx, ~0x80000000\ndb ~0x80");
    g_assert_cmpuint(program->problem_count, ==, 0);
}

/* The manual's way to find the GOT, and through it the program's own data. */
static void test_position_independent(void)
{
    g_auto(SupportOutput) run =
        support_cli("bits 32\nextern _GLOBAL_OFFSET_TABLE_\nglobal main\nmain: call .here\n.here: pop ecx\n"
                    "add ecx, _GLOBAL_OFFSET_TABLE_ + $$ - .here wrt ..gotpc\nmov eax, [ecx + a wrt ..gotoff]\nmov "
                    "edx, [ecx + a wrt ..got]\n"
                    "add eax, [edx]\nret\nsection .data\nglobal a\na: dd 21\n",
                    "run", "--json", "-");
    g_assert_true(strstr(run.out, "\"value\":42") || strstr(run.out, "built without"));
}

static void append_random_value(GString *text, GRand *random, bool in_macro)
{
    static const char *const values[] = {"n", "7", "twice(n)", "(n + 1) % 3", "%1", "%2", "%0"};
    int choice = g_rand_int_range(random, 0, in_macro ? 7 : 4);
    g_string_append(text, values[choice]);
}

/* Only macros before `callable` are called, so that every text ends. */
static void append_random_block(GString *text, GRand *random, int depth, int callable, bool in_macro)
{
    for (int count = g_rand_int_range(random, 1, 5); count > 0; count--) {
        int choice = g_rand_int_range(random, depth < 3 ? 0 : 2, 7);
        if (choice == 3 && callable > 0) {
            g_string_append_printf(text, "m%d ", g_rand_int_range(random, 0, callable));
            append_random_value(text, random, in_macro);
            g_string_append(text, g_rand_boolean(random) ? "\n" : ", n\n");
        } else if (choice == 4 && in_macro) {
            g_string_append(text, "%rotate 1\n");
        } else {
            g_string_append(text, choice == 0   ? "%rep ("
                                  : choice == 1 ? "%if ("
                                  : choice == 2 ? "%assign n (1 + "
                                                : "db (");
            append_random_value(text, random, in_macro);
            g_string_append(text, choice < 2 ? ") % 3\n" : ") % 100\n");
        }
        for (int branch = 0; choice < 2 && branch <= choice; branch++) {
            append_random_block(text, random, depth + 1, callable, in_macro);
            g_string_append(text, choice == 0 ? "%endrep\n" : branch == 0 ? "%else\n" : "%endif\n");
        }
    }
}

static void test_random_nesting(void)
{
    for (unsigned seed = 0; seed < 30; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(GString) text = g_string_new("%assign n 1\n%define twice(x) (2 * x)\ndb 0\n");
        for (int macro = 0; macro < 4; macro++) {
            g_string_append_printf(text, "%%macro m%d 1-2 5\n", macro);
            append_random_block(text, random, 1, macro, true);
            g_string_append(text, "%endmacro\n");
        }
        for (int i = 0; i < 10; i++)
            append_random_block(text, random, 0, 4, false);
        prism_program_unref(assemble_like_nasm(text->str));
    }
}

void add_nasm_tests(void)
{
    g_test_add_func("/program/nasm/macros", test_macros);
    g_test_add_func("/program/nasm/defines", test_defines);
    g_test_add_func("/program/nasm/conditions", test_conditions);
    g_test_add_func("/program/nasm/directives", test_directives);
    g_test_add_func("/program/nasm/warnings", test_warnings);
    g_test_add_func("/program/nasm/complements", test_complements_are_no_surprise);
    g_test_add_func("/program/nasm/position-independent", test_position_independent);
    g_test_add_func("/program/nasm/random-nesting", test_random_nesting);
}
