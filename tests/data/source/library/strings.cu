#include <iomanip>
#include <iostream>
#include <sstream>
#include <string>

__global__ void work() {}

void grows_between_two_reads() {
    std::ostringstream text;
    text << "a";
    if (text.str().size() > 1024)
        return;
    text << std::string(2000, 'b');
    work<<<1, text.str().size()>>>(); // expect: not valid
}

void copies_out(const std::string &text) {
    char digits[2] = {1, 1};
    text.copy(digits, 2);
    work<<<1, 32 * digits[0]>>>(); // expect: not valid
}

void prints() {
    int threads = 2048;
    std::cout << std::setfill('0') << std::setw(threads) << std::fixed << threads << std::endl;
    work<<<1, threads>>>(); // expect: invalid block-threads
}
