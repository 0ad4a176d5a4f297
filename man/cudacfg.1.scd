cudacfg(1)

# NAME

cudacfg - compute and check CUDA launch configurations

# SYNOPSIS

*cudacfg* _COMMAND_ [_OPERAND_]... [_OPTION_]...

# DESCRIPTION

*cudacfg* computes the grid for some data, says whether a launch will run on any
GPU and how to fix it, and checks the index mapping with a real kernel. It also
finds the launches in source files, and watches those of a running program. Only
*probe* and *run* need a GPU.

# COMMANDS

_LAUNCH_ is a block, *<<<*_GRID_, _BLOCK_[, _SMEM_[, _STREAM_]]*>>>*, or a launch
in C++ or Python. See LAUNCHES AS CODE.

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

*check* [_PATH_]...
	Find the launches in source files and folders, and say for which inputs each
	is valid. It needs no toolkit and no build. See SOURCE FILES.

*run* [_OPTION_]... *--* _PROGRAM_ [_ARGUMENT_]...
	Run a program, and explain each launch that CUDA refuses. See RUNNING
	PROGRAMS.

*explain* [_RULE_]
	A rule's page: what it means, an example, and the fix. With no _RULE_, each
	rule's severity and summary.

# OPTIONS

An option means the same in every command that takes it; the others refuse it.
*cudacfg* _COMMAND_ *--help* lists them. Long options are not abbreviated. If an
option is repeated the last counts, except that *-b*, *-d*, *-D*, *-I*,
*--ignore* and *--exclude* add up.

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

*--per-block* _SHAPE_
	Elements that one block handles, however its threads share them: a tile such
	as 128x128, or a row such as 4096x1. A 1-D grid is compared with the count of
	tiles. Not with *--per-thread*.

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

*--smem-limit* _BYTES_
	It has set that attribute to this, rather than to the most.

*--carveout* _PERCENT_
	The preferred shared-memory carveout.

*--local-memory* _BYTES_
	The stack of each thread.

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
	A name for a number, a shape, or a range _LOW_*..*[_HIGH_]; or a helper, as in
	'up(a, b)=(a + b - 1) / b'. Names may use each other in any order, unless one
	is given twice.

*--ignore* _RULE_[,_RULE_]...
	Drop these findings. What the driver refuses cannot be ignored, but *check*
	drops a condition of any rule.

*-I*, *--include-dir* _DIR_
	For *check*: look for included files here too.

*-U*, *--undefine* _NAME_
	For *check*: this macro is not defined. It stands over *-D*.

*--empty*
	For *check*: sizes may be 0, as those of an empty tensor are.

## A project

These are for *check*.

*-p*, *--compile-commands* _PATH_
	compile\_commands.json, or its folder. See COMPILE DATABASES.

*--exclude* _GLOB_
	Leave out the files and folders that this line would match in a .gitignore in
	the current folder, also those that are named or in the database. Their
	headers can still be included. A later *!*_GLOB_ takes files back. For a file
	outside the current folder, the pattern starts from the _PATH_ that holds it,
	or else from the folder that holds both.

*-j*, *--jobs* _N_
	Threads; by default one for each core. The output does not depend on it.
	With *--binary*, one thread judges.

*--write-baseline* _FILE_
	Save all findings, conditions, unknown and skipped launches in _FILE_, and
	exit 0. It is replaced whole or not at all: not if a source could not be
	read, nor if it holds something that is no baseline. *--baseline* is then
	ignored.

*--baseline* _FILE_
	Neither show nor fail on the entries in _FILE_. See *BASELINE*.

*--no-config*
	Do not read _.cudacfg_. See THE FILE .cudacfg.

## The target

*-d*, *--device*, *--arch* _TARGET_[,_TARGET_]...
	See TARGETS. Each is judged.

*--sms* _N_
	The SM count, for a MIG slice or a product that the catalog lacks.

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
	For *grid*, *--get grid*. The others print no answer.

*-o*, *--output* _FILE_
	For *run*: write the report here.

*--index* _N_, *--element* _PLACE_
	Only the thread with that index, or the one that handles that element: a
	number, or coordinates such as 1000x500.

*--limit* _N_, *--all*
	How many rows *map* and *probe* list. By default text lists 1024, and the
	other formats all. For *check* and *run*, *--all* leaves nothing out.

*--draw*
	The blocks over the data, with a cell for each thread or, in a large launch,
	each block or group of blocks. Over 65536 blocks are refused.

*-h*, *--help*, *--version*
	Show the help or the version.

# TARGETS

*0*, *1*, ...
	A GPU here, as CUDA numbers them.

*sm_86*, *sm86*, *sm_90a*, *compute_86*, *8.6*
	An architecture. It has no SM count. The lists of CMake and PyTorch work too,
	such as "75;80-real" and "7.5 9.0+PTX".

*h100*, *"RTX 4090"*, *"NVIDIA A100-SXM4-80GB"*
	A product, in any case and spacing, with or without its prefix.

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

# LAUNCHES AS CODE

A launch that names its kernel is code, and means what its language says. A bare
<<<...>>>, option values and *-D* values keep the spellings above. Code that cannot
be read is exit 2, with the place marked, and all missing names are listed.

## C++

Comments, #defines and statements may stand before the one launch, which may also
be a call of cudaLaunchKernel or its kin. Types, casts and
operators are those of 64-bit Linux: ^ is xor, a signed overflow wraps, and a
fraction is cut off. What is no C++ at all, such as 16x16 or 4k, keeps its meaning.

A *-D* name has no type, and is computed exactly. It may be p.len, p->len,
Cfg::rows, ne[0], x.size(0) or sizeof(T). Members of cudaDeviceProp, and
warpSize, come from the target. An undefined CEIL\_DIV, cdiv, iDivUp or the like is
taken as a rounded-up division, and so are MIN and MAX as they read; the report
says so. The kernel's name selects from *--binary*, unless *--kernel* is given.

Where shared memory is written in terms of the block, a fix recomputes it.

## Python

```
k[grid, block, stream, smem](...)       Numba; also k.forall(n)(...)
k[grid, block](..., shared_mem=n)       cupyx.jit
k((g,), (b,), args, shared_mem=n)       CuPy; also grid= and block=, as in PyCUDA
k[grid](..., num_warps=8)               Triton; 4 warps by default
```

Statements and functions may stand before the launch. Several subscripts are
Numba's, unless the call has a keyword or the text uses triton. / is true division,
and whole numbers do not overflow. A Triton program takes a tile, so *--size* says
nothing of its coverage.

# RANGES

With *-D n=1..1e9*, or *-D n=1..* to the end of 63 bits, *validate* and *grid* judge
every value. If one is invalid, the exit is 1 and the report is of the lowest;
with several ranges, of a point where no one name can be lowered. Otherwise it is
of the top. *--strict* counts warnings as breaks, and *--get* answers on exit 1 too.
The search rules out whole intervals; after 200000 it gives up, and says *unproven*.

# SOURCE FILES

*check* preprocesses as nvcc 13.0 on Linux would, and reads each file
with the includes that exist. Folders are walked for CUDA, C and C++ sources and
headers, and for PYTHON FILES, except hidden ones. An include that *-I* does not settle is looked
for among those files, by its trailing path; one in <> only if *-p* gives the file no flags. It finds <<<>>>, in macros too, and
the calls cudaLaunchKernel, cudaLaunchKernelEx, cudaLaunchKernelExC,
cudaLaunchCooperativeKernel, cuLaunchKernel, cuLaunchKernelEx and
cuLaunchCooperativeKernel. No code is run. In a C or C++ file with no launch, and no flags from
*-p*, a constant that \_\_CUDACC\_\_ picks is not known.

*valid*
	For every input. So is a launch that no path reaches, as under if (false).

*conditional*
	Valid while its conditions hold. The text says "needs" where they may not be enough,
	as part of the same rule is _unchecked_.

*invalid*
	Whatever the inputs, or for a value that *-D* allows, and some path surely
	leads there. The exit is 1. Where a test of an input picks the call, the
	kernel or the attribute that breaks it, the launch is *conditional*.

*unknown*
	The verdict turns on something that was not followed, or a budget ran out.
	The reason says which, and where.

*--strict* fails on warnings, on the conditions shown, on *unknown*, and on skipped
launches. The comment *// cudacfg: ignore* _RULE_ on or above a launch works like
*--ignore*. On or above an expression in a kernel, it waives that for every launch.

## The text

One cause is one entry, at its first launch and with a count of the others, which
*--all* lists. A bound is counted with the strictest on the same thing in its file.
Where callers, instances or branches give one limit of a launch several forms, the
soonest to break stands for them, with "and 2 more cases". Where several files have
over three reasons for *unknown*, the commonest does, but not with *--strict*.
Errors come first, with their line and the call that leads there; then warnings,
limits on the data from the soonest to break, smallest sizes, settings such as a
block, and what is unknown. An entry begins with *needs* if it has more cases, or one
of its launches is unknown.

A condition is solved for its size where it can be, and a long part of it goes by
the variable that holds it. These are shown only with *--all*:

- one that needs the inputs' product to reach 2^30, or over 512 SMs. But an
  *index-overflow* is shown if the host holds one of its sizes in 64 bits, or the
  kernel widens the result too late. An int variable that only meets a wider operand
  is not widened.
- an *out-of-bounds* that turns on what the kernel loads from memory, or on one
  unchecked input that picks an element for all threads, as in table[mode]
- a *coverage* that needs a block of partial warps
- one that another implies, or that is restated in the callers' terms
- one that every caller in sight meets
- a caller's upper bound, where the callee by itself was found to need none
- one about constants that are out of sight, such as sizeof(T)
- one that needs a setting to stay 0, or to pass 2^20 in an overflow or in grid.x.
  A setting is a global that starts as 0, or the result of an unseen call with no
  arguments.

## Across files

Functions, methods, constructors, kernels, constants, globals and opt-ins are
followed into the other files of the run. One that has two different definitions,
or more than four under its name and count of parameters, is out of sight. So is
one that a skipped #if may define too. If the run has several mains, a definition
in the file's own folder stands over the others, and one beside a main is out of
sight. A global keeps its first value only if
the run is one whole program that never writes it.

A caller that breaks a launch makes it *invalid*. It gives a condition if the call
stands behind a test of an input, or the callee holds its value against an open
limit. A condition is restated in its callers' terms,
with the place of the call, if that gives one short form; or up to three, for a
parameter that goes straight into the launch.

A condition that all callers meet is _met by its callers_, and is dropped if only
its own file can call the function. That needs every use of the function's name to
be a call that was followed, or an argument of a function that only calls it: not
an address that is kept, nor a call under an unsettled #if, in a lambda with
parameters or with no declaration in sight. Callers in files that the run leaves
out are not known.

## Inputs

An _input_ is a value that the source leaves open: a parameter, a field,
x.size(0), a name whose definition is not in sight, or a number that is read from
a file, a stream or the GPU. So is a measure of such data that a getter or a loop
takes, as the product of a shape is. It runs from 1 to its type's end, within what
guards, asserts and clamps allow. One that is only tested, as a flag is, may be 0,
and below 0 if it is tested for that. So may a size, if only that leads to the
launch. A guard's own signed and 64-bit arithmetic is taken not to overflow, and
CUDA's calls to succeed. *-D* sets a macro, or gives an input a value or a range.

A condition is always enough. Its threshold is a real one, unless the way to the
launch has a test that could not be followed or decided.

## What is followed

Functions, methods, constructors, destructors, operators, lambdas, references,
pointers, overloads, and loops that soon end. A function is judged for all its
inputs, and again for its calls in sight. A template is judged for its instances
in sight, and with open arguments only if it has none.

Built-in tables say what the calls and macros of CUDA, C, the standard library,
PyTorch, CUB and cuBLAS's products do; the toolkit's own headers are not read. Any other function
that is out of sight may write all that it can reach, as far as its declaration
allows. A number that it may have changed, or computes from numbers, is not known.
Pointer parameters are taken to lead to the same object only if they have one
type. What a lambda captures is not destroyed.

From the kernel that the compiler would choose, it reads launch bounds, cluster
dimensions, grid.sync() and static shared memory, in device functions and at file
scope too, under the target's \_\_CUDA\_ARCH\_\_. An opt-in counts for its own
instance, on the way to the launch or, unless that way starts at main, in another
function of the run. It is in doubt after cudaSetDevice, and above the GPU's limit.
A launch that runs only if its opt-in succeeds, with another in the *else*, fits.

Under *portable*, code that asks for a newer GPU is judged for the first that it
accepts, and a kernel that changes with the architecture for each. A cooperative
grid is held to the SM count, as an input.

## In the kernel

A kernel is run with its launch's arguments, as they are narrowed, for any block and
thread that the launch has. Device functions, functors, lambdas, pointers that are
moved on, counted loops and cooperative groups are followed. An integer that it
loads from global memory is an input, named as it is written. Floats, shared memory
and shuffles are data: a test of them may go either way. Only launches count that
the driver accepts and the host computes rightly, with the sizes that it allocates. A test
of a tensor's numel() or nbytes() also bounds the product of its sizes. A test against
INT\_MAX that itself wraps bounds nothing. What turns on an element\_size() is _unchecked_.
*-D* does not name a kernel's own variables.

*index-overflow*
	A sum, product or conversion of at most 32 bits wraps on its way to a global
	address, to the guard of one, or in the step of a loop around one. A hash, a
	value under a mask or %, and a wrap that converts back are no fault. An optimiser
	may make the kernel last longer than the threshold; it need not.

*out-of-bounds*
	An index, a memcpy or a memset leaves an array, the dynamic shared memory, or what
	cudaMalloc, cudaMallocPitch or a thrust::device_vector gave in sight. A pitch is the
	width rounded up to 512 bytes, unless *-D* gives it. Failing those, it passes the size from which the grid
	was rounded up, and neither a guard nor the host's padding of rows holds it to another
	size. The size of a tensor's storage is not known.

*coverage*
	A guard keeps an index below a size, and some element below that gets no thread.
	It is a warning if that starts below 2^16 elements with a grid that follows the
	size. A launch that seems to share its data with others, by an offset or a
	remainder, is _unchecked_.

*assumed-block*, *missed-case*, *swapped-arguments*
	Warnings; see *cudacfg-rules*(7).

What breaks for some inputs is a condition, with the lowest sizes that break it, a
thread that goes wrong there, and a fix. What breaks for the constants in sight, or
within *-D*, is an error. It is only a warning if the size was inferred, or a test
of data stands in the way. Without such a thread nothing is reported, and the rule
is _unchecked_. That never changes the status.

Without *--all* a kernel has one entry, for its most urgent fault. Instances that
differ only in floating-point types of the same sizes are followed as one. A
kernel is read as the host's pass of the compiler sees it, so what only
\_\_CUDA\_ARCH\_\_ lets in is _unchecked_. Races and barriers are not judged.

## What is left out

The last lines of the text say each of these once.

_skipped_
	Launches under an #if on a macro of which nothing is known. *-D*, *-U* or
	*-p* settles it. The branch that a compiler with no flags takes is judged. A skipped
	branch's own macros and headers count, and so does an #if that cannot be
	evaluated, or whose \_\_has\_include(<...>) finds nothing under *-I*.

_missing\_headers_
	Quoted includes that were not found. After one, a constant that an #if on an
	unknown macro picks is not known.

_unchecked_
	Rules that could not be asked: *registers* with no *--binary*, and the kernel's
	own where it, or one of its indices, is out of sight or could not be followed. Also
	a warning that the search could not decide.

A file that cannot be read is named, the rest go on, and the exit is 2. So it is
with a comment or #if that is not closed, a file over 64 MiB, brackets over 256
deep, endless includes, and macros that add over 4 million tokens. Pasted code has
these limits too, and is at most 1 MiB.

# PYTHON FILES

*check* reads a .py file that imports Triton, Numba or CuPy, or imports from a file
that does. It passes over the others, and over virtual environments that it meets in a
folder. Nothing is imported or run. A syntax error, or a NUL byte, makes such a file
one that cannot be read. All of SOURCE FILES applies, and *# cudacfg: ignore* _RULE_
waives.

Inputs are parameters, and what x.shape, x.numel(), x.size, x.stride() and len(x)
give. So is what item() gives, unless the function has allocated that tensor: a
kernel's result is not followed. They go by the names that the source gives them.
torch.empty and its kind are allocations in sight; so is a Triton argument of which
the code asks only numel(). An allocation or view whose size was not followed leaves
*out-of-bounds* _unchecked_. Two inputs of one name are told apart by a ' or a #. Any
caller may call a function whose name has no leading underscore.

A grid, a Triton loop or a program's part of n // TILE, with no guard and nothing for
the rest in the kernel, is a matter of *coverage*. An empty grid is no fault where the
library takes it: Triton and forall skip the launch, and CuPy makes each axis of the
grid and the block at least 1.

*Triton*
	The grid may be a tuple or a function. Each config of autotune is judged, and the
	worst sets the threshold; one with too many warps is no fault while another fits. What
	turns on configs out of sight is _unchecked_, or names them as inputs. Registers and
	shared memory are the compiler's choice, and are _unchecked_.

	A launch that fails raises. So a later one in its function does not repeat its limit
	on a tile, or on axis 1 or 2.

	An integer argument is an int32 while it fits, as program\_id and arange always are. A
	loop's variable has the type of its range. A tile that no mask holds is
	*out-of-bounds* past the size from which its grid, its loop or its own length was
	rounded up. That is _unchecked_ for a tensor that a call out of sight has made, as it
	may be padded. What multiplies a tensor's stride is held to that axis, where the rank
	is known and only the tensor's own sizes bound it. Block pointers, and a flat grid
	that is split by %, leave that rule and *coverage* _unchecked_. The product of the grid's
	axes must fit an int, or Triton runs nothing: that is *host-overflow*. Of the bounds
	on offsets that the kernel loads, a launch has the first; the rest are _unchecked_.

	Other makers' Triton takes lengths that are no power of two. So that part of
	*triton-tile*, and *triton-warps*, are _unchecked_ within a package whose name is
	ascend, cambricon, kunlunxin, npu or mlu, or ends in \_ and one of these. There a
	condition needs *--all* if NVIDIA's Triton would not get so far: the launch has a
	fixed length of that kind, or a keyword of that maker's.

*Numba*
	k[grid, block] and forall. Each index is held to its axis. A grid or block that is an
	input is a number, unless the kernel uses a second axis. Where nothing in sight ties
	the grid of an unguarded kernel to its array, *out-of-bounds* is _unchecked_.

*CuPy*
	RawKernel and RawModule. Source that is in sight is read as C++, with the *-D* among
	its options, and findings have their line in the .py file.

These conditions need *--all*: that one argument's shape fits another's; that a tile
or num\_warps which the caller names is one that Triton takes; and one that breaks
only if a constant out of sight, such as a count of cores, is above 512 in the grid. A
grid that is a float, or for Triton no tuple, is *unknown*; so is a launch that gives
an argument twice, or a keyword that is neither a parameter nor an option of Triton.

# COMPILE DATABASES

With *-p* and no _PATH_, *check* reads the database's C, C++ and CUDA files. With
paths it reads the files under them, with the database's flags where it has them.
A file that is built in several ways is judged for each.

From each command, its response files and its *-Xcompiler* options come the include
folders, forced includes, macros, language and C++ standard. \_\_CUDACC\_\_ is not
defined in a file that is compiled only for the host, nor is a macro that no flag
or header defines. Launches in *-isystem* headers are left out, unless a _PATH_ holds
them.

Without *-d*, a file's targets are the architectures that nvcc or clang makes code
for. *-arch=all* and *all-major* start at sm_75. With *native*, or with none, the
default target is taken. Code that asks for one of several architectures is judged as
under *portable*.

A damaged database, a missing response file and an unknown architecture end the run
with status 2, and name the line or the entry.

# THE FILE .cudacfg

*check* reads .cudacfg in the current folder, or else the nearest above. A line has
an option or a path to check, quoted as in a shell. *#* starts a comment. Variables
and *~* are refused.

```
src
-p build
-d a100,h100
-D batch=1..4096    # one request
--exclude third_party/
```

Its paths and patterns start from its own folder. It cannot hold
*--write-baseline*, *--no-config*, *--help* or *--version*.

The command line comes after it. *-I*, *--exclude* and *--ignore* add up. *-D*
replaces the file's *-D* or *-U* of that name. Any of *--format*, *--json*, *--get*
and *-q* replaces all four. *-d* also drops the file's *--sms*, and
*--write-baseline* its *--baseline*. Paths replace its paths, and any other option
replaces itself.

# BASELINE

The first line is "# cudacfg baseline, version 1". Each of the others is an
entry, with tabs between its fields:

- the file, from the baseline's folder
- the kernel
- the kind: *error*, *warning*, *condition*, *quiet* (a condition that needs
  *--all*), *unknown* or *skipped*
- the rule
- the condition, or the macro that a skipped launch waits for
- *breaks at* _N_, the product of the inputs at which a condition breaks;
  *at least* _N_, its lower bound or largest divisor; or *off by* _N_, from a finding's value to
  its limit
- the fingerprint, as in JSON and SARIF

An empty field is *-*. A backslash, and a byte that is not printable UTF-8,
reads \\xNN. The lines are sorted by their bytes. Delete one to see its entry
again.

A line accepts one entry of its file with the same kernel, rule, limit and
inputs, wherever that has moved. An error that a call causes must also be in a
function of the same name. A line accepts none that is worse: one that breaks
sooner, has a higher lower bound or is further off, an error for a *warning*, or
a shown condition for a *quiet* one. Of equal launches, the last in the file is
taken for the new one.

A line that accepts nothing is counted as gone, if its file was checked or no
longer exists.

# RUNNING PROGRAMS

*run* loads a recorder into the program and its children, through CUPTI. It takes
the libcupti that the program has, else the loader's, a toolkit's, or a Python
environment's. CUPTI serves one tool, so a profiler cannot run beside it: neither
Nsight nor PyTorch's own. If nothing can be watched, *run* says why, and the program
runs on.

It sees the runtime and driver APIs, and kernel nodes as they are added or changed.
A captured launch counts once, and a graph's replays not at all. Launches from
device code are not seen.

A refused launch is reported at once, with its reasons, its fix, and the first
frame outside CUDA; file and line need debug information and libdw. The summary
has the counts and the kernels nearest to a limit. *--all* lists every distinct
launch with its occupancy, and adds warnings. *-d* also judges the launches for
other GPUs, with this GPU's kernels and registers unless *--binary* gives theirs.

After 20000 distinct launches, only those that are their kernel's largest so far
are judged, up to 30000; of refused ones, 10000. The rest are counted.

The program keeps its input, output and signals. The report goes to standard
error, or with *-o* to a file. The exit status is the program's if that is not 0:
128 plus a signal, or 126 or 127 if it cannot be started. Else it is 1 if a launch
was refused or invalid, or under *--strict* if none was seen.

# INDICES

_global_ is blockIdx \* blockDim + threadIdx on each axis, and _index_ flattens it
over the launch, x fastest. _rank_ is the block's number times its threads, plus
the thread's number; rows are in that order. _warp_ counts within the block.

A size keeps the axes that were typed: 1920x1 is an image one row high.
Size and launch are matched axis by axis. _element_ flattens _global_ over the
size; it is the thread's first if it has several, and null if it idles. Where the
size is 1-D, or a given grid and its block both are, the kernel is taken to
flatten: totals are compared, and _element_ follows _rank_.

# RULES

Every finding names its rule, and is an error, a warning or a note.
*cudacfg-rules*(7) has a page for each rule, and *explain* prints them.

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

A file does not tell a launch's dynamic shared memory, so without *--smem* that is
unchecked. Triton's .json beside a cubin supplies it, with the opt-in and the
cluster. A kernel that requires its block needs none typed.

# TABLES

A column has the name of a launch option, or *device*, *binary* or *kernel*, in
any case, with \_ or -. Triton's *num_warps*, *n_regs* and *shared* work too;
*shared* implies the opt-in. A flag is 1, 0, true, false, yes or no. The command
line gives the default for a cell that is missing, empty or -. Other columns pass
through, and are named on standard error.

Where the plain column is absent, a shape may have one for each axis, such as
*grid_x*, so *batch* reads what the other commands write. With no block column,
*launch* holds a _LAUNCH_. *num_ctas* is the cluster. A column named like a *-D* name
sets it. NaN and #N/A are empty.

Exports of Nsight Compute and *nsys stats* are read with their units, kernels and
GPU, which *-d* overrides. Those launches ran, so large shared memory implies the
opt-in. Rows that are no launch are skipped, and counted.

Cells are separated by tabs, commas or semicolons, and may be quoted. UTF-16, a
byte-order mark, any line ending, blank and # lines, and up to 31 lines of title
are accepted, as are Markdown tables and NumPy's # header. A skipped # line that
looks like a row is named on standard error. A line over 1 MiB, or over 4096
columns, ends the run.

Each row is answered before the next is read: its own cells, then *valid* (true,
false or error), *rules* (errors and warnings), *unchecked* and *blocks_per_sm*.
For several targets or kernels these are the worst of all. A bad row is named on
standard error, and the rest go on. The first 20 invalid rows are explained there,
and under *-q* all.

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

*sarif*
	For *check*: SARIF 2.1.0. Conditions and unknown launches are notes.

Under *-q*, *--get*, *sh* and *cuda*, errors and warnings go to standard error, and
an invalid launch prints no answer.

## JSON keys

Every launch
	*valid*; *device* {name, source (live, cache, catalog or file),
	compute_capability, assumed_from}; with *--binary*, *kernel* {name, symbol,
	arch, regs, static_smem}; *grid*, *block*, *block_reason*, *blocks*, *threads*,
	*size*, *flattened*, *idle_threads*; *findings* [{rule, severity, message, value,
	limit}]; *unchecked*, the rules that lacked an input; *runtime_error*, what
	CUDA 13 returns, and *runtime_error_cuda12*; *fix* {args, grid, block, smem,
	steps}; *fits_on*; *smem*, *warps*, and *divergent_warps*, those that the guard
	splits. Code may add *assumptions*. A range adds *breaks_at*, with a value for
	each name, or null. CSV and TSV add a column for each launch option.

	A fix has at least as many threads, or covers the size, with the same kernel
	resources. *args* are its options for *validate*, without the target, and
	*steps* what to change in the code.

*map*, *probe*
	*rows* [{block, thread, global, index, rank, element, warp, lane}]. *probe*
	adds sm to each, and *verified*, *missed*, *repeated*, *out_of_range*,
	*first_wrong* {block, thread, rank, index, expected} and *start_order*.

*occupancy*
	*blocks_per_sm*, *warps_per_sm*, *occupancy* (0 to 1), *limited_by* (of warps,
	blocks, registers, shared-memory, barriers, tensor-memory), *allowed_by* (blocks, for each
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

*check*
	*valid*; *launches* [{file, line, column, kernel, status, grid, block, smem,
	inputs, findings, conditions [{rule, text, breaks_at}], unchecked, reason}];
	*unread* [{file, reason}]; *skipped* [{file, line, macro}]; *missing_headers*.
	With a baseline, *baseline* {accepted, gone}. In JSON each finding and
	condition has *fingerprint*, *shown* (without *--all*), *accepted* and *call*
	{file, line, column}, and a condition *met_by_callers*. One about a kernel has
	*at* {file, line, column}, and but for *coverage* a *witness* {block, thread};
	such a condition also has *note* and *fix*.
	What is not constant is null, and a finding may have a fix. *breaks_at* is
	empty where no threshold is known.

*run*
	*valid*, which is null if nothing failed but something went unwatched; *trouble*,
	which says why; *program_status*; *count*; *unlisted*; and *launches*, each with a
	launch's keys, its options, *count*, *result* (what CUDA returned; null for
	another GPU), *blocks_per_sm*, and if refused *origin* {module, function, file,
	line}. *batch* reads the CSV and TSV.

*explain*
	*rule*, *severity*, *refused* (by the driver), *summary*, *meaning*, *example*,
	*fix*, and *fixed*, the example after the fix or null. With no _RULE_, *rules*
	lists these.

# EXIT STATUS

*0*
	Done; every launch is valid.

*1*
	A launch is invalid, or the probe found a wrong index.

*2*
	Bad usage or input. No answer is printed, except for the other rows of a
	batch and the other files of a check.

*3*
	The GPU, the driver or the output failed.

# ENVIRONMENT

*CUDACFG_DEVICE*
	The default target.

*XDG_CACHE_HOME*, *HOME*
	The place of the cache.

*CUDA_VISIBLE_DEVICES*, *CUDA_DEVICE_ORDER*
	Choose and number the GPUs, as for any CUDA program.

*CUDA_HOME*, *CUDA_PATH*, *VIRTUAL_ENV*, *CONDA_PREFIX*
	Where *run* looks for libcupti.

*TMPDIR*
	Where *run* makes its private folder. It sets *CUDACFG_CHANNEL* to that, and
	*CUDA_INJECTION64_PATH* to the recorder, unless another tool has set it.

*NO_COLOR*, *TERM*
	A terminal gets colour unless the first is set or the second is dumb.

*COLUMNS*
	The width of *--draw*; by default the terminal's, else 80.

# FILES

_.cudacfg_, in the current folder or the nearest above
	Options for *check*. See THE FILE .cudacfg.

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
cudacfg validate 'k<<<dim3(4, (h + 7) / 8), dim3(32, 8)>>>(p)' -D h=1..
cudacfg check src/ -I include -d a100,h100
cudacfg run -- python train.py
cudacfg device --json > gpu.json
blocks=$(cudacfg grid "$n" -b 256 -q) || exit
```

# SEE ALSO

*cudacfg-rules*(7), *libcudacfg*(3), *nvcc*(1), *cuobjdump*(1)
