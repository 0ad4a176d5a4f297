void start(int, int);
void run(int most) { start(2048, most); }
