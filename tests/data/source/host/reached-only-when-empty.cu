// Sizes start at 1, but a launch that needs an empty one is not valid for want of a way to it.
__global__ void k() {}
void one_of_two(int rows, int columns)
{
    if (rows != 0 && columns != 0) return;
    int count = rows != 0 ? rows : columns;
    if (count == 0) return;
    k<<<dim3(1, count), 32>>>(); // expect: conditional; warns grid-dimension
    k<<<count, 32>>>(); // expect: valid
}
void empty(int n)
{
    if (n == 0) k<<<n, 32>>>(); // expect: invalid zero-dimension
    if (n != 0) k<<<n, 32>>>(); // expect: valid
    k<<<n, 32>>>(); // expect: valid
}
void negative(int n)
{
    if (n < 0) k<<<1, 1 - n % 2048>>>(); // expect: not valid
}
