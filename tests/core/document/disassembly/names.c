/* What the text calls things. */
#include "disassembly.h"

#include "document/explain.h"
#include "isa/form.h"
#include "program/edit.h"

#include <dlfcn.h>
#include <stdio.h>

static char *text_of(const char *path, const char *function, PrismSyntax syntax)
{
    g_autoptr(PrismBinary) binary = read_binary(path);
    PrismExcerpt excerpt = {syntax, function ? prism_binary_find_function(binary, function) : NULL};
    g_autoptr(PrismProgram) program = assert_comes_back(binary, &excerpt);
    return g_strdup(program->text);
}

/* The explanation spells a rip-relative operand as its line does. */
static void assert_explained_as_written(const char *path, const char *function, PrismSyntax syntax)
{
    g_autofree char *text = text_of(path, function, syntax);
    g_autoptr(PrismProgram) program = prism_program_assemble(text, -1, NULL);
    unsigned count = 0;
    for (unsigned line = 0; line < program->line_count; line++) {
        g_autoptr(GPtrArray) all = prism_document_explain(program, line, program->lines[line].syntax, 1);
        const PrismExplanation *explanation = all->len ? all->pdata[0] : NULL;
        if (!explanation || explanation->instruction.operands[1].reg != PRISM_RIP)
            continue;
        g_autofree char *operands = g_regex_escape_string(strchr(explanation->text, ' '), -1);
        assert_says(text, operands);
        count++;
    }
    g_assert_cmpuint(count, >=, 3);
}

static void test_library(void)
{
    g_free(
        support_write("px.c",
                      "int puts(const char *);\nextern int outside;\nstatic int count[4];\n"
                      "int greet(int n) { while (n--) { count[2] += outside; puts(\"a \\\"day\\\"\\n; /* \\\\\"); }\n"
                      "return count[2]; }\n"
                      "static void *pick(void) { return greet; }\nint chosen(int) __attribute__((ifunc(\"pick\")));\n",
                      -1));
    g_free(shell("gcc -O1 -fPIC -shared -o px.so px.c"));
    g_autofree char *text = text_of("px.so", "greet", PRISM_SYNTAX_INTEL);
    g_assert_true(g_str_has_prefix(text, "greet:\n"));
    assert_says(text, "call +puts@plt$");
    assert_says(text, "\\[rel outside@got\\]$");
    assert_says(text, "\\[rel count\\+8\\]");
    assert_says(text, "lea .*\\[rel 0x\\w+\\]  ; \\Q\"a \\\"day\\\"\\n; /* \\\\\"\\E$");
    assert_says(text, "j\\w+ +(\\.loc_\\w+)$[^$]*^\\1:|^(\\.loc_\\w+):[^$]*j\\w+ +\\2$");
    for (PrismSyntax syntax = 0; syntax < SYNTAX_COUNT; syntax++)
        assert_explained_as_written("px.so", "greet", syntax);
    g_autofree char *all = text_of("px.so", NULL, PRISM_SYNTAX_ATT);
    assert_says(all, "^(chosen|pick):  # a resolver");
    assert_says(all, "^\"puts@plt\":\n +jmp +\\*puts@got\\(%rip\\)$");
    g_autoptr(PrismBinary) binary = read_binary("px.so");
    assert_all_comes_back(binary, 1);
}

static void test_fixed_addresses(void)
{
    g_free(support_write("fixed.c",
                         "int puts(const char *);\nint table[9];\n"
                         "int main(int n) { puts(\"good day\"); return table[n] + 0x404000 * n; }\n",
                         -1));
    g_free(shell("gcc -w -O1 -fno-pie -no-pie -o fixed fixed.c"));
    g_autofree char *text = text_of("fixed", "main", PRISM_SYNTAX_INTEL);
    assert_says(text, "mov +edi, 0x\\w+  ; \"good day\"$");
    assert_says(text, "\\[r\\w+\\*4\\+table\\]");
    assert_says(text, "imul .*0x404000$");
    g_autoptr(PrismBinary) binary = read_binary("fixed");
    assert_all_comes_back(binary, 1);
}

/* The window rewrites a text in another syntax only if every line keeps its bytes. */
static void test_other_syntax(void)
{
    g_free(support_write(
        "both.c",
        "int puts(const char *);\nint count;\nstatic __attribute__((noinline)) int next(void) { return count++; }\n"
        "int f(int n) { while (n--) puts(\"hi\"); return next() + 1; }\n",
        -1));
    g_free(shell("gcc -O1 -fPIC -c both.c && gcc -shared -o both.so both.o"));
    for (unsigned choice = 0; choice < 4 * SYNTAX_COUNT; choice++) {
        g_autofree char *text =
            text_of(choice & 1 ? "both.o" : "both.so", "f", choice & 2 ? PRISM_SYNTAX_ATT : PRISM_SYNTAX_INTEL);
        g_autoptr(PrismProgram) program = prism_program_assemble(text, -1, NULL);
        g_autoptr(GError) error = NULL;
        g_autofree char *other = prism_edit_set_syntax(program, choice / 4, &error);
        g_assert_no_error(error);
        assert_says(other, "call +puts");
    }
}

static void test_demangling(void)
{
    g_free(support_write("crop.s", ".globl _ZN2px5Image4cropEi\n_ZN2px5Image4cropEi: jmp _Z4doneRKSs\n", -1));
    g_free(shell("as -o crop.o crop.s"));
    g_autofree char *text = text_of("crop.o", "px::Image::crop", PRISM_SYNTAX_INTEL);
    assert_says(text, "^_ZN2px5Image4cropEi:  ; px::Image::crop\\(int\\)$");
    assert_says(text, "jmp +_Z4doneRKSs  ; done\\(std::");
}

static GPtrArray *list_awkward_names(void)
{
    static const char words[] =
        "st not and or xor mod shl shr eq ne lt le gt ge offset byte word dword qword tbyte xmmword real4 short near "
        "far "
        "strict to ptr rel abs nosplit a32 o16 wrt flat bcst dup low high seg type size sizeof length lengthof db dw "
        "dd "
        "dq dt do equ resb resq times incbin struc istruc endstruc at iend proc endp ends endm macro label group proto "
        "record struct union segment section typedef textequ catstr substr instr sizestr rb rd bits org align even "
        "default global extern extrn public common static end name page title stack model include includelib invoke "
        "option assume comment local if else endif for forc while repeat rept irp exitm echo goto purge format use32 "
        "cpu absolute float ideal jumps codeseg lock rep repz notrack data16 rex Offset RAX each ah0h c0h SYS_write "
        "dgroup @data @f @b @@ ? $ $$ $x . .. ..start .text .L1 .loc_0 loc_0 data_0 1 1f 9lives a:b a;b a#b a'b a`b "
        "a/*b "
        "a%rax a+b a(b) a<b> a,b a@plt b@PLT c@got d@GOTOFF e@tpoff f@@V1 ?f@@YAHXZ __FILE__ __LINE__ __float32__ "
        "__gmon_start__ größe a\u00a0b “q” _exit _Exit main.loop main _start";
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    g_autofree char **split = g_strsplit(words, " ", -1);
    for (char **word = split; *word; word++)
        g_ptr_array_add(names, *word);
    g_ptr_array_add(names, g_strdup("two words\\"));
    for (unsigned reg = 1; reg < PRISM_REGISTER_LIMIT; reg++) {
        if (*prism_registers[reg].name)
            g_ptr_array_add(names, g_strdup(prism_registers[reg].name));
    }
    for (unsigned mnemonic = 1; mnemonic < PRISM_MNEMONIC_COUNT; mnemonic++) {
        const char *name = prism_mnemonics[mnemonic].name;
        if (strlen(name) < 6 && !g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL))
            g_ptr_array_add(names, g_strdup(name));
    }
    return names;
}

/* GNU as would not take them all either, so objcopy puts them in. Each is a function, a variable or external. */
static void test_awkward_names(void)
{
    g_autoptr(GPtrArray) names = list_awkward_names();
    g_autoptr(GString) source = g_string_new("first: ");
    g_autoptr(GString) definitions = g_string_new(NULL);
    g_autoptr(GPtrArray) command = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(command, g_strdup("objcopy"));
    for (unsigned i = 0; i < names->len; i++) {
        g_string_append_printf(source,
                               "call n%1$u\njne n%1$u\nlea n%1$u+1(%%rip), %%rax\nmov $n%1$u, %%eax\n"
                               "incl n%1$u(%%rbx)\nmov n%1$u, %%cl\n",
                               i);
        g_string_append_printf(definitions, ".globl n%1$u\nn%1$u: nop\n1: loop 1b\njmp 1f\n1: ret\n", i);
        g_ptr_array_add(command, g_strdup_printf("--redefine-sym=n%u=%s", i, (char *)names->pdata[i]));
    }
    g_string_append(source, ".type first, @function\n.size first, .-first\n");
    g_free(support_write("uses.s", source->str, -1));
    g_free(support_write("defines.s", definitions->str, -1));
    g_free(shell("as -o external.o uses.s && as -o code.o uses.s defines.s && echo .data > data.s && "
                 "as -o data.o uses.s data.s defines.s && ld -e 0 -o linked code.o"));
    static const char *const files[] = {"external.o", "code.o", "data.o", "linked"};
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        g_ptr_array_add(command, support_path(files[i]));
        g_ptr_array_add(command, NULL);
        g_auto(SupportOutput) output = support_spawn(NULL, (const char *const *)command->pdata);
        g_assert_cmpstr(output.err, ==, "");
        g_ptr_array_set_size(command, (int)command->len - 2);
        g_autoptr(PrismBinary) binary = read_binary(files[i]);
        assert_all_comes_back(binary, 97);
        for (PrismSyntax syntax = 0; syntax < SYNTAX_COUNT; syntax++)
            g_free(text_of(files[i], "first", syntax));
    }
    g_autofree char *text = text_of("code.o", NULL, PRISM_SYNTAX_INTEL);
    assert_says(text, "^add:$");
    assert_says(text, "jne +\\$rax$");
    assert_says(text, "^a_b:  ; a.b$");
}

static void test_c_library(void)
{
    Dl_info library;
    g_assert_true(dladdr(stdout, &library));
    g_autoptr(PrismBinary) binary = read_binary(library.dli_fname);
    assert_all_comes_back(binary, 19);

    /* Each call that objdump names exactly, unless by a version that is only kept for old programs. */
    g_autoptr(PrismProgram) program = assert_comes_back(binary, &(PrismExcerpt){0});
    g_autofree char *calls = shell(
        "objdump -d --no-show-raw-insn '%s' | grep -E 'call +[0-9a-f]+ <[^+@]*(@@[^+]*|@plt)?>$'", library.dli_fname);
    g_auto(GStrv) lines = g_strsplit(g_strchomp(calls), "\n", -1);
    unsigned same = 0, count = g_strv_length(lines);
    for (char **line = lines; *line; line++) {
        size_t length;
        const char *text = prism_program_line_text(
            program, prism_program_line_at(program, g_ascii_strtoull(*line, NULL, 16)), &length);
        g_autofree char *ours = g_strndup(text, length);
        const char *name = strchr(*line, '<') + 1;
        g_autofree char *theirs = g_strndup(name, strcspn(name, "@>"));
        const char *found = strstr(ours, theirs);
        same += found && strchr(" $", found[-1]) && strchr("@ ", found[strlen(theirs)]);
    }
    g_test_message("%u of %u calls", same, count);
    g_assert_cmpuint(count, >, 1000);
    g_assert_cmpuint(100 * same, >=, 99 * count);
}

static void test_dos_segments(void)
{
    /* The header has one relocation, for the word at offset 1 of the code. */
    g_autoptr(GByteArray) bytes =
        support_bytes("4d 5a 28 00 01 00 01 00 02 00 00 00 ff ff 00 00 00 01 00 00 00 00 00 00 "
                      "1c 00 00 00 01 00 00 00 b8 00 00 8e d8 cd 20 c3");
    g_free(support_write("small.exe", (const char *)bytes->data, bytes->len));
    g_autofree char *text = text_of("small.exe", NULL, PRISM_SYNTAX_INTEL);
    assert_says(text, "mov +ax, 0  ; a segment.*\n +mov +ds, ax$");
}

static void test_command(void)
{
    g_free(support_write("two.s", ".globl one, two\none: ret\ntwo: push %rbx\nmov $0x11223344, %eax\npop %rbx\nret\n",
                         -1));
    g_free(shell("as -o two.o two.s && ld -e one -Ttext=0x401000 -o two two.o"));
    g_autofree char *text = shell("\"$ASMPRISM_CLI\" disassemble --address 0x401004 two");
    g_assert_cmpstr(
        text, ==,
        "two:\n    push    rbx\n    mov     eax, 0x11223344  ; ← 0x401004\n    pop     rbx\n    ret\n\norg 0x401001\n");
    g_autofree char *missing = shell("! \"$ASMPRISM_CLI\" disassemble --address 16 two 2>&1");
    assert_says(missing, "no code at the address 0x10$");
    g_autofree char *flat = shell("echo b8 90 90 90 c3 | \"$ASMPRISM_CLI\" disassemble --address 3 -");
    g_assert_cmpstr(flat, ==, "bits 64\norg 0x3\n\n    nop\n    ret\n");
}

void add_name_tests(void)
{
    g_test_add_func("/disassembly/names/library", test_library);
    g_test_add_func("/disassembly/names/fixed-addresses", test_fixed_addresses);
    g_test_add_func("/disassembly/names/other-syntax", test_other_syntax);
    g_test_add_func("/disassembly/names/demangling", test_demangling);
    g_test_add_func("/disassembly/names/awkward", test_awkward_names);
    g_test_add_func("/disassembly/names/c-library", test_c_library);
    g_test_add_func("/disassembly/names/dos-segments", test_dos_segments);
    g_test_add_func("/disassembly/names/command", test_command);
}
