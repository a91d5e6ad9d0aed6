// The few words in which CUDA and OpenCL C differ. Kernels use only these.
// The host defines DOUBLE_PRECISION, LANES, and RESIDENT_GROUPS: how many should fit a multiprocessor.
#ifdef __CUDACC__

#define KERNEL(lanes) extern "C" __global__ __launch_bounds__(lanes, RESIDENT_GROUPS)
#define INLINE static __device__ __forceinline__
#define GLOBAL
#define LOCAL
#define LOCAL_ARRAY(type, name, count) extern __shared__ __align__(16) type name[]
#define ALIGNED(bytes) __align__(bytes)
#define LANE ((int)threadIdx.x)
#define GROUP ((int)blockIdx.x)
#define SYNC_GROUP() __syncthreads()
#define SYNC_WARP() __syncwarp()
#define ATOMIC_ADD(address, value) atomicAdd(address, value)
#define ATOMIC_MAX(address, value) atomicMax(address, value)
#define BITS_OF_FLOAT(value) __float_as_uint(value)
#define INFINITE_FLOAT __int_as_float(0x7F800000)
typedef long long Long;
#if DOUBLE_PRECISION
#define COMPLEX(re, im) make_double2(re, im)
#define REAL_FROM_BITS(bits) __longlong_as_double(bits)
#define SATURATED_INT(value) __double2int_rn(value)
#define RECIPROCAL(value) (1 / (value))
#else
#define COMPLEX(re, im) make_float2(re, im)
#define REAL_FROM_BITS(bits) __int_as_float((int)(bits))
#define SATURATED_INT(value) __float2int_rn(value)
#define RECIPROCAL(value) __fdividef(1, value)
#endif

#else

#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif
#define KERNEL(lanes) kernel __attribute__((reqd_work_group_size(lanes, 1, 1)))
#define INLINE static inline __attribute__((always_inline))
#define GLOBAL global
#define LOCAL local
#define LOCAL_ARRAY(type, name, count) local type name[count] __attribute__((aligned(16)))
#define ALIGNED(bytes) __attribute__((aligned(bytes)))
#define LANE ((int)get_local_id(0))
#define GROUP ((int)get_group_id(0))
// Global memory too, for passes that work in place.
#define SYNC_GROUP() barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)
#define SYNC_WARP() barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)
#define ATOMIC_ADD(address, value) atomic_add(address, value)
#define ATOMIC_MAX(address, value) atomic_max(address, value)
#define BITS_OF_FLOAT(value) as_uint(value)
#define INFINITE_FLOAT INFINITY
#define COMPLEX(re, im) ((Complex)(re, im))
#define SATURATED_INT(value) convert_int_sat_rte(value)
#define RECIPROCAL(value) (1 / (value))
typedef long Long;
#if DOUBLE_PRECISION
#define REAL_FROM_BITS(bits) as_double(bits)
#else
#define REAL_FROM_BITS(bits) as_float((int)(bits))
#endif

#endif

#if DOUBLE_PRECISION
typedef double Real;
typedef double2 Complex;
#define REAL(literal) literal
#else
typedef float Real;
typedef float2 Complex;
#define REAL(literal) literal##f
#endif

#define UNROLL _Pragma("unroll")
#define ROLLED _Pragma("unroll 1")
#define WARP_LANES 32

// A load that also brings the 256 bytes around it into the second-level cache, where that can be asked for.
INLINE Complex load_with_neighbours(const GLOBAL Complex* address) {
#if defined(__CUDACC__) && __CUDA_ARCH__ >= 800 && !DOUBLE_PRECISION
  Complex value;
  asm("ld.global.L2::256B.v2.f32 {%0, %1}, [%2];" : "=f"(value.x), "=f"(value.y) : "l"(address));
  return value;
#else
  return *address;
#endif
}

// A load and a store of what is not wanted again soon, so that the cache gives it up first.
#ifdef __CUDACC__
#define LOAD_ONCE(address) __ldcs(address)
#define STORE_FOR_GOOD(value, address) __stcs(address, value)
#else
#define LOAD_ONCE(address) (*(address))
#define STORE_FOR_GOOD(value, address) (*(address) = (value))
#endif

// A kernel whose source `starts_early` calls this before it touches memory.
INLINE void await_earlier_kernels(void) {
#if defined(__CUDACC__) && __CUDA_ARCH__ >= 900
  asm volatile("griddepcontrol.wait;" ::: "memory");
#endif
}

// Asks for the CACHE_LINE bytes there to be brought into the second-level cache, where that can be done.
enum { CACHE_LINE = 128 };
INLINE void fetch_ahead(const GLOBAL void* address) {
#ifdef __CUDACC__
  asm volatile("prefetch.global.L2 [%0];" ::"l"(address));
#endif
}

// A load that leaves the first-level cache to others.
INLINE Complex load_past_cache(const GLOBAL Complex* address) {
#if defined(__CUDACC__) && __CUDA_ARCH__ >= 700 && !DOUBLE_PRECISION
  Complex value;
  asm("ld.global.nc.L1::no_allocate.v2.f32 {%0, %1}, [%2];" : "=f"(value.x), "=f"(value.y) : "l"(address));
  return value;
#else
  return *address;
#endif
}
