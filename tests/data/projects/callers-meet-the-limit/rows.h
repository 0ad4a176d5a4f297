void all_callers_guard(int rows);
void one_caller_does_not(int rows);
void guarded_two_calls_up(int rows);
void address_is_taken(int rows);
void called_under_an_if(int rows);
void doubled_by_its_caller(int rows);
