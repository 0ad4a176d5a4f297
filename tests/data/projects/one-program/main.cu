__global__ void k() {}
extern int kept, changed, changed_by_a_local_name;
void configure(int n);
void start()
{
    k<<<1, changed>>>(); // expect: conditional
    k<<<1, kept>>>(); // expect: invalid block-threads
    k<<<1, changed_by_a_local_name>>>(); // expect: conditional
}
int main(int count, char **) { configure(count); }
