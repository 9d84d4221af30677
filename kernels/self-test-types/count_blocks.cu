// Counts the blocks that arrive, as a stream-K kernel does. The last one resets the counter.

extern "C" __global__ void count_blocks(unsigned* arrivals, int resets) {
  unsigned earlier = atomicAdd(arrivals, 1);
  if (earlier >= gridDim.x) __trap();  // it did not start at zero
  if (resets && earlier == gridDim.x - 1) *arrivals = 0;
}
