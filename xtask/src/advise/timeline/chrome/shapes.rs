//! The arithmetic and the bytes of a matrix product or of attention, from its recorded inputs.

use serde_json::Value;

use crate::advise::timeline::trace::{Names, Product};

/// Where an operator has its operands.
#[derive(Clone, Copy)]
enum Signature {
    /// The position of the first of the two matrices.
    Matmul(usize),
    /// The positions of the queries, which keys and values follow, and of `is_causal`.
    Attention { queries: usize, is_causal: usize, is_backward: bool },
}

fn signature_of(operator: &str) -> Option<Signature> {
    let backward = |is_causal| Signature::Attention { queries: 1, is_causal, is_backward: true };
    let forward = |is_causal| Signature::Attention { queries: 0, is_causal, is_backward: false };
    Some(match operator.strip_prefix("aten::")? {
        "mm" | "bmm" | "_scaled_mm" => Signature::Matmul(0),
        "addmm" | "baddbmm" | "_addmm_activation" => Signature::Matmul(1),
        "_scaled_dot_product_flash_attention" => forward(4),
        "_scaled_dot_product_efficient_attention" | "_scaled_dot_product_cudnn_attention" => {
            forward(6)
        }
        "_scaled_dot_product_flash_attention_backward" => backward(11),
        "_scaled_dot_product_efficient_attention_backward" => backward(11),
        "_scaled_dot_product_cudnn_attention_backward" => backward(14),
        _ => return None,
    })
}

pub(super) fn is_product(operator: &str) -> bool {
    signature_of(operator).is_some()
}

pub(super) struct Inputs {
    dimensions: Value,
    types: Value,
    scalars: Value,
}

impl Inputs {
    /// Each is a JSON list with an item for each input. Older versions have no scalars.
    pub fn parse(dimensions: &str, types: &str, scalars: &str) -> Option<Self> {
        Some(Self {
            dimensions: serde_json::from_str(dimensions).ok()?,
            types: serde_json::from_str(types).ok()?,
            scalars: serde_json::from_str(scalars).unwrap_or_default(),
        })
    }

    pub fn product(&self, operator: &str, names: &mut Names) -> Option<Product> {
        match signature_of(operator)? {
            Signature::Matmul(first) => self.matmul(first, names),
            Signature::Attention { queries, is_causal, is_backward } => {
                let is_causal = self.scalars.get(is_causal)?.as_str()? == "True";
                let mut product = self.attention(queries, is_causal, names)?;
                if is_backward {
                    // Five products in place of two, and a gradient for each tensor.
                    product.flops *= 2.5;
                    product.bytes *= 2.0;
                }
                Some(product)
            }
        }
    }

    fn matmul(&self, first: usize, names: &mut Names) -> Option<Product> {
        let (a, b) = (self.sizes(first)?, self.sizes(first + 1)?);
        let ([batch @ .., m, k], [.., n]) = (a.as_slice(), b.as_slice()) else { return None };
        let count: f64 = batch.iter().product();
        let element_bytes = self.element_bytes(first)?;
        let batch = if batch.is_empty() { String::new() } else { format!("{count} of ") };
        Some(Product {
            flops: 2.0 * count * m * n * k,
            bytes: count * (m * k + k * n + m * n) * element_bytes,
            element_bytes,
            sizes: names.add(&format!("{batch}{m}×{n}×{k}")),
        })
    }

    fn attention(&self, first: usize, is_causal: bool, names: &mut Names) -> Option<Product> {
        let [batch, heads, queries, width] = self.sizes(first)?[..] else { return None };
        let [_, key_heads, keys, value_width] = self.sizes(first + 2)?[..] else { return None };
        let diagonal = queries.min(keys);
        let masked = if is_causal { diagonal * (keys - (diagonal + 1.0) / 2.0) } else { 0.0 };
        let element_bytes = self.element_bytes(first)?;
        let rows = batch * (heads * queries + key_heads * keys);
        Some(Product {
            flops: 2.0 * batch * heads * (queries * keys - masked) * (width + value_width),
            bytes: rows * (width + value_width) * element_bytes,
            element_bytes,
            sizes: names.add(&format!("{} heads of {queries}×{keys}×{width}", batch * heads)),
        })
    }

    fn sizes(&self, input: usize) -> Option<Vec<f64>> {
        const MOST_DIMENSIONS: usize = 4;
        let sizes = self.dimensions.get(input)?.as_array()?;
        let sizes = (sizes.len() <= MOST_DIMENSIONS).then_some(sizes)?;
        sizes.iter().map(|size| Some(size.as_u64()? as f64)).collect()
    }

    /// `None` for a type whose peak we do not know.
    fn element_bytes(&self, input: usize) -> Option<f64> {
        match self.types.get(input)?.as_str()? {
            "float" => Some(4.0),
            "c10::BFloat16" | "c10::Half" => Some(2.0),
            name if name.starts_with("c10::Float8") => Some(1.0),
            _ => None,
        }
    }
}
