/* Files for GNU as: its macros, the C preprocessor before them, and its ways with data and sizes. gcc is the oracle. */
#include "helpers.h"

static PrismProgram *assemble_as_file(const char *name, const char *source, const char *definition)
{
    g_autofree char *path = support_write(name, source, -1);
    g_autoptr(PrismProject) project = prism_project_new(path);
    if (definition)
        g_ptr_array_add(project->definitions, g_strdup(definition));
    return prism_program_assemble(source, -1, &(PrismProgramOptions){.project = project});
}

/* The text section at address 0, or NULL if gcc refuses the file. */
static char *gcc_gives(const char *name, const char *source, bool *warns)
{
    g_autofree char *input = support_write(name, source, -1);
    g_autofree char *folder = g_path_get_dirname(input);
    g_autofree char *output = support_path("gcc.bin");
    g_autofree char *script = support_write("gcc.ld", "SECTIONS { .text 0 : { *(.text) } /DISCARD/ : { *(*) } }", -1);
    g_auto(SupportOutput) run = support_run(NULL, "gcc", "-nostdlib", "-static", "-I", folder, "-T", script, input,
                                            "-o", output, "-Wl,--oformat=binary,--build-id=none,-z,noexecstack");
    g_autofree char *bytes = NULL;
    size_t size;
    *warns = strstr(run.err, "arning");
    return run.status == 0 && g_file_get_contents(output, &bytes, &size, NULL) ? support_hex((uint8_t *)bytes, size)
                                                                               : NULL;
}

static void compare(const char *name, const char *lines)
{
    g_autofree char *source = g_strconcat(".text\n", lines, "\nint3\n", NULL);
    bool warns;
    g_autofree char *expected = gcc_gives(name, source, &warns);
    g_autoptr(PrismProgram) program = assemble_as_file(name, source, NULL);
    g_autofree char *bytes = program->error_count ? NULL : image_hex(program);
    const char *problem = program->problem_count ? program->problems->diagnostic.message : "";
    if (g_strcmp0(bytes, expected) != 0 || (warns && !*problem))
        fail_case("%.500s\ngives %.500s, not %.500s%s %s", lines, bytes ? bytes : "an error",
                  expected ? expected : "an error", warns ? " and a warning" : "", problem);
}

/* A distance gets a short field only if GNU as knows it while it reads. */
static void test_distances(void)
{
    static const char *const between[] = {
        "nop",           "jmp a",          "jz z",      "call a",
        "loop a",        "{disp32} jmp a", ".balign 4", ".skip 3",
        ".org .+2",      ".skip z-y",      ".long a",   "jmp *%rax",
        ".uleb128 z-y",  ".balign 1",      "jmp .+4",   ".data;.balign 8;.text",
        "{disp8} jmp a",
    };
    static const char *const uses[] = {
        "add $b-a, %ebx",
        "push $.-a",
        "n = b - a\nmov n(%rax), %ecx\ncmp $n + 1, %cx",
        "c: nop\nd: add $(d-c)+(a-s), %ebx",
        "h = .\nnop\nadd $.-h, %ebx\nadd $h-a, %ebx",
        ".intel_syntax noprefix\nadd ebx, b - a\nmov ecx, [rax + (b - a)]",
        ".intel_syntax noprefix\nn = b - a\nadd ebx, offset n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(between); i++) {
        g_autoptr(GString) text = g_string_new(NULL);
        for (size_t k = 0; k < G_N_ELEMENTS(uses); k++) {
            g_string_printf(text, "s: nop\na: nop\n%s\nb: nop\n%s\ny: nop\nz:", between[i], uses[k]);
            compare("case.s", text->str);
        }
    }
}

static void test_macros(void)
{
    static const char *const cases[] = {
        ".macro m a b=2 c:vararg\n.byte \\a,\\b\n.ascii \"\\c\"\n.endm\nm 1\nm 1 3 x, y  z + 1\nm b=4,a=1\nm 1,,q",
        ".macro m a\nl\\@: .byte \\@\n\\a\\()x: jmp l\\@\n.endm\nm p\nM q",
        ".macro m n\n.if \\n\n.byte \\n\nm \"(\\n-1)\"\n.endif\n.endm\nm 3",
        ".macro m n\n.byte 1\n.if \\n\n.exitm\n.endif\n.byte 2\n.endm\nm 0\nm 1\n.purgem m\n.macro m\n.endm\nm",
        ".macro m\n.rept 3\n.byte 1\n.exitm\n.endr\n.byte 2\n.endm\nm",
        ".macro m a; .byte \\a; .endm; m 1; x: m 2; y: z: m 3\n.byte x,y",
        ".rept 2; .rept 2; nop; .endr; ret; .endr; hlt\n.if 0; nop; .else; ret\n.endif",
        ".irp r,ax,bx cx\npush %r\\r\n.endr\n.irpc c,123\n.byte \\c\n.endr\n.irp x\n.byte 7\\x\n.endr",
        ".irpc c,\"a b\"\n.ascii \"\\c\"\n.endr\n.irp s,\"a b\",,c\n.asciz \"\\s\"\n.endr",
        ".macro m r\n.if \\r == %eax\nnop\n.endif\n.ifc \\r,%ebx\nret\n.endif\n.endm\nm %eax\nm %ebx",
        ".macro m n b\n.ascii \"a\\n\"\n.byte '\\n', \\n&b\n.endm\nm 5 6",
        ".macro o n\n.macro \\n x\n.byte \\x\n.endm\n.endm\no i\ni 4\n.macro nop\nret\n.endm\nnop",
        ".macro m a\nmov \\a,%eax\n.endm\nm $5\nm \"8(%rax,%rbx)\"\nm 8(%rax)\nm $'a\nm $' '",
        ".ifdef x\nnop\n.endif\nx: .ifdef x\nret\n.endif\n.globl y\n.ifndef y\nhlt\n.endif",
        ".ifb\nnop\n.endif\n.ifnb a\nret\n.endif\n.ifeqs \"a\",\"a\"\nnop\n.endif\n.ifnc a b , a  b\nret\n.endif",
        ".irp t,eq,ne,lt,le,gt,ge\n.irp v,-1,0,1\n.if\\t \\v\n.byte 1\n.else\n.byte 0\n.endif\n.endr\n.endr",
        ".if 0\n.if junk\n.else\n.endif\n.macro m\n.elseif 1\nnop\n.else\nret\n.endif",
        ".altmacro\n.macro m a b\nLOCAL j l, k\nl: .byte a\n.ascii b\njmp l\n.endm\nm %1+2, \"x\"\nm <4, 5>, \"y!z\"",
        ".equ sum, %r12\np = %rdi\n.set q, p\nadd 8(p,q,4), sum; inc sum\n.intel_syntax noprefix\nmov sum, [q]",
        "s: .ascii \"abc\"\nn = . - s\n.rept n\nnop\n.endr\n.if . - s == 6\nret\n.endif",
        ".include \"macros.s\"\nput 3\n.incbin \"macros.s\",1,4",
        ".incbin \"macros.s\",2,0",
        ".incbin \"macros.s\",2,100",
        ".macro .byte x\nnop\n.endm\n.byte 5\n.macro .mine\nret\n.endm\n.mine",
        ".macro .if x\nnop\n.endm\n.if 1\nret\n.endif\n.macro .model\nhlt\n.endm\n.model",
        ".bss\na: .skip 4\n.lcomm b, 4\nc: .skip 4\n.lcomm d, 4\n.text\n.long c-a, b-a, d-a",
        ".macro m a:req\n.endm\nm",
        ".macro m a\n.endm\nm 1 - 2",
        ".macro m\n.endm\n.macro m\n.endm",
        ".endm\n.endr\n.purgem x",
        ".if 1",
        ".rept -1\n.endr",
        ".if 1\n.error \"no\"\n.endif",
        ".warning \"so\"",
    };
    g_free(support_write("macros.s", ".macro put n\n.byte \\n\n.endm\n", -1));
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        compare("case.s", cases[i]);
}

static void test_c_preprocessor(void)
{
    static const char *const cases[] = {
        "#define A 5\n#define F(x,y) mov $x, %y\nF(A,eax)\nF((A+1), ebx) # A\n.ascii \"A\"",
        "#define C(a,b) a##b\n#define S(x) #x\n#define X(x) S(x)\nC(l,1): .ascii S(a  \"b\\n\" c), X(C(1,2)), X(C(,))",
        "#define V(a,...) .byte a, ##__VA_ARGS__\n#define W(all...) .word all\nV(1)\nV(1,2,3)\nW(4,5)",
        "#if defined(__x86_64__) && !defined A && (1 ? 2 : 1/0) == 2\nnop\n#elif 1\nret\n#else\n#error no\n#endif",
        "#define M(x) \\\n ; .rept x ; \\\n nop ; /* c */ \\\n .endr ;\nM(2)\nM(\n3\n) ret",
        "#define A 1 /* a\nb */ + 2UL\n.byte A // c\n# a comment\n#undef A\nA: .byte __LINE__",
        "#include <sys/syscall.h>\nmov $SYS_write,%eax\nmov $__NR_exit,%eax",
        "#include \"syscall.h\"\n#include \"syscall.h\"\nmov $SYS_write,%eax\n.include \"plain.s\"",
        ".macro m\n#ifdef X\nnop\n#else\nret\n#endif\n.byte N\n.endm\n#define N 3\nm\n#undef N\nN=4",
        "f=1\n#define f(x) x+f\n#define g f\n.byte g(g(2)), f\n.if 0\n#define D 7\n.endif\n.byte D",
        "#define L(a) .byte a, __LINE__\nL(\n7\n)",
        "#define A 1\n#define A 2\n.byte A",
        "#define F(a) a\nF(1,2)",
        "#define F(a) a\nF(1",
        "# if the value is zero\nnop",
        "#ifdef A",
        "#error no",
    };
    g_free(support_write("syscall.h", "#pragma once\n#define SYS_write 16\nnop\n", -1));
    g_free(support_write("plain.s", "#define P 1\nP = 2\n.byte P\n", -1));
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        compare("case.S", cases[i]);
}

static void test_ways(void)
{
    static const char *const cases[] = {
        ".ascii \"\\e\\a\\v\\q\\8\\18\\400\\xg\\X41\\x141\"\n.byte '\\e, '\\v, '\\n, '\\0', '\\\\",
        ".long 1.5",
        ".byte \"abc\"",
        ".byte 1,,2,",
        ".byte 256\n.word 0x12345\nmovb $300, %al",
        ".byte -255, 5 ! 2, 5 !! 3",
        ".float 0f1.5, 0d-2.5, 1e3, .5, -nan\n.dc.d 0r2",
        ".string16 \"ab\"\n.string32 \"c\", \"d\"\n.dc.b 1\n.dc.a 2\n.ds.l 1\n.dcb.w 2,5",
        ".struct 8\na: .space 4\nb:\n.text 0\nmov b(%rax), %eax",
        "nop\n.nops 7\n.nop\n.nop 3\n.p2align 4\nnop\n.p2align 7\nnop\n.p2align 9",
        "mov $1,(%rax)\ninc (%rax)\nfld (%rax)\nfidiv x\nmovzx (%rax),%eax\nx: .code16\ncmp $0,(%si)",
        "jmp %rax\ncall 8(%rax)",
        "x: mov x(,1),%eax\n/ a comment",
        ".intel_syntax noprefix\nmov rax, qword [rbp-8]\nmov byte [rsi], al\nx: jmp near ptr x",
        ".intel_syntax noprefix\nmov qword [rbp-8], 1",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        compare("case.s", cases[i]);
}

static const char *pick(const char *const *words, size_t count)
{
    return words[g_test_rand_int_range(0, count)];
}

/* Where arguments end depends on the characters on both sides of each blank. */
static void test_arguments(void)
{
    static const char *const parts[] = {"a",     "12",  "%eax", "$1", "-", "+",   "*",
                                        "(x y)", "[b]", ",",    "~",  "<", "'c'", "{z}"};
    g_autoptr(GString) source =
        g_string_new(".macro m a b c d e f g h\n.ascii \"\\a|\\b|\\c|\\d|\\e|\\f|\\g|\\h;\"\n.endm");
    for (int line = 0; line < 500; line++) {
        g_string_append(source, "\nm a");
        for (int i = g_test_rand_int_range(0, 7); i > 0; i--)
            g_string_append_printf(source, g_test_rand_bit() ? " %s" : "%s", pick(parts, G_N_ELEMENTS(parts)));
    }
    compare("case.s", source->str);
}

static void append_c_expression(GString *out, int depth)
{
    static const char *const leaves[] = {"0",   "1", "7u",        "-3",   "0x10L", "010",
                                         "'a'", "N", "defined N", "none", "~2",    "!5"};
    static const char *const operators[] = {"+",     "-",      "*",      "&",      "|",     "^",  "<",
                                            ">",     "<=",     ">=",     "==",     "!=",    "&&", "||",
                                            "/ 3 +", "% -2 -", "? 1u :", ">> 1 &", "<< 2 |"};
    bool has_parentheses = g_test_rand_bit();
    if (depth == 0) {
        g_string_append(out, pick(leaves, G_N_ELEMENTS(leaves)));
        return;
    }
    append_c_expression(g_string_append(out, has_parentheses ? "(" : ""), depth - 1);
    g_string_append_printf(out, " %s ", pick(operators, G_N_ELEMENTS(operators)));
    append_c_expression(out, depth - 1);
    g_string_append(out, has_parentheses ? ")" : "");
}

static void test_c_expressions(void)
{
    g_autoptr(GString) source = g_string_new("#define N 2 - 5");
    for (int i = 0; i < 500; i++) {
        append_c_expression(g_string_append(source, "\n#if "), 1 + i % 3);
        g_string_append(source, "\nnop\n#else\nret\n#endif");
    }
    compare("case.S", source->str);
}

/* GNU as 2.40's bytes. Later releases pad 16- and 32-bit code otherwise. */
static void test_padding(void)
{
    static const char *const cases[][2] = {
        {".code32\nret\n.align 4\n.skip 7\n.align 16", "c3 8d 76 00 00 00 00 00 00 00 00 8d 74 26 00 90"},
        {".code16\n.skip 4\n.align 16", "00 00 00 00 eb 0a 8d b4 00 00 8d b4 00 00 66 90"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *bytes = we_give(cases[i][0]);
        g_assert_cmpstr(bytes, ==, cases[i][1]);
    }
}

static void test_when_c_is_read(void)
{
    static const char *const cases[][4] = {
        {"a.txt", "#define the loop\n#define N 5\n# if so, go on\nmov $N, %al", NULL, "b0 05"},
        {"a.s", "#define N 5\nN = 6\nmov $N, %al", NULL, "b0 06"},
        {"a.s", ".ifdef N\nmov $N, %al\n.endif", "N=7", "b0 07"},
        {"a.S", "#if N\nmov $N, %al\n#endif", "N", "b0 01"},
        {"a.S", "#include \"begin.h\"\nBEGIN", NULL, "31 c0"},
        {"a.s", ".include \"clear.s\"\nclear ax", NULL, "66 31 c0"},
    };
    g_free(support_write("clear.s", ".macro clear r\nxor %\\r, %\\r\n.endm\n", -1));
    g_free(support_write("begin.h", "#define BEGIN .code16; xor %ax, %ax\n", -1));
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(PrismProgram) program = assemble_as_file(cases[i][0], cases[i][1], cases[i][2]);
        g_autofree char *bytes = image_hex(program);
        g_assert_cmpstr(bytes, ==, cases[i][3]);
    }
}

/* Each is one error, on that line. */
static void test_refusals(void)
{
    static const struct {
        const char *source;
        unsigned line;
        const char *message;
    } cases[] = {
        {".macro m\nm\n.endm\nm", 4, "nested more than"},
        {".macro m a\nm \\a\\a\n.endm\nm x", 4, "longer than"},
        {"#define A(x) x x x x x x x x\nA(A(A(A(A(A(A(A(A(A(1))))))))))", 2, "more than"},
        {"#include \"main.S\"", 1, "include itself"},
        {"#include \"../outside.h\"\nPUT(%eax)", 1, "lies outside"},
        {".text\n.incbin \"../outside.h\"", 2, "lies outside"},
        {".macro m\nmov %eax, %bl\n.endm\nnop; x: m", 4, "size"},
        {".macro m a\n.endm\nm b=1", 3, "no parameter 'b'"},
        {".text\n.macro m\nnop", 2, "never closed"},
        {".text 1", 1, "not supported"},
        {"mov $1, (%rax)", 1, "Nothing gives the size"},
    };
    g_autofree char *folder = support_path("student");
    g_assert_cmpint(g_mkdir_with_parents(folder, 0700), ==, 0);
    g_free(support_write("outside.h", "#define PUT(r) push r\n", -1));
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(PrismProgram) program = assemble_as_file("student/main.S", cases[i].source, NULL);
        const PrismDiagnostic *error = program->problem_count ? &program->problems->diagnostic : NULL;
        if (program->error_count != 1 || error->line != cases[i].line || !strstr(error->message, cases[i].message))
            fail_case("%s\nhas %u errors: %s", cases[i].source, program->error_count, error ? error->message : "");
    }
}

void add_gnu_tests(void)
{
    g_test_add_func("/program/gnu/macros", test_macros);
    g_test_add_func("/program/gnu/distances", test_distances);
    g_test_add_func("/program/gnu/c-preprocessor", test_c_preprocessor);
    g_test_add_func("/program/gnu/ways", test_ways);
    g_test_add_func("/program/gnu/arguments", test_arguments);
    g_test_add_func("/program/gnu/c-expressions", test_c_expressions);
    g_test_add_func("/program/gnu/padding", test_padding);
    g_test_add_func("/program/gnu/when-c-is-read", test_when_c_is_read);
    g_test_add_func("/program/gnu/refusals", test_refusals);
}
