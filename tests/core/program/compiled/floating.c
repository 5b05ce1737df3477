/* float, double and long double: SSE, x87, constants in read-only data, and the maths library. */
#include <math.h>
#include <stdio.h>

static volatile double seed = 2.0;

int main(void)
{
    double root = seed;
    for (int i = 0; i < 6; i++)
        root = (root + seed / root) / 2;
    float series = 0;
    long double term = 1;
    long double euler = 1;
    for (int i = 1; i < 22; i++) {
        series += (i % 2 ? 1.0F : -1.0F) / (float)i;
        term /= i;
        euler += term;
    }
    printf("%.15f %.6f %.18Lf %Lf\n", root, series, euler, 3 - euler / (seed - term));
    printf("%g %g %g\n", sqrt(seed * 8), fabs(-root), pow(seed, 10.5));
    return (int)(root * 100);
}
