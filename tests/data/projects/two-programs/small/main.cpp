void start(int);
int main() { start(32); }
