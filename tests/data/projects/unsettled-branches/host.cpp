void called_for_nvcc(int), called_in_a_branch(int);
#ifdef __CUDACC__
int by_compiler() { return 32; }
void for_nvcc() { called_for_nvcc(2048); }
#else
int by_compiler() { return 2048; }
#endif
#ifdef USE_GPU
int by_build() { return 2048; }
void large() { called_in_a_branch(2048); }
#endif
