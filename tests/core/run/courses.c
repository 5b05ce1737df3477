/* The libraries of courses. SASM's and Carter's output is what their own files print on Linux; Irvine32's is from its
 * documentation. */
#include "run/steps/transcript.h"
#include "running.h"

#define RETURNS PRISM_RUN_RETURNED
#define EXITS PRISM_RUN_EXITED
#define FAULT PRISM_RUN_FAULT

#define SASM(file, body)                                                                                               \
    "%include \"" file "\"\nsection .data\nx dd -5, 7\nt db 'text', 0\nroom times 32 db 0\n"                           \
    "section .text\nglobal CMAIN\nCMAIN:\n" body "\nxor eax, eax\nret"
#define CARTER(body)                                                                                                   \
    "%include \"asm_io.inc\"\nsegment .data\nt db 'Hello, this is s', 'ome', 1, 200\nsegment .text\nhelper: ud2\n"     \
    "global asm_main\nasm_main: enter 0, 0\n" body "\nxor eax, eax\nleave\nret"
#define IRVINE(body)                                                                                                   \
    "include Irvine32.inc\n.data\nt byte 'Text##', 0\nroom byte 16 dup(0)\nf real8 -123.456\n.code\nmain proc\n" body  \
    "\nexit\nmain endp\nend main"

#define SASM_PRINTS                                                                                                    \
    "mov eax, -2\nmov ecx, x\nPRINT_DEC 4, eax\nPRINT_CHAR ' '\nPRINT_UDEC 1, al\nPRINT_CHAR 32\nPRINT_UDEC 4, AX\n"   \
    "NEWLINE\nPRINT_HEX 2, x\nPRINT_DEC 4, [ecx+4]\nPRINT_DEC 4, x+4\nPRINT_DEC 1, 200\nPRINT_DEC 4, 'a'\n"            \
    "PRINT_CHAR t\nPRINT_STRING [t+2]\nPRINT_STRING \"a, b\""
#define SASM_PRINTED "-2 254 65534\nfffb77-5697txta, b"
#define SASM_READS                                                                                                     \
    "GET_DEC 4, edx\nPRINT_DEC 4, edx\nGET_DEC 1, dl\nPRINT_HEX 4, edx\nGET_DEC 1, edx\nPRINT_HEX 4, edx\nNEWLINE\n"   \
    "GET_HEX 4, x\nPRINT_DEC 4, x\nGET_CHAR dl\nPRINT_DEC 1, dl\nGET_STRING room, 4\nPRINT_STRING room\nNEWLINE\n"     \
    "mov edx, 30\nGET_STRING [room], edx\nPRINT_STRING room"
#define SASM_READ                                                                                                      \
    .output = "-300fffffe01fffffffd\n3110hel\nlo world\n", .call = "--input '-300 1\\n -3 0x1f\\nhello world\\n'"

/* clang-format off */
static const RunCase cases[] = {
    {"sasm-prints", SASM("io.inc", SASM_PRINTS), RETURNS, .output = SASM_PRINTED},
    {"sasm-prints-64", SASM("io64.inc", SASM_PRINTS), RETURNS, .output = SASM_PRINTED},
    {"sasm-reads", SASM("io.inc", SASM_READS), RETURNS, SASM_READ},
    {"sasm-reads-64", SASM("io64.inc", SASM_READS), RETURNS, SASM_READ},
    {"sasm-keeps-everything", SASM("io64.inc", "mov r11, 1 << 40\nmovq xmm0, r11\nstc\nNEWLINE\nmovq r10, xmm0\nadc r11, r10\nPRINT_HEX 8, r11"), RETURNS, .output = "\n20000000001"},
    {"sasm-beside-printf", SASM("io64.inc", "CEXTERN putchar\npush rax\nmov edi, 'a'\ncall putchar\nPRINT_CHAR 'b'\npop rax"), RETURNS, .output = "ab"},
    {"sasm-bad-address", SASM("io64.inc", "xor eax, eax\nPRINT_STRING [rax+8]"), FAULT, 0, 10, "address 0x8"},
    {"sasm-functions", "extern io_get_dec, io_print_hex, io_newline\nbits 32\nmain: call io_get_dec\ncall io_print_hex\njmp io_newline", RETURNS, 255, .output = "ff\n", .call = "--input 255"},

    {"carter-sums", CARTER("call read_int\nmov ecx, eax\ncall read_int\nadd eax, ecx\ncall print_int\ncall print_nl\ncall read_char\ncall print_char\nmov eax, t+16\nmov byte [t+19], 0\ncall print_string"), RETURNS, .output = "11\n!ome", .call = "--input '-5\\n0x10!'"},
    {"carter-registers", CARTER("mov al, 127\nadd al, 1\nstc\ndump_regs 2"), RETURNS, .output = "Register Dump # 2\nEAX = 00000080 EBX = 00000000 ECX = 00000000 EDX = 00000000\nESI = 00000000 EDI = 00000000 EBP = BFFFEFE8 ESP = BFFFEFE8\nEIP = 00400008 FLAGS = 0A93 OF    SF    AF    CF\n"},
    {"carter-memory", CARTER("dump_mem 2, t+3, 1"), RETURNS, .output = "Memory Dump # 2 Address = 00401003\n00401000 48 65 6C 6C 6F 2C 20 74 68 69 73 20 69 73 20 73 \"Hello, this is s\"\n00401010 6F 6D 65 01 C8 00 00 00 00 00 00 00 00 00 00 00 \"ome?????????????\"\n"},
    {"carter-stack", CARTER("push -7\ndump_stack 3, 1, 0"), RETURNS, .output = "Stack Dump # 3\nEBP = BFFFEFE8 ESP = BFFFEFE4\n  +0  BFFFEFE8  00000000\n  -4  BFFFEFE4  FFFFFFF9\n"},
    {"carter-x87", CARTER("fld1\nfldpi\ndump_math 4"), RETURNS, .output = "Math Coprocessor Dump # 4 Control Word = 037F Status Word = 3000\nST0: 3.141592654\nST1: 1\nST2: Empty\nST3: Empty\nST4: Empty\nST5: Empty\nST6: Empty\nST7: Empty\n"},
    {"carter-only-if-included", "bits 32\nextern print_int\nmain: call print_int", PRISM_RUN_REFUSED, 0, 3, "print_int"},
    {"underscores", "bits 32\nextern _putchar\n_asm_main: push 'u'\ncall _putchar\npop eax\nret", RETURNS, 'u', .output = "u"},

    {"exit-process", ".386\n.model flat, stdcall\nExitProcess proto code:dword\n.code\ngo proc\ninvoke ExitProcess, 450\ngo endp\nend go", EXITS, 450, 6},
    {"exit-process-64", "extern ExitProcess\nmain: sub rsp, 40\nmov ecx, 3\ncall ExitProcess", EXITS, 3, 4},
    {"windows-code-is-read-only", IRVINE("inc byte ptr [main]"), FAULT, 0, 8, "holds code"},
    {"windows-needs-an-end", ".386\n.model flat\n.code\ngo: nop\nend go", FAULT, 0, 4, "ExitProcess"},
    {"no-more-of-windows", IRVINE("call CreateOutputFile"), PRISM_RUN_REFUSED, 0, 8, "defines “CreateOutputFile”"},
    {"irvine-numbers", IRVINE("mov eax, -42\ncall WriteInt\ncall WriteDec\ncall Crlf\ncall WriteHex\nmov ebx, 1\ncall WriteBinB\nneg eax\ncall WriteInt\ncall writechar\ncall WriteHexB"), EXITS, .output = "-424294967254\r\nFFFFFFD61101 0110+42*2A"},
    {"irvine-reads", IRVINE("call ReadInt\ncall WriteInt\ncall ReadInt\nseto al\ncall WriteDec\ncall ReadDec\nsetc al\ncall WriteDec\ncall ReadHex\ncall WriteDec\nmov edx, offset room\nmov ecx, 4\ncall ReadString\ncall WriteString\ncall WriteDec\ncall ReadChar\ncall WriteDec"), EXITS, .output = "-7 <32-bit integer overflow>\r\n11255abc313", .call = "--input ' -7x\\n2147483648\\nno\\nfF\\nabcdef\\n\\n'"},
    {"irvine-waits-in-vain", IRVINE("call ReadInt"), PRISM_RUN_BLOCKED, 0, 8, "no more input"},
    {"irvine-strings", IRVINE("invoke Str_copy, addr t, addr room\ninvoke Str_trim, addr room, '#'\ninvoke Str_ucase, addr room\nmov edx, offset room\ncall WriteString\ninvoke Str_length, edx\ninvoke Str_compare, edx, addr t\nadc eax, 0\ncall WriteDec"), EXITS, .output = "TEXT5"},
    {"irvine-floats", IRVINE("fld f\ncall WriteFloat\ncall ReadFloat\ncall ShowFPUStack"), EXITS, .output = "-1.2345600E+002\r\n------ FPU Stack ------\r\nST(0): +2.5000000E-001\r\nST(1): -1.2345600E+002\r\n", .call = "--input .25"},
    {"irvine-memory", IRVINE("mov esi, offset t\nmov ecx, 2\nmov ebx, 2\ncall DumpMem"), EXITS, .output = "\r\nDump of offset 00401000\r\n-------------------------------\r\n6554 7478 \r\n"},
    {"irvine-random", IRVINE("call Random32\ncall WriteDec\ncall Crlf\ncall Random32\ncall WriteDec"), EXITS, .output = "3221236194\r\n2210931702"},
    {"irvine-off-the-screen", IRVINE("call Clrscr\nmov dx, 80\ncall Gotoxy\ncall WaitMsg"), EXITS, .output = "Press any key to continue...", .note = "column 80 and row 0"},
    {"irvine-bad-address", IRVINE("mov edx, 5\ncall WriteString"), FAULT, 0, 9, "address 0x5"},
};
/* clang-format on */

static void test_a_call_is_one_step(void)
{
    static const char *const sources[] = {
        SASM("io.inc", "GET_DEC 4, x"),
        SASM("io64.inc", "GET_DEC 4, x"),
        "bits 32\nextern getchar\nmain: call getchar\nxor eax, eax\nret",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(sources); i++) {
        g_autoptr(PrismRunResult) result = run_recorded(sources[i], "--input 9");
        g_assert_cmpuint(prism_trace_length(result->trace), ==, 3);
        g_assert_cmpuint(g_array_index(result->echoes, PrismEcho, 0).step, ==, 1);
        uint32_t x = 0;
        prism_trace_read(result->trace, 1, 0x401000, &x, sizeof x);
        g_assert_true(x == 9 || i == 2);
    }
}

static char *screen_text(const PrismRunResult *result, unsigned step)
{
    g_autoptr(PrismTranscript) transcript = prism_transcript_new(result, step);
    g_auto(GStrv) rows = prism_screen_rows(transcript->screen);
    return g_strjoinv("|", rows);
}

static void test_irvine_screen(void)
{
    g_autoptr(PrismRunResult) result = run_recorded(
        IRVINE("mov edx, offset t\ncall WriteString\ncall Clrscr\nmov dx, 0203h\ncall Gotoxy\nmov eax, yellow + blue * "
               "16\n"
               "call SetTextColor\ncall ReadInt\ncall WriteDec\nmov dx, 1\ncall Gotoxy\nmov al, 0dbh\ncall WriteChar"),
        "--input '42\\n'");
    g_assert_cmpstr(result->output->str, ==, "Text##42\xdb");
    static const struct {
        unsigned step;
        const char *rows;
    } moments[] = {
        {1, ""}, {2, "Text##"}, {3, ""}, {7, ""}, {8, "||   42"}, {9, "||   42|42"}, {PRISM_NEVER, " █||   42|42"}};
    for (size_t i = 0; i < G_N_ELEMENTS(moments); i++) {
        g_autofree char *rows = screen_text(result, moments[i].step);
        g_assert_cmpstr(rows, ==, moments[i].rows);
    }
    g_assert_cmphex(prism_screen_glyph(result->screen, 3, 0).ink, ==, 0xffff55);
    g_assert_cmphex(prism_screen_glyph(result->screen, 3, 0).paper, ==, 0x0000aa);
    g_assert_cmphex(prism_screen_glyph(result->screen, 4, 0).paper, ==, 0);
}

static void test_irvine_scrolls(void)
{
    g_autoptr(PrismRunResult) result = run_recorded(
        IRVINE("call Clrscr\nmov eax, 1\nagain: call Crlf\ncall WriteDec\ninc eax\ncmp eax, 30\njbe again"), NULL);
    g_assert_false(result->screen->is_drawn);
    g_auto(GStrv) rows = prism_screen_rows(result->screen);
    g_assert_cmpstr(rows[0], ==, "6");
    g_assert_cmpstr(rows[24], ==, "30");
}

void add_course_tests(void)
{
    g_test_add_func("/run/courses/irvine-screen", test_irvine_screen);
    g_test_add_func("/run/courses/irvine-scrolls", test_irvine_scrolls);
    add_run_cases("/run/courses", cases, G_N_ELEMENTS(cases));
    g_test_add_func("/run/courses/a-call-is-one-step", test_a_call_is_one_step);
}
