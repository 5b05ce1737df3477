/* The limits of a run. The runner uses these too. */
#pragma once

#define PRISM_MAX_ARGUMENTS 64
#define PRISM_DEFAULT_TIMEOUT 5.0
#define PRISM_MAX_STEPS 1000000U
#define PRISM_QUICK_STEPS 256U /* what a plain run records: too few to delay its value */
#define PRISM_WARY_STEPS 5000U /* the same where findings tend to come late */
#define PRISM_MAX_OUTPUT (1U << 20)
#define PRISM_MAX_INPUT (64U << 20)
#define PRISM_MAX_ECHOES 65536 /* lines of input that a transcript shows */
#define PRISM_MAX_SCREEN_ORDERS (1U << 20)
#define PRISM_MAX_RUN_MEMORY (256U << 20)
#define PRISM_MAX_MAPS 256 /* stretches of memory with rights of their own */
