/* In a pattern, <a|b|c> is one of those, and <1..9> a number in that range. */
#include "learn/practice/patterns.h"

#define ALU "<mov|add|sub|and|or|xor|cmp>"
#define MATH "<add|sub|and|or|xor|cmp>"
#define JCC "<je|jne|jl|jge|jle|jg|jb|jae|jbe|ja|js|jns>"
#define R8 "<al|cl|dl|bl|ah|ch|dh|bh>"
#define R8_REX "<spl|bpl|sil|dil>"
#define R16 "<ax|cx|dx|bx|si|di|bp>"
#define R32 "<eax|ecx|edx|ebx|esi|edi|ebp>"
#define R64 "<rax|rcx|rdx|rbx|rsi|rdi|rbp>"
#define HIGH "r<8..15>"
#define NEW "r<16..31>"
#define BASE "<rax|rcx|rdx|rbx|rsi|rdi>"
#define HIGH_BASE "<r8|r9|r10|r11|r14|r15>"
#define SCALE "<2|4|8>"
#define SMALL "<4|8|12|16|24|32|40|64|100|120>"
#define LARGE "<128|200|256|300|1000|4096|0x1234>"
#define ADDRESS_16 "<bx+si|bx+di|bp+si|bp+di|si|di|bx>"
#define PACKED "<addps|mulps|subps|xorps|andps>"
#define PREFIXED "<addpd|addsd|addss|mulsd|mulss|paddd|psubw|pxor>"
#define AVX "<vaddps|vmulpd|vpaddd|vpxor|vsubps>"
#define AVX_512 "<vaddps|vmulps|vpaddd|vpsubd>"
#define Y86 "%<rax|rcx|rdx|rbx|rsi|rdi|rbp>"
#define Y86_HIGH "%r<8..14>"

#define PATTERNS_PER_LEVEL 4

static const char *const
    patterns[PRISM_TOPIC_COUNT][PRISM_MAX_LEVEL]
            [PATTERNS_PER_LEVEL] = {
                [PRISM_TOPIC_REGISTERS] =
                    {
                        {"mov " R32 ", " R32, MATH " " R32 ", " R32, "<push|pop> " R64, "<neg|not|inc|dec> " R32},
                        {ALU " " R64 ", " R64, ALU " " R8 ", " R8, "imul " R32 ", " R32, "<push|pop> " HIGH},
                        {ALU " " HIGH ", " R64, ALU " " R32 ", " HIGH "d", "<movzx|movsx> " HIGH "d, " R8_REX,
                         "cmov<e|l|g|ne> " HIGH ", " HIGH},
                    },
                [PRISM_TOPIC_IMMEDIATES] =
                    {
                        {"mov " R32 ", <1..99>", "mov " R8 ", <1..99>", MATH " " R32 ", <2..99>",
                         "mov " R32 ", " LARGE},
                        {MATH " " R32 ", -<1..100>", MATH " " R32 ", " LARGE, "<shl|shr|sar> " R32 ", <1..31>",
                         "mov " R16 ", " LARGE},
                        {MATH " " R64 ", <127|128|-128|-129|255>", "mov " R64 ", -<1..300>",
                         "imul " R64 ", " HIGH ", <-3|10|1000>", "mov " HIGH ", <0x100000000|0x123456789a|0x80000000>"},
                    },
                [PRISM_TOPIC_MEMORY] =
                    {
                        {"mov " R32 ", [" BASE "]", "mov [" BASE "], " R32, "mov " R32 ", [" BASE "+" SMALL "]",
                         MATH " " R32 ", [" BASE "]"},
                        {ALU " " R64 ", [rbp-" SMALL "]", "mov [" BASE "+" LARGE "], " R32,
                         "mov dword [" BASE "-" SMALL "], <1..99>", "lea " R64 ", [" HIGH_BASE "+" SMALL "]"},
                        {"mov " R64 ", [<rbp|r13>]", "lea " R64 ", [rip+" LARGE "]",
                         MATH " qword [" HIGH_BASE "-" LARGE "], <1..99>",
                         "movzx " R32 ", <byte|word> [" BASE "<+127|+128|-128|-129>]"},
                    },
                [PRISM_TOPIC_SIB] =
                    {
                        {"mov " R32 ", [" BASE "+" BASE "*" SCALE "]", "lea " R32 ", [" BASE "+" BASE "*" SCALE "]",
                         "mov [" BASE "+" BASE "*" SCALE "], " R32, MATH " " R32 ", [" BASE "+" BASE "]"},
                        {"mov " R32 ", [rsp+" SMALL "]", "mov " R64 ", [" BASE "+" BASE "*" SCALE "-" SMALL "]",
                         "lea " R64 ", [" BASE "+" HIGH_BASE "*" SCALE "]", "mov [<rsp|r12>], " R64},
                        {"mov " R32 ", [" BASE "*<4|8>+" SMALL "]", "mov " HIGH ", [<r13|rbp>+r12*" SCALE "]",
                         "mov " R32 ", [" LARGE "]",
                         MATH " word [<rsp|r12>+" HIGH_BASE "*" SCALE "-" SMALL "], " LARGE},
                    },
                [PRISM_TOPIC_PREFIXES] =
                    {
                        {ALU " " R16 ", " R16, ALU " " R64 ", " R64, ALU " " HIGH "d, " R32, "<inc|dec|neg> " R64},
                        {"mov " R8_REX ", <al|cl|dl|bl>", "lock <add|sub|or> [" BASE "], " R32,
                         "rep <movsb|stosb|stosd|movsq>", ALU " " HIGH "w, " R16},
                        {"mov " R64 ", [<fs|gs>:" BASE "+" SMALL "]", "mov " R16 ", [<eax|ecx|ebx|esi>]",
                         "lock xadd [" HIGH_BASE "], " R16, "<popcnt|tzcnt> " HIGH ", " R64},
                    },
                [PRISM_TOPIC_BRANCHES] =
                    {
                        {"jmp $+<4..100>", JCC " $+<4..100>", "call $+<10..100>", "<je|jne> $+<4..40>"},
                        {"jmp $-<2..100>", JCC " $-<2..100>", "loop $-<2..40>", "<jmp|call> " R64},
                        {"jmp $<+129|+130|-126|-127>", JCC " $+" LARGE, "call $-" LARGE,
                         "<jmp|call> qword [" BASE "+" SMALL "]"},
                    },
                [PRISM_TOPIC_16_BIT] =
                    {
                        {ALU " " R16 ", " R16, "mov " R16 ", " LARGE, "mov " R16 ", [" ADDRESS_16 "]",
                         "<inc|dec|push|pop> " R16},
                        {ALU " " R16 ", [" ADDRESS_16 "+" SMALL "]", "mov [" ADDRESS_16 "-" SMALL "], " R8,
                         "mov " R16 ", [bp]", "mov [" ADDRESS_16 "+" LARGE "], " R16},
                        {"mov " R16 ", [<es|cs>:" ADDRESS_16 "+" SMALL "]", MATH " " R16 ", [" LARGE "]",
                         ALU " " R32 ", [" ADDRESS_16 "]", "mov " R16 ", [<eax|ebx|esi>+<ecx|edx>*" SCALE "]"},
                    },
                [PRISM_TOPIC_VECTORS] =
                    {
                        {PACKED " xmm<0..7>, xmm<0..7>", PREFIXED " xmm<0..7>, xmm<0..7>",
                         "movups xmm<0..7>, [" BASE "]", PREFIXED " xmm<8..15>, xmm<0..7>"},
                        {AVX " xmm<0..7>, xmm<0..7>, xmm<0..7>", AVX " ymm<0..15>, ymm<0..15>, ymm<0..7>",
                         AVX " ymm<0..7>, ymm<0..7>, [" BASE "+" SMALL "]", AVX " xmm<0..7>, xmm<0..7>, xmm<8..15>"},
                        {AVX_512 " zmm<0..7>, zmm<0..7>, zmm<0..7>",
                         AVX_512 " zmm<0..7>{k<1..7>}<{z}|>, zmm<0..15>, zmm<16..31>",
                         AVX_512 " zmm<0..7>, zmm<0..7>, [" BASE "+<64|128|256|-64>]",
                         AVX_512 " zmm<16..31>, zmm<0..7>, [" BASE "+<4|8|64>]{1to16}"},
                    },
                [PRISM_TOPIC_APX] =
                    {
                        {ALU " " NEW ", " R64, ALU " " R32 ", " NEW "d", "<push|pop> " NEW, "<neg|not|inc|dec> " NEW},
                        {"imul " NEW ", " HIGH, "mov " R64 ", [" NEW "+" SMALL "]", "movzx " NEW "d, byte [" BASE "]",
                         "lea " NEW ", [" HIGH_BASE "+" NEW "*" SCALE "]"},
                        {"<add|sub|and|or|xor> " R64 ", " HIGH ", " NEW, "{nf} <add|sub|xor> " R32 ", " NEW "d",
                         "<push2|pop2> " R64 ", " NEW, "ccmp<e|ne|l|g> {dfv=<zf|cf|sf|of,sf>} " R64 ", " HIGH},
                    },
                [PRISM_TOPIC_Y86] =
                    {
                        {"<add|sub|and|xor>q " Y86 ", " Y86, "rrmovq " Y86 ", " Y86, "<push|pop>q " Y86,
                         "irmovq $<1..99>, " Y86},
                        {"irmovq $" LARGE ", " Y86, "mrmovq " SMALL "(" Y86 "), " Y86,
                         "rmmovq " Y86 ", " SMALL "(" Y86 ")", "<jmp|call|jle|jl|je|jne|jge|jg> " LARGE},
                        {"irmovq $-<1..300>, " Y86, "mrmovq -" SMALL "(" Y86_HIGH "), " Y86,
                         "cmov<le|l|e|ne|ge|g> " Y86 ", " Y86_HIGH, "rmmovq " Y86 ", -" LARGE "(%rsp)"},
                    },
};

unsigned practice_roll(PracticeDice *dice, unsigned sides)
{
    /* Knuth's 64-bit linear congruential generator. Its high bits are the good ones. */
    dice->state = dice->state * 6364136223846793005U + 1442695040888963407U;
    return (dice->state >> 33) % sides;
}

static void append_choice(GString *text, const char *choice, PracticeDice *dice)
{
    const char *dots = strstr(choice, "..");
    if (dots) {
        unsigned least = strtoul(choice, NULL, 10), most = strtoul(dots + 2, NULL, 10);
        g_string_append_printf(text, "%u", least + practice_roll(dice, most - least + 1));
        return;
    }
    g_auto(GStrv) items = g_strsplit(choice, "|", -1);
    g_string_append(text, items[practice_roll(dice, g_strv_length(items))]);
}

char *practice_draw(PracticeDice *dice, PrismTopic topic, unsigned level, unsigned turn)
{
    GString *text = g_string_new(NULL);
    for (const char *at = patterns[topic][level - 1][turn % PATTERNS_PER_LEVEL]; *at; at++) {
        if (*at != '<') {
            g_string_append_c(text, *at);
            continue;
        }
        const char *end = strchr(at, '>');
        g_autofree char *choice = g_strndup(at + 1, end - at - 1);
        append_choice(text, choice, dice);
        at = end;
    }
    return g_string_free(text, FALSE);
}
