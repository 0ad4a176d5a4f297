__global__ void k() {}
extern int kept, changed;
void configure(int n);
void start()
{
    k<<<1, changed>>>(); // expect: conditional
    k<<<1, kept>>>(); // expect: invalid block-threads
}
int main(int count, char **) { configure(count); }
