/* Private to this folder: the instructions that exercises are drawn from. */
#pragma once

#include "learn/practice/exercise.h"

/* A generator of our own, since GRand's output depends on the environment. */
typedef struct {
    uint64_t state;
} PracticeDice;

unsigned practice_roll(PracticeDice *dice, unsigned sides);

/* An instruction in NASM's spelling or Y86's, which may turn out not to encode. Successive turns take the patterns in
 * turn. */
char *practice_draw(PracticeDice *dice, PrismTopic topic, unsigned level, unsigned turn);
