//! Formats that nothing here reads, each with the next step.

use memchr::memmem;

use super::notebook;

const NSIGHT_SYSTEMS: &str = "this is a report of Nsight Systems, which only `nsys` can read; \
    pass the output of `nsys stats --report cuda_gpu_trace --format csv REPORT`";
const SQLITE: &str = "this is an SQLite database, as Nsight Systems, nvprof and rocprofv3 write; \
    pass the output of `nsys stats --report cuda_gpu_trace --format csv REPORT`, or the kernel \
    trace from `rocprofv3 --kernel-trace --output-format csv -- PROGRAM`";
const SPREADSHEET: &str = "this is a spreadsheet's own file; save the sheet as CSV";
const DOCUMENT: &str = "this is a word processor's document; save it as plain text";
const ZIP: &str = "this is a zip archive; unpack it, and pass the files in it";
const TAR: &str = "this is a tar archive; unpack it, and pass the files in it";
const COMPRESSED: &str = "this is compressed with xz, bzip2, LZ4, 7-Zip or RAR, or twice over; \
    unpack it first, as only gzip and Zstandard are read";
const IMAGE: &str = "this is an image, and a screenshot cannot be read; \
    pass the .ncu-rep, or the text that `ncu` printed";
const PDF: &str = "this is a PDF; pass the .ncu-rep that it was printed from";
const PROGRAM: &str = "this is a program or compiled code; profile it with `ncu --set full \
    PROGRAM`, or pipe in `cuobjdump -res-usage FILE`";
const DATA_FRAME: &str =
    "this is a Parquet, Arrow or pickle file; save the table as CSV, as with `to_csv`";

/// How the files of each format start.
const SIGNATURES: [(&[u8], &str); 21] = [
    (b"NVIDIA Tegra Profiler Report", NSIGHT_SYSTEMS),
    (b"SQLite format 3\0", SQLITE),
    (b"\xd0\xcf\x11\xe0", SPREADSHEET),
    (b"{\\rtf", DOCUMENT),
    (b"\xfd7zXZ\0", COMPRESSED),
    (b"BZh9", COMPRESSED),
    (b"\x04\x22\x4d\x18", COMPRESSED),
    (b"7z\xbc\xaf", COMPRESSED),
    (b"Rar!\x1a", COMPRESSED),
    (super::GZIP_MAGIC, COMPRESSED),
    (b"\x89PNG", IMAGE),
    (b"\xff\xd8\xff", IMAGE),
    (b"GIF8", IMAGE),
    (b"RIFF", IMAGE),
    (b"%PDF-", PDF),
    (b"\x7fELF", PROGRAM),
    (b"MZ\x90\0", PROGRAM),
    (b"PAR1", DATA_FRAME),
    (b"ARROW1", DATA_FRAME),
    (b"\x80\x04\x95", DATA_FRAME),
    (b"\x80\x05\x95", DATA_FRAME),
];
const TAR_MAGIC_AT: usize = 257;

pub fn binary_format(head: &[u8]) -> Option<&'static str> {
    if head.starts_with(b"PK\x03\x04") {
        return Some(zip_format(head));
    }
    if head.get(TAR_MAGIC_AT..).is_some_and(|rest| rest.starts_with(b"ustar")) {
        return Some(TAR);
    }
    SIGNATURES.iter().find(|(magic, _)| head.starts_with(magic)).map(|&(_, next_step)| next_step)
}

/// Office files are zip archives, told apart by the names of their members.
fn zip_format(head: &[u8]) -> &'static str {
    let has =
        |names: [&str; 2]| names.iter().any(|name| memmem::find(head, name.as_bytes()).is_some());
    if has(["xl/work", "opendocument.spreadsheet"]) {
        SPREADSHEET
    } else if has(["word/document", "opendocument.text"]) {
        DOCUMENT
    } else {
        ZIP
    }
}

/// These may hold a profile among other text, so they are named only after a search has failed.
pub fn text_format(head: &str) -> Option<&'static str> {
    let start = head.trim_start();
    let after_bracket = start.strip_prefix('[').unwrap_or(start).trim_start();
    Some(if start.is_empty() {
        "it is empty; if a command was piped in, keep its stderr too (`2>&1`)"
    } else if notebook::is_notebook(head) {
        "no cell of this notebook has a profile in its output; run `!ncu --set full PROGRAM` in \
        one, and save the notebook with its outputs"
    } else if start.starts_with("version https://git-lfs") {
        "this is a Git LFS pointer; fetch the file itself with `git lfs pull`"
    } else if head.contains('\0') {
        "this is binary data, or UTF-16 without a byte order mark; save it as UTF-8"
    } else if start.starts_with('<') && ["</", "/>", "&quot;"].iter().any(|it| head.contains(it)) {
        "this is HTML or XML; download the raw file, or copy the profile's text out of the page"
    } else if after_bracket.starts_with('{') {
        "this is JSON, which Nsight Compute does not write; export with `ncu --csv --page raw`"
    } else {
        return None;
    })
}
