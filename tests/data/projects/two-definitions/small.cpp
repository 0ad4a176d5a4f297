int threads_for(int n) { return n; }
