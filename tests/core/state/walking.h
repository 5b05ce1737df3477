/* Records a program, and reads what its history says. */
#pragma once

#include "config.h"
#include "state/index.h"
#include "state/rows.h"
#include "support/support.h"

/* The text may have a run comment, or be Y86 records. */
PrismHistory *record(const char *text);

/* The `count`th step, from 1, whose statement starts with that. */
unsigned step_of(const PrismHistory *history, const char *statement, unsigned count);

/* A line for each group and each row: "rbp−8 = 3: rdi, from line 6", with a * if the step wrote it. */
char *spell_groups(PrismMemoryView *view, const PrismHistory *history, unsigned step);
void assert_groups(PrismMemoryView *view, const PrismHistory *history, unsigned step, const char *wanted);

void add_flag_tests(void);
void add_frame_tests(void);
void add_memory_tests(void);
void add_story_tests(void);

#define Y86_CALLS                                                                                                      \
    "0x000: 30f40001000000000000 | irmovq $0x100, %rsp\n"                                                              \
    "0x00a: 30f70200000000000000 | irmovq $2, %rdi\n"                                                                  \
    "0x014: 801e00000000000000   | call down\n"                                                                        \
    "0x01d: 00                   | halt\n"                                                                             \
    "0x01e:                      | down:\n"                                                                            \
    "0x01e: a03f                 | pushq %rbx\n"                                                                       \
    "0x020: 30f30100000000000000 | irmovq $1, %rbx\n"                                                                  \
    "0x02a: 6137                 | subq %rbx, %rdi\n"                                                                  \
    "0x02c: 713e00000000000000   | jle done\n"                                                                         \
    "0x035: 801e00000000000000   | call down\n"                                                                        \
    "0x03e: b03f                 | done: popq %rbx\n"                                                                  \
    "0x040: 90                   | ret\n"                                                                              \
    "0x048: 0d00000000000000     | list: .quad 13\n"

#define FACTORIAL                                                                                                      \
    "; run: --arg 3\nfact:\npush rbp\nmov rbp, rsp\nsub rsp, 16\nmov [rbp-8], rdi\ncmp rdi, 1\njle .base\n"            \
    "dec rdi\ncall fact\nimul rax, [rbp-8]\njmp .done\n.base:\nmov eax, 1\n.done:\nleave\nret\n"
