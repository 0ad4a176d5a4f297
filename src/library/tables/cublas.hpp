// cuBLAS's common calls, which take a launch's sizes by value. Its types stay out of sight.
cublasStatus_t cublasSaxpy(cublasHandle_t, int n, const float *alpha, const float *x, int, float *y,
                           int);
cublasStatus_t cublasSgemv(cublasHandle_t, cublasOperation_t, int m, int n, const float *alpha,
                           const float *a, int, const float *x, int, const float *beta, float *y,
                           int);
cublasStatus_t cublasSgemm(cublasHandle_t, cublasOperation_t, cublasOperation_t, int m, int n,
                           int k, const float *alpha, const float *a, int, const float *b, int,
                           const float *beta, float *c, int);
cublasStatus_t cublasDgemm(cublasHandle_t, cublasOperation_t, cublasOperation_t, int m, int n,
                           int k, const double *alpha, const double *a, int, const double *b, int,
                           const double *beta, double *c, int);
cublasStatus_t cublasSgemmStridedBatched(cublasHandle_t, cublasOperation_t, cublasOperation_t,
                                         int m, int n, int k, const float *alpha, const float *a,
                                         int, long long, const float *b, int, long long,
                                         const float *beta, float *c, int, long long, int batches);
cublasStatus_t cublasGemmEx(cublasHandle_t, cublasOperation_t, cublasOperation_t, int m, int n,
                            int k, const void *alpha, const void *a, cudaDataType, int,
                            const void *b, cudaDataType, int, const void *beta, void *c,
                            cudaDataType, int, cublasComputeType_t, cublasGemmAlgo_t);
cublasStatus_t cublasGemmStridedBatchedEx(cublasHandle_t, cublasOperation_t, cublasOperation_t,
                                          int m, int n, int k, const void *alpha, const void *a,
                                          cudaDataType, int, long long, const void *b, cudaDataType,
                                          int, long long, const void *beta, void *c, cudaDataType,
                                          int, long long, int batches, cublasComputeType_t,
                                          cublasGemmAlgo_t);
cublasStatus_t cublasLtMatrixLayoutCreate(cublasLtMatrixLayout_t *layout, cudaDataType,
                                          uint64_t rows, uint64_t columns, int64_t);

cublasStatus_t cublasCreate(cublasHandle_t *handle);
cublasStatus_t cublasDestroy(cublasHandle_t);
cublasStatus_t cublasSetStream(cublasHandle_t, cudaStream_t);
cublasStatus_t cublasSetMathMode(cublasHandle_t, cublasMath_t);
cublasStatus_t cublasLtCreate(cublasLtHandle_t *handle);
