__global__ void k() {}
int by_compiler(), by_build();
void picked_by_the_compiler() { k<<<1, by_compiler()>>>(); } // expect: conditional
void picked_by_the_build() { k<<<1, by_build()>>>(); } // expect: conditional
void called_for_nvcc(int n) { k<<<1, n>>>(); } // expect: conditional
void called_in_a_branch(int n) { k<<<1, n>>>(); } // expect: shown block-threads
void small() { called_in_a_branch(1); }
