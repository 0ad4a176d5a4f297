libcudacfg(3)

# NAME

libcudacfg - compute and check CUDA launch configurations

# SYNOPSIS

```
#include <cudacfg.h>

cc ... $(pkg-config --cflags --libs cudacfg)
```

# DESCRIPTION

The library gives the answers of *cudacfg*(1). It never prints, exits or writes
a file. Any number of threads may call it, and may share a target or a verdict.

A function that can fail returns *CUDACFG_OK*, *CUDACFG_BAD_INPUT* or
*CUDACFG_FAILURE* (of the GPU or the driver, or no memory). On failure it fills
its last argument, a *cudacfg_error*, unless that is null. An invalid launch is
no failure.

A *cudacfg_launch* has the options of *cudacfg*(1) as members and _flags_. Zero
it and set _struct_size_ to its size. A member left zero is not given; in a shape
that is given, an unused axis is 1. _carveout_ counts only with *CUDACFG_CARVEOUT*,
and _size_axes_ is 2 for an image one row high.

# FUNCTIONS

*cudacfg_version*()
	The release, such as "0.2.0".

*cudacfg_parse_count*(), *cudacfg_parse_bytes*(), *cudacfg_parse_shape*()
	Read any spelling of *cudacfg*(1), arithmetic included.

*cudacfg_target_open*(), *cudacfg_target_close*()
	Open one target by name, or the default for a null name. A GPU here is
	always asked afresh.

*cudacfg_target_name*(), *cudacfg_target_limit*()
	The name, and a limit by its key in *cudacfg device --json*. An unknown
	limit or key gives *CUDACFG_UNKNOWN*.

*cudacfg_grid*()
	Set the launch's grid to cover its size, after picking a block if it has
	none. The result may still be invalid.

*cudacfg_validate*(), *cudacfg_verdict_free*()
	Judge a launch, which must have a block.

*cudacfg_verdict_valid*(), *cudacfg_verdict_runtime_error*()
	Whether it is valid, and the name of the error that CUDA 13 returns, or
	null.

*cudacfg_verdict_runtime_error_cuda12*()
	The same for CUDA 12.

*cudacfg_verdict_fix*()
	The nearest valid launch, with what to change in the code; or null. It lives
	as long as the verdict.

*cudacfg_verdict_finding*(), *cudacfg_verdict_unchecked*()
	The findings, and the names of the rules that lacked an input, by index
	from 0. Null follows the last. They live as long as the verdict.

*cudacfg_occupancy_of*()
	Fill a *cudacfg_occupancy*, whose _struct_size_ the caller has set.

# COMPATIBILITY

A program works with every later release. Structs that begin with _struct_size_,
*cudacfg_finding* and *cudacfg_fix* may grow at their end; the others never change.

# SEE ALSO

*cudacfg*(1)
