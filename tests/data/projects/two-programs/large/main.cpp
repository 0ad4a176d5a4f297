void start(int);
int main() { start(2048); }
