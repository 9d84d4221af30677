//! Calls the kernels of `harness/support.cu`.

use std::path::Path;

use anyhow::Result;

use super::buffer::Guarded;
use crate::catalog::format::measurement::Gpu;
use crate::evidence::gpu::Value::{self, Address, Double, Float, Int};
use crate::evidence::gpu::{Context, Launch, MAIN_STREAM, Memory, Program};

const THREADS: u32 = 256;
const BLOCKS_PER_SM: u32 = 8;
/// The fields of `Comparison`, which is the largest result.
const RESULT_WORDS: usize = 4;
const RESULT_BYTES: usize = RESULT_WORDS * size_of::<u64>();
/// Replacement is not strictly by age, so reading L2's size once would leave lines behind.
const EVICTION_FACTOR: usize = 3;

pub struct Support {
    fill: Program,
    sum_squares: Program,
    rms_of_rows: Program,
    compare: Program,
    checksum: Program,
    unpin: Program,
    evict: Program,
    hold: Program,
    blocks: u32,
    result: Memory,
    zeros: Memory,
    zero_bytes: usize,
}

pub struct Comparison {
    pub squared_error: f64,
    pub worst: f64,
    pub unwritten: u64,
    pub not_finite: u64,
}

impl Support {
    pub fn load(context: &Context, cubin: &Path, gpu: &Gpu) -> Result<Self> {
        let kernel = |name| context.load_kernel(cubin, name);
        let zero_bytes = gpu.l2_bytes * EVICTION_FACTOR;
        let zeros = context.allocate(zero_bytes)?;
        context.fill(&zeros, 0..zero_bytes, 0)?;
        Ok(Self {
            fill: kernel("fill")?,
            sum_squares: kernel("sum_squares")?,
            rms_of_rows: kernel("rms_of_rows")?,
            compare: kernel("compare")?,
            checksum: kernel("checksum")?,
            unpin: kernel("unpin")?,
            evict: kernel("evict")?,
            hold: kernel("hold")?,
            blocks: gpu.sms * BLOCKS_PER_SM,
            result: context.allocate(RESULT_BYTES)?,
            zeros,
            zero_bytes,
        })
    }

    fn launch(&self, context: &Context, kernel: Program, args: Vec<Value>) -> Result<()> {
        let launch = Launch::new(args, [self.blocks, 1, 1], [THREADS, 1, 1]);
        context.launch(kernel, &launch, MAIN_STREAM)
    }

    /// Runs a kernel that adds to the words at its last argument, once for each list of arguments.
    fn reduce(
        &self,
        context: &Context,
        kernel: Program,
        launches: impl IntoIterator<Item = Vec<Value>>,
    ) -> Result<[u64; RESULT_WORDS]> {
        context.fill(&self.result, 0..RESULT_BYTES, 0)?;
        for mut args in launches {
            args.push(Address(self.result.address()));
            self.launch(context, kernel, args)?;
        }
        let bytes = context.read(&self.result, 0..RESULT_BYTES)?;
        Ok(std::array::from_fn(|word| u64::from_ne_bytes(bytes.as_chunks().0[word])))
    }

    pub fn fill(&self, context: &Context, buffer: &Guarded, seed: u64, scale: f32) -> Result<()> {
        let args = vec![
            buffer.pointer(),
            Int(buffer.dtype as i32),
            count(buffer),
            Address(seed),
            Float(scale),
        ];
        self.launch(context, self.fill, args)
    }

    pub fn sum_squares(&self, context: &Context, doubles: &Guarded) -> Result<f64> {
        let [total, ..] =
            self.reduce(context, self.sum_squares, [vec![doubles.pointer(), count(doubles)]])?;
        Ok(f64::from_bits(total))
    }

    /// Without an `rms` for the whole buffer, each row has its own.
    pub fn compare(
        &self,
        context: &Context,
        actual: &Guarded,
        expected: &Guarded,
        rms: Option<f64>,
    ) -> Result<Comparison> {
        let row_length = expected.extents.last().copied().unwrap_or(1);
        let rows = expected.elements() / row_length;
        let row_length = Address(row_length as u64);
        let mut row_rms = None;
        if rms.is_none() {
            let memory = context.allocate(rows * size_of::<f64>())?;
            let args = vec![
                expected.pointer(),
                Address(rows as u64),
                row_length,
                Address(memory.address()),
            ];
            self.launch(context, self.rms_of_rows, args)?;
            row_rms = Some(memory);
        }
        let args = vec![
            actual.pointer(),
            Int(actual.dtype as i32),
            expected.pointer(),
            count(expected),
            Double(rms.unwrap_or(0.0)),
            row_length,
            Address(row_rms.as_ref().map_or(0, Memory::address)),
        ];
        let [squared_error, worst, unwritten, not_finite] =
            self.reduce(context, self.compare, [args])?;
        Ok(Comparison {
            squared_error: f64::from_bits(squared_error),
            worst: f64::from_bits(worst),
            unwritten,
            not_finite,
        })
    }

    /// It is queued on the main stream at once, and returns when every stream is idle.
    pub fn checksum<'b>(
        &self,
        context: &Context,
        buffers: impl IntoIterator<Item = &'b Guarded>,
    ) -> Result<u64> {
        let args = |buffer: &Guarded| vec![buffer.pointer(), Address(buffer.bytes() as u64)];
        let [total, ..] = self.reduce(context, self.checksum, buffers.into_iter().map(args))?;
        Ok(total)
    }

    /// Takes back any claim that a kernel has made on L2 for this buffer.
    pub fn unpin(&self, context: &Context, buffer: &Guarded) -> Result<()> {
        self.launch(context, self.unpin, vec![buffer.pointer(), Address(buffer.bytes() as u64)])
    }

    pub fn evict_l2(&self, context: &Context) -> Result<()> {
        let chunks = Address(self.zero_bytes as u64 / 16);
        self.launch(
            context,
            self.evict,
            vec![Address(self.zeros.address()), chunks, Address(self.result.address())],
        )
    }

    pub fn hold(&self, context: &Context, cycles: u64) -> Result<()> {
        let launch = Launch::new(vec![Address(cycles)], [1; 3], [1; 3]);
        context.launch(self.hold, &launch, MAIN_STREAM)
    }
}

fn count(buffer: &Guarded) -> Value {
    Address(buffer.elements() as u64)
}

#[cfg(test)]
mod tests {
    use regex::Regex;
    use strum::VariantArray;

    use super::*;
    use crate::catalog::format::workload::Dtype;

    const SOURCE: &str = include_str!("../../../../harness/support.cu");

    fn captures(pattern: &str) -> Vec<&'static str> {
        let captures = Regex::new(pattern).unwrap().captures(SOURCE).unwrap();
        captures.iter().skip(1).map(|group| group.unwrap().as_str()).collect()
    }

    #[test]
    fn each_data_type_has_the_same_number_and_size_in_the_kernels() {
        let names = Vec::from_iter(captures(r"enum Dtype \{ (.*) \}")[0].split(", "));
        assert_eq!(names.len(), Dtype::VARIANTS.len());
        for &dtype in Dtype::VARIANTS {
            let name = names[dtype as usize];
            assert_eq!(name, format!("{dtype:?}").to_uppercase());
            let bytes = match captures(&format!(r"case {name}: return work\((\w+)\{{\}}\)"))[0] {
                "__nv_fp8_e4m3" | "__nv_fp8_e5m2" | "int8_t" | "uint8_t" => 1,
                "Int4x2" | "Uint4x2" => 1,
                "__nv_bfloat16" | "__half" => 2,
                "float" | "int" => 4,
                "double" => 8,
                other => panic!("the size of {other} is not known here"),
            };
            assert_eq!(bytes, dtype.bytes(), "{name}");
        }
    }

    #[test]
    fn a_comparison_is_read_in_the_order_that_it_is_written() {
        let body = captures(r"(?s)struct Comparison \{(.*?)\};")[0];
        let field = Regex::new(r"(?m)^ +(?:double|u64) (\w+);").unwrap();
        let fields = Vec::from_iter(field.captures_iter(body).map(|field| field[1].to_owned()));
        assert_eq!(fields, ["squared_error", "worst", "unwritten", "not_finite"]);
        assert_eq!(body.matches(';').count(), RESULT_WORDS);
    }
}
