__global__ void raised() {}
__global__ void plain() {}
void run()
{
    raised<<<1, 32, 65536>>>(); // expect: valid
    raised<<<1, 32, 65537>>>(); // expect: invalid shared-memory-opt-in
    plain<<<1, 32, 65536>>>(); // expect: invalid shared-memory-opt-in
}
