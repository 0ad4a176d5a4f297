#include "rows.h"
__global__ void k() {}

void all_callers_guard(int rows) { k<<<dim3(1, rows), 32>>>(); } // expect: conditional; met grid-dimension; hidden grid-dimension
void one_caller_does_not(int rows) { k<<<dim3(1, rows), 32>>>(); } // expect: shown grid-dimension
void guarded_two_calls_up(int rows) { k<<<dim3(1, rows), 32>>>(); } // expect: met grid-dimension
void address_is_taken(int rows) { k<<<dim3(1, rows), 32>>>(); } // expect: shown grid-dimension
void called_under_an_if(int rows) { k<<<dim3(1, rows), 32>>>(); } // expect: shown grid-dimension
void doubled_by_its_caller(int rows) { k<<<dim3(1, rows), 32>>>(); } // expect: breaks grid-dimension pairs=32768; says pairs <= 32767
void has_no_caller(int rows) { k<<<dim3(1, rows), 32>>>(); } // expect: shown grid-dimension

static void nothing_else_can_call(int rows) { k<<<dim3(1, rows), 32>>>(); } // expect: valid
static void through_a_public_one(int rows) { k<<<dim3(1, rows), 32>>>(); } // expect: says count <= 65535
void fixed() { nothing_else_can_call(65535); }
void open(int count) { through_a_public_one(count); }
