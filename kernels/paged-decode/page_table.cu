// A page table as a server has it after a long run: a request's pages lie anywhere in the pool.

// A permutation of the numbers below `count`. Every step can be undone modulo a power of two, and a
// result that is out of range is mixed again.
__device__ unsigned shuffled(unsigned index, unsigned count) {
  int bits = 32 - __clz(count);
  unsigned mask = (1u << bits) - 1;
  do {
    for (int round = 0; round < 3; ++round) {
      index = (index * 0x9E3779B1u + 0x7F4A7C15u) & mask;
      index ^= index >> (bits / 2 + 1);
    }
  } while (index >= count);
  return index;
}

// A block for each request. The entries past its last page are -1, so that using one is a fault.
extern "C" __global__ void fill_table(const int* starts, int* table, int table_width, int page_size, int pages) {
  int request = blockIdx.x, length = starts[request + 1] - starts[request];
  int first = starts[request] / page_size + request;  // leaves room for each earlier request's last page
  for (int i = threadIdx.x; i < table_width; i += blockDim.x)
    table[request * table_width + i] = i * page_size < length ? shuffled(first + i, pages) : -1;
}
