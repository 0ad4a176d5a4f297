cudacfg(1)

# NAME

cudacfg - compute and check CUDA launch configurations

# SYNOPSIS

*cudacfg* _COMMAND_ [_OPERAND_]... [_OPTION_]...

# DESCRIPTION

*cudacfg* computes the grid for some data, says whether a launch will run on any
GPU and how to fix it, and checks the index mapping with a real kernel. Only
*probe* needs a GPU.

# COMMANDS

_LAUNCH_ is a block, or a pasted line
*kernel<<<*_GRID_, _BLOCK_[, _SMEM_[, _STREAM_]]*>>>(...)*.

*grid* _SIZE_
	The grid that covers the data, and its verdict. With no *--block* it picks
	one and says why.

*validate* [_LAUNCH_]
	Every rule that the launch breaks, with the nearest launch that is valid.
	If none is, the products on which it would fit.

*map* [_LAUNCH_]
	Which thread gets which index, computed on the host. A launch that the
	driver refuses has no rows.

*probe* [_LAUNCH_]
	The same table from a real kernel, compared with *map*'s, with each thread's
	SM and the order in which blocks 0 to 1023 started. However few rows
	are listed, the GPU checks that every index is hit exactly once. It uses up
	to a quarter of the free GPU memory, and takes at most 2^40 threads. A table
	of over 2^18 rows comes from several launches.

*occupancy* [_LAUNCH_]
	Blocks and warps for each SM, each resource's limit, what to shed for one
	more block, and with a grid or size the waves. With no block, every multiple
	of 32 threads; that succeeds if one fits. Like the runtime's figure, blocks
	per SM ignores launch bounds and axis limits; the verdict does not.

*device* [_TARGET_]
	A target's limits. With *--json*, a profile to use as a target.

*kernels* _FILE_ [_PATTERN_]
	The kernels in a compiled file whose name or symbol contains _PATTERN_, or
	else matches it as a wildcard. With *-d*, only the images that those targets
	would run. See COMPILED FILES.

*batch* [_FILE_]
	*validate* for each row of a table, by default standard input. See TABLES.

# OPTIONS

An option means the same in every command that takes it; the others refuse it.
*cudacfg* _COMMAND_ *--help* lists them. Long options are not abbreviated. If an
option is repeated the last counts, except that *-b*, *-d* and *-D* add up.

## The launch

*-g*, *--grid* _SHAPE_
	In blocks. By default computed from *--size*, in whole clusters; else 1,
	or one cluster for a kernel that requires its own.

*-b*, *--block* _SHAPE_
	In threads. Several give a table.

*-n*, *--size* _SIZE_
	The data in elements, or in bytes when it ends in B.

*--type* _TYPE_
	The element, such as float, f16, int64, float4 or torch.bfloat16, or its
	size in bytes. int4 is CUDA's vector of 16 bytes; int8 is one byte.

*--order* *xyz*|*zyx*
	With zyx, *--size*, *--element* and the labels in the text of *map* and
	*probe* have the highest axis first, as in NumPy.

*--per-thread* _SHAPE_
	Neighbouring elements that one thread handles.

*--grid-stride*
	The kernel loops, so any grid covers the data. A computed grid is capped at
	what the GPU holds at once, or with no SM count at the axis limits.

*--index-type* *int32*|*uint32*|*int64*
	How the kernel computes its index. Wrapping it is an error, and *probe*
	shows the real wrap. If unset, wrapping int32 is a warning.

*--smem* _BYTES_, *--static-smem* _BYTES_
	Dynamic and static shared memory.

*--smem-opt-in*
	The kernel has raised cudaFuncAttributeMaxDynamicSharedMemorySize.

*--regs* _N_, *--barriers* _N_, *--launch-bounds* _N_
	Registers for each thread; named barriers, up to 16; and the declared
	maximum of threads, 0 for none.

*--cluster* _SHAPE_, *--non-portable-cluster*, *--cooperative*
	Launch attributes.

*--binary* _FILE_, *--kernel* _NAME_
	Take the resources from a compiled file; explicit options win. _NAME_ is a
	name or symbol, else a part of one, else a wildcard. Every match is judged,
	and with no _NAME_ every kernel.

*--strict*
	A warning makes the launch invalid.

*-D*, *--define* _NAME_=_VALUE_
	A name for a number or a shape. It may use names defined before it.

## The target

*-d*, *--device*, *--arch* _TARGET_[,_TARGET_]...
	See TARGETS. Each is judged.

*--no-cache*
	Ask the driver afresh.

*--list*
	For *device*: the GPUs here, then the catalog.

## The output

*--format* _FORMAT_, *--json*
	See OUTPUT.

*--get* _FIELD_[,_FIELD_]...
	A line of tab-separated JSON fields for each result or row, such as grid,
	grid.x or device.name. A shape reads 120x68, and unknown is empty.

*-q*, *--quiet*
	For *grid*, *--get grid*. *validate*, *probe* and *batch* print no answer.

*--index* _N_, *--element* _PLACE_
	Only the thread with that index, or the one that handles that element: a
	number, or coordinates such as 1000x500.

*--limit* _N_, *--all*
	How many rows *map* and *probe* list. By default text lists 1024, and the
	other formats all.

*--draw*
	The blocks over the data, with a cell for each thread or, in a large launch,
	each block or group of blocks. Over 65536 blocks are refused.

*-h*, *--help*, *--version*
	Show the help or the version.

# TARGETS

*0*, *1*, ...
	A GPU here, as CUDA numbers them.

*sm_86*, *sm86*, *sm_90a*, *compute_86*, *8.6*
	An architecture. It has no SM count.

*h100*, *"RTX 4090"*, *"NVIDIA A100-SXM4-80GB"*
	A product, in any case and spacing.

_FILE_
	A profile saved by *device --json*, in UTF-8 or UTF-16.

*portable*
	The strictest limits of all GPUs from compute capability 7.5 on, with the
	occupancy of 7.5. With *--binary*, each architecture in the file.

The default is *CUDACFG_DEVICE*, else GPU 0, else with no driver or no GPU
*portable*. A driver that is too old or fails is exit 3. A question that the
target cannot answer, such as a cooperative launch with no SM count, is exit 2.

# NUMBERS AND SHAPES

```
count       3000  1_000_000  1'000'000  1e6  1.5e3  256u  4k  4Ki  1M
bytes       a count, or  0xc000  101,376  48KB  48 KiB
arithmetic  + - * / % << >> ( ) as in C; ^ or ** for a power;
            ceil floor ceilf floorf min max sizeof; casts; NAME, NAME.x
shape       256  16x16  32 x 32  32,4,1  (16, 16)  [256,1,1]  dim3(16, 16)
```

k, M, G and T are powers of 1024, so a million is 1e6. 010 is ten. Whole numbers
divide as in C, so round up with ceil(n/256.0). 1e6 is whole, except within
ceil() and floor().

Axes are x, y, z, and missing ones are 1. In a shape an x after a number
separates, so 0x4 is 0 by 4. Within brackets a comma separates axes. Outside them
1,024 is a number and 16,16 a shape; what reads both ways, like 65,535 or 1.000,
is refused. So is a result that is fractional, negative or above 2^63-1, and
nesting over 32 deep. Nothing wraps.

# INDICES

_global_ is blockIdx \* blockDim + threadIdx on each axis, and _index_ flattens it
over the launch, x fastest. _rank_ is the block's number times its threads, plus
the thread's number; rows are in that order. _warp_ counts within the block.

Size and launch are matched axis by axis. _element_ flattens _global_ over the
size; it is the thread's first if it has several, and null if it idles. Where the
size is 1-D, or a given grid and its block both are, the kernel is taken to
flatten: totals are compared, and _element_ follows _rank_.

# RULES

## Errors: the driver refuses

*no-kernel-image*
	The file has no code for this kernel that the target can run.

*zero-dimension*
	An axis of the grid, block or cluster is 0.

*block-threads*
	The block has too many threads.

*block-dimension*
	An axis of the block is too long.

*grid-dimension*
	An axis of the grid is too long. From 2^32 on, dim3 truncates it instead,
	and the launch may run with too few blocks.

*launch-bounds*
	The block has more threads than the kernel declares.

*required-block*
	The kernel requires another shape. Block 1 stands for that shape.

*cluster-unsupported*
	The target has no clusters.

*required-cluster*
	The kernel requires a cluster, or another one.

*cluster-divisibility*
	The cluster does not divide the grid.

*cluster-size*
	The cluster has over 8 blocks, or more than the non-portable attribute or
	the kernel allows.

*shared-memory*
	The block needs more than any opt-in gives.

*shared-memory-opt-in*
	It fits only with the opt-in.

*registers*
	The block has more threads than its registers allow; the limit is the
	largest block. Or a thread has more registers than any may.

*cooperative-size*
	The blocks cannot all be resident at once.

## Errors: it runs, with a wrong result

*coverage*
	Some of the data gets no thread. The value is the elements reached, and the
	limit the size.

## Warnings

*index-overflow*
	The largest global index or element does not fit the index type. An error
	under *--index-type*.

*stride-overflow*
	The last element plus the grid's stride does not. Likewise an error.

*partial-warp*
	The block is no multiple of 32 threads.

*swapped-arguments*
	The block is too large, and exchanged with the given grid it would run.

*device-memory*
	The data exceeds the GPU's memory. This needs *--size*, *--type*, and a GPU
	here or a profile.

*unknown-resources*
	The compiled file does not tell the kernel's registers or shared memory.

## Notes

*tail-guard*
	Some threads lie beyond the data, so the kernel needs if (i < n).

*ceil-overflow*
	n + b - 1 would wrap an int.

*float-ceil*
	ceilf((float)n / b) would give too few blocks.

# COMPILED FILES

Cubins, fatbins, PTX, objects, archives, programs and shared libraries are read,
from CUDA 12 and 13 and from Triton. No code from the file is run or loaded. An
entry may unpack to at most 1 GiB.

From each fatbin the target takes the image that its driver would: machine code
of its major version and no higher minor, with an *a* image only for exactly
that version; else PTX. A kernel with several copies has *no-kernel-image* only
if none runs. PTX is listed only where no machine code of that version lies
beside it.

PTX tells only what a kernel declares. Before device linking, the resources of a
kernel that calls other functions are unknown, and so is shared memory that the
linker has yet to place. Static shared memory excludes the reserved 1 KiB.

# TABLES

A column has the name of a launch option, or *device*, *binary* or *kernel*, in
any case, with \_ or -. Triton's *num_warps*, *n_regs* and *shared* work too;
*shared* implies the opt-in. A flag is 1, 0, true, false, yes or no. The command
line gives the default for a cell that is missing, empty or -. Other columns pass
through, and are named on standard error.

Cells are separated by tabs, commas or semicolons, and may be quoted. UTF-16, a
byte-order mark, any line ending, blank and # lines, and up to 31 lines of title
are accepted. A line over 1 MiB ends the run.

Each row is answered before the next is read: its own cells, then *valid* (true,
false or error), *rules* (errors and warnings), *unchecked* and *blocks_per_sm*.
For several targets or kernels these are the worst of all. A bad row is named on
standard error, and the rest go on.

# OUTPUT

*text*
	For people; its layout may change. *batch* prints TSV.

*json*
	One object with "schema": 1. Several results give *valid* and *results*;
	*batch* gives an object on each line. Shapes are arrays of three, unknown is
	null, and integers above 2^53 are strings.

*csv*, *tsv*
	The JSON keys as columns, such as grid_x and device_name. Control characters
	are spelled \\n or \\x1b. In CSV, a cell that a spreadsheet would take for a
	formula gets an apostrophe before it.

*sh*
	One result as assignments for eval, such as CUDACFG_GRID_X=12. On any failure
	it prints false.

*cuda*
	For *grid* and *validate*: a kernel with its index and guard, and its launch.

*svg*
	For *map* and *probe* the picture of *--draw*, and for *occupancy* its curves,
	by default at block 256.

Under *-q*, *--get*, *sh* and *cuda*, errors and warnings go to standard error, and
an invalid launch prints no answer.

## JSON keys

Every launch
	*valid*; *device* {name, source (live, cache, catalog or file),
	compute_capability, assumed_from}; with *--binary*, *kernel* {name, symbol,
	arch, regs, static_smem}; *grid*, *block*, *block_reason*, *blocks*, *threads*,
	*size*, *flattened*, *idle_threads*; *findings* [{rule, severity, message, value,
	limit}]; *unchecked*, the rules that lacked an input; *runtime_error*, what
	CUDA 13 returns; *fix* {args, grid, block, steps}; *fits_on*.

	A fix has at least as many threads, or covers the size, with the same kernel
	resources. *args* are its options for *validate*, without the target, and
	*steps* what to change in the code.

*map*, *probe*
	*rows* [{block, thread, global, index, rank, element, warp, lane}]. *probe*
	adds sm to each, and *verified*, *missed*, *repeated*, *out_of_range*,
	*first_wrong* {block, thread, rank, index, expected} and *start_order*.

*occupancy*
	*blocks_per_sm*, *warps_per_sm*, *occupancy* (0 to 1), *limited_by* (of warps,
	blocks, registers, shared-memory, barriers), *allowed_by* (blocks, for each
	of those), *next_step* {blocks_per_sm, regs, smem, barriers}, *waves*,
	*last_wave* (0 to 1).

*device*
	*name*, *source*, *compute_capability*, *family*, *sm_count*, the limits,
	*assumed_from* and *sources*. *--list* adds *target*.

*kernels*
	*kernels* [{name, symbol, arch, regs, static_smem, barriers, local_memory,
	launch_bounds, required_block, cluster, max_block_threads}].

*batch*
	A launch's keys or *results*, with *rules*, *blocks_per_sm*, *line* and *cells*.
	A bad row has "valid": "error", and *error*.

# EXIT STATUS

*0*
	Done; every launch is valid.

*1*
	A launch is invalid, or the probe found a wrong index.

*2*
	Bad usage or input. No answer is printed, except for the other rows of a
	batch.

*3*
	The GPU, the driver or the output failed.

# ENVIRONMENT

*CUDACFG_DEVICE*
	The default target.

*XDG_CACHE_HOME*, *HOME*
	The place of the cache.

*CUDA_VISIBLE_DEVICES*, *CUDA_DEVICE_ORDER*
	Choose and number the GPUs, as for any CUDA program.

*NO_COLOR*, *TERM*
	A terminal gets colour unless the first is set or the second is dumb.

*COLUMNS*
	The width of *--draw*; by default the terminal's, else 80.

# FILES

_$XDG_CACHE_HOME/cudacfg/_, by default _~/.cache/cudacfg/_
	The limits of the GPUs here. An entry serves one host, boot, driver, set of
	usable GPUs, and set of CUDA\_ and LD\_ variables. With MIG instances or MPS,
	or without _/proc/driver/nvidia_, the driver is always asked. A GPU that has
	failed, or entered MIG mode with no instance, goes unnoticed until
	*--no-cache*. The folder may be shared, read-only or deleted.

# EXAMPLES

```
cudacfg grid 3840x2160 --format cuda
cudacfg validate 'add<<<n/256, 256>>>(a, b, n)' -D n=1000 --size n
cudacfg validate 512 --binary ./app --kernel softmax -d t4,a100,rtx5090
cudacfg occupancy --regs 72 --smem 16KiB -d h100
cudacfg probe -g 2^23+1 -b 256 --index-type int32 --limit 0
cudacfg device --json > gpu.json
blocks=$(cudacfg grid "$n" -b 256 -q) || exit
```

# SEE ALSO

*libcudacfg*(3), *nvcc*(1), *cuobjdump*(1)
