/* Each text comes with what it stands for, written out for NASM. */
#include "masm.h"

#include "../../run/running.h"

#define FLAT ".386\n.model flat, stdcall\n.code\n"
#define SMALL ".model small, c\n.code\n"
#define NASM32 "bits 32\n"
#define NASM16 "bits 16\n"
/* MASM's direction bit, for mov ebp, esp and or eax, eax. */
#define FRAME32 "push ebp\ndb 0x8b, 0xec\n"
#define FRAME16 "push bp\ndb 0x8b, 0xec\n"
#define POINT "point struct\nx word 1\ny word 2\npoint ends\n"

typedef struct {
    const char *masm, *nasm;
} Pair;

static const Pair macros[] = {
    {"m macro a, b:=<7>, c:vararg\ndb a, b\nifnb <c>\ndb c\nendif\nendm\nm 1\nM 1, , 3, 4", "db 1, 7, 1, 7, 3, 4"},
    {FLAT "m macro\nlocal again\nagain: jmp again\nendm\nfirst: m\nm\njmp first", "a: jmp a\nb: jmp b\njmp a"},
    {"m macro r, s\nmov e&r&x, 1\ndb '&s', 's', \"<s&>\"\nendm\n" FLAT "m c, hi", NASM32 "mov ecx, 1\ndb 'his<hi>'"},
    {"save macro r\nmov [rsp], r\n.savereg r, 0\n.savexmm128 xmm6, 16\nendm\nvalues segment align(16) 'const'\nvalues "
     "ends\n"
     ".code\nf proc frame\n.pushframe\nsave rbx\n.endprolog\nret\nf endp\nend",
     "bits 64\nmov [rsp], rbx\nret"},
    {"values segment readonly\nvalues ends\n.code\ninc eax\ninc r9\nend", "bits 64\ninc eax\ninc r9"},
    {"m macro a, b\ndb a\ndb '&b'\nendm\nn = 3\nm <1, 2>, %n * 4\nm 5, <a!>b>", "db 1, 2, '12', 5, 'a>b'"},
    {SMALL "m macro a\nmov dx, offset a\nendm\nm substr\nmov substr, 1\nsubstr db 0",
     NASM16 "mov dx, s\nmov byte [cs:s], 1\ns db 0"},
    {"n = 0\nrept 3\nn = n + 1\ndb n\nendm\nwhile n\ndb n\nn = n - 1\nendm", "db 1, 2, 3, 3, 2, 1"},
    {"for v, <1, <2, 3>>\ndb v\nendm\nirp v, <4>\ndb v\nendm\nforc c, <ab>\ndb '&c'\nendm\nirpc d, 56\ndb d\nendm",
     "db 1, 2, 3, 4, 'ab', 5, 6"},
    {FLAT "rept 2\nlocal l\nl: jmp l\nendm", "a: jmp a\nb: jmp b"},
    {"m macro n\nif n eq 0\nexitm\nendif\ndb n\nm %n - 1\nendm\nm 3", "db 3, 2, 1"},
    {"twice macro n\nexitm %n * 2\nendm\ndb twice(3), twice(twice(1)) + 1\nif twice(0)\ndb 9\nendif", "db 6, 5"},
    {"outer macro name, v\nname macro\ndb v\nendm\nendm\nouter five, 5\nfive\nfive", "db 5, 5"},
    {"m macro\nn = 2\n:again\ndb n\nn = n - 1\nif n\ngoto again\nendif\nendm\nm", "db 2, 1"},
    {FLAT
     "a = 1\nifdef A\ndb 1\nendif\nifndef b\ndb 2\nelse\ndb 0\nendif\nife a\ndb 0\nelseifidni <x>, <X>\ndb 3\nendif\n"
     "ifdif <x>, <X>\ndb 4\nendif\nifb <>\ndb 5\nendif\nif 0\nif what\nelse\nnonsense\nendif\nendif",
     "db 1, 2, 3, 4, 5"},
    {FLAT
     "slot equ <[ebp+8]>\nother equ [ebp+12]\nr equ ecx\nhi equ \"hello\"\nmov eax, slot\nmov r, other\ndb hi, 'r'",
     NASM32 "mov eax, [ebp+8]\nmov ecx, [ebp+12]\ndb 'hellor'"},
    {"n = 5\na textequ %n + 1\nb catstr <1>, a\nc substr <12345>, 2, 2\nd sizestr b\ne instr <abc>, <c>\n"
     "db a, b, c, d, e, @SizeStr(abc), @CatStr(1, 2)\n%db '&b'",
     "db 6, 16, 23, 2, 3, 3, 12, '16'"},
    {FLAT "text db 'abc'\nn = $ - text\nif n eq 3\ndb n dup (7)\nendif", "db 'abc', 7, 7, 7"},
    {FLAT "db 1, ; one\n; more\n 2,\nnop\ndb 3 \\ ; go on\n+ 1", "db 1, 2\nnop\ndb 4"},
    {FLAT
     "m macro a\nif (opattr (a)) and 4\ndb 1\nelseif (opattr (a)) and 10h\ndb 2\nelse\ndb 3\nendif\nendm\nm 5\nm eax\n"
     "m [esi]",
     "db 1, 2, 3"},
    {FLAT ".radix 16\ndb 10, 0ff, 1b, 10t", "db 16, 255, 27, 10"},
    {FLAT "dt 1234, -56, 0ffh\ntbyte 1234", "dt 1234p, -56p\ndq 0xff\ndw 0\ndq 1234\ndw 0"},
};

static const Pair types[] = {
    {FLAT POINT "point <>, <5>, {, 6}\npoint 2 dup (<7, 8>)", "dw 1, 2, 5, 2, 1, 6, 7, 8, 7, 8"},
    {FLAT POINT "box struct\ntag byte 'abc'\nalign 4\nat point <3>\nall dword 2 dup (9)\nbox ends\n"
                "box <>\nbox <'x', <, 4>, {1}>",
     "db 'abc', 0\ndw 3, 2\ndd 9, 9\ndb 'x  ', 0\ndw 1, 4\ndd 1, 0"},
    {FLAT "s struct 4\na byte 1\nb dword 2\nc byte 3\ns ends\ns <>\ndb sizeof s", "dd 1, 2, 3\ndb 12"},
    {FLAT "s struct\nk byte 1\nunion\nw word 2\nd dword ?\nends\ns ends\ns <>\nmov [esi].s.d, 0",
     NASM32 "db 1\ndd 2\nmov dword [esi+1], 0"},
    {FLAT POINT "p point 3 dup (<>)\ninc p.y\ninc p[esi].y\ninc (point ptr [esi]).y\ninc [esi + point.y]\n"
                "mov eax, offset p.y\nmov al, byte ptr p.y\nassume esi: ptr point\ninc [esi].y\n"
                "db type p, sizeof p, lengthof p, type p.y, point.y, size point, type dword, dword",
     NASM32 "p: times 3 dw 1, 2\ninc word [p+2]\ninc word [esi+p+2]\ntimes 2 inc word [esi+2]\nmov eax, p+2\n"
            "mov al, [p+2]\ninc word [esi+2]\ndb 4, 12, 3, 2, 2, 4, 4, 4"},
    {FLAT "pbyte typedef ptr byte\nshort_ typedef sword\np pbyte 5\ninc p\ninc short_ ptr [eax]\ndb sizeof pbyte",
     NASM32 "p dd 5\ninc dword [p]\ninc word [eax]\ndb 4"},
    {FLAT "w equ this word\nb db 1, 2\ninc w\ndw lowword 12345678h, highword 12345678h",
     NASM32 "b db 1, 2\ninc word [b]\ndw 0x5678, 0x1234"},
    {SMALL "t db 1\nxlat t\nlods t", NASM16 "db 1\ncs xlatb\ncs lodsb"},
    {"#make_com#\norg 100h\ncall far p\np dw 1, 2", "org 100h\ncall far [p]\np dw 1, 2"},
    {SMALL "mov ax, [5]\nmov ax, ds:[5]\nend", NASM16 "mov ax, 5\nmov ax, [5]"},
    {SMALL "mov ax, [5]\nmov [7], ax\nend", NASM16 "mov ax, [5]\nmov [7], ax"},
    {"#make_com#\norg 100h\nmov ax, [5]\nmov [si], 1\nmov [si], 300\ninc b.[di]\ninc w.v\nv db 1, 2",
     "org 100h\nmov ax, [5]\nmov byte [si], 1\nmov word [si], 300\ninc byte [di]\ninc word [v]\nv db 1, 2"},
};

/* The locals' places and the frames' instructions are those of ML's listings. */
static const Pair procedures[] = {
    {FLAT "f proc uses esi edi\nret\nf endp", NASM32 "push esi\npush edi\npop edi\npop esi\nret"},
    {FLAT "f proc uses ebx, a:dword,\nb:byte\nlocal n:dword, w:word\nlocal t[5]:byte\ntop: mov eax, a\ninc b\ninc w\n"
          "inc t[esi*2]\nlea eax, n\ndb sizeof t\njz top\ndone: ret\nf endp",
     NASM32 FRAME32 "add esp, -12\npush ebx\ntop: mov eax, [ebp+8]\ninc byte [ebp+12]\ninc word [ebp-6]\n"
                    "inc byte [ebp+esi*2-11]\nlea eax, [ebp-4]\ndb 5\njz top\npop ebx\nleave\nret 8"},
    {FLAT "f proc c a:ptr\nret\nf endp\ninvoke f, 5", NASM32 "f: " FRAME32 "leave\nret\npush 5\ncall f\nadd esp, 4"},
    {SMALL "f proc far pascal a:word, b:word\nlocal n:byte\nmov ax, a\nret\nf endp\ninvoke f, 1, bx",
     NASM16 FRAME16 "add sp, -2\nmov ax, [bp+8]\ndb 0x8b, 0xe5\npop bp\nretf 4\nmov ax, 1\npush ax\npush bx\ncall 0:0"},
    {FLAT POINT "g proto :ptr, :ptr, :dword, :point, :qword, :byte\nv dq 0\nb sbyte 0\nf proc\nlocal p:point\n"
                "invoke g, addr v, addr p, b, p, v, cl\nf endp",
     NASM32 "v dq 0\nb db 0\n" FRAME32 "add esp, -4\npush ecx\npush dword [v+4]\npush dword [v]\npush dword [ebp-4]\n"
            "movsx eax, byte [b]\npush eax\nlea eax, [ebp-4]\npush eax\npush strict dword v\ncall $+5"},
    {"ideal\np386\nmodel flat, c\ncodeseg\nproc f\narg @@a:dword\nuses ebx\ncall f, [@@a], 2\nret\nendp f",
     NASM32 "f: " FRAME32 "push ebx\npush 2\npush dword [ebp+8]\ncall f\nadd esp, 8\npop ebx\nleave\nret"},
    {FLAT "n sdword 0\n.if eax > 1\nnop\n.elseif n < 2\nint 3\n.else\nhlt\n.endif",
     NASM32 "n dd 0\ncmp eax, 1\njbe a\nnop\njmp e\na: cmp dword [n], 2\njge b\nint3\njmp e\nb: hlt\ne:"},
    {FLAT ".while eax\n.break .if carry?\n.continue\n.endw\n.repeat\n.until cl & 1\n.repeat\n.untilcxz al == 0ah",
     NASM32 "jmp t\nl: jb e\njmp t\nt: db 0x0b, 0xc0\njne l\ne: test cl, 1\nje e\nr: cmp al, 10\nloopne r"},
    {"include Irvine32.inc\n.code\nmain proc\nmov eax, YELLOW + blue * 16\ncall writedec\nexit\nmain endp\nend main",
     NASM32 "mov eax, 0x1e\ncall $+5\npush 0\ncall $+5"},
};

static void compare(const void *data)
{
    const Pair *pair = data;
    g_autofree char *ours = we_give(pair->masm);
    g_autofree char *expected = nasm_gives(pair->nasm);
    if (!g_str_equal(ours, expected))
        fail_case("%s\ngave %s\n not %s", pair->masm, ours, expected);
}

static void add_pairs(const char *name, const Pair *pairs, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        g_autofree char *path = g_strdup_printf("/bytes/%s/%zu", name, i);
        g_test_add_data_func(path, &pairs[i], compare);
    }
}

#define EMU8086(code) "include 'emu8086.inc'\norg 100h\n" code "\nmov ax, 4c00h\nint 21h\n"

static const RunCase library[] = {
    {"printing",
     EMU8086(
         "PRINTN 'a, b!'\nmov ax, -120\ncall print_num\nPUTC '!'\ncall pthis\ndb 'c', 0\nmov si, offset t\n"
         "call print_string") "t db 'd', 0\nDEFINE_PRINT_NUM\nDEFINE_PRINT_NUM_UNS\nDEFINE_PTHIS\nDEFINE_PRINT_STRING",
     PRISM_RUN_EXITED, .output = "a, b!\r\n-120!cd"},
    {"reading",
     EMU8086("call scan_num\nmov ax, cx\ndec ax\ncall print_num\nmov di, offset t\nmov dx, 3\ncall get_string\n"
             "mov si, di\ncall print_string") "t db 3 dup (1)\nDEFINE_PRINT_NUM\nDEFINE_PRINT_NUM_UNS\n"
                                              "DEFINE_SCAN_NUM\nDEFINE_GET_STRING\nDEFINE_PRINT_STRING",
     PRISM_RUN_EXITED, .output = "-41\r-42abab", .call = "--input '-4x1\\nabc\\n'"},
    {"irvine",
     "include Irvine32.inc\ninclude Macros.inc\n.data\nn sword -2\n.code\nmain proc\nmWrite 'n is'\nmWriteSpace 2\n"
     "mShow n, I\nmWriteLn '!'\nexit\nmain endp\nend main",
     PRISM_RUN_EXITED, .output = "n is    n = -2d  !\r\n"},
};

void add_byte_tests(void)
{
    add_pairs("macros", macros, G_N_ELEMENTS(macros));
    add_pairs("types", types, G_N_ELEMENTS(types));
    add_pairs("procedures", procedures, G_N_ELEMENTS(procedures));
    add_run_cases("/library", library, G_N_ELEMENTS(library));
}
