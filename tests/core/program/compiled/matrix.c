/* Loops that optimizers turn into vector code with aligned constants. */
#include <stdio.h>

enum {
    SIDE = 16
};

int left[SIDE][SIDE], right[SIDE][SIDE], product[SIDE][SIDE];
unsigned char shades[256];

int main(void)
{
    for (int row = 0; row < SIDE; row++) {
        for (int column = 0; column < SIDE; column++) {
            left[row][column] = row - 3 * column;
            right[row][column] = (row ^ column) + 1;
        }
    }
    for (int row = 0; row < SIDE; row++) {
        for (int k = 0; k < SIDE; k++) {
            for (int column = 0; column < SIDE; column++)
                product[row][column] += left[row][k] * right[k][column];
        }
    }
    long total = 0;
    for (int i = 0; i < 256; i++)
        shades[i] = (unsigned char)(product[i / SIDE][i % SIDE] / 7);
    for (int i = 0; i < 256; i++)
        total += shades[i];
    printf("%d %ld\n", product[3][5], total);
    return shades[77];
}
