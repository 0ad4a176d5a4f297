__global__ void k() {}
struct Step : framework::Function<Step> {
    static void forward(int n) { k<<<1, n>>>(); } // expect: shown block-threads
};
void small() { Step::forward(1); }
void any(int n) { Step::apply(n); }
