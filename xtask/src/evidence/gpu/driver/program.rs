//! Loads cubins and host libraries, and launches them.

use std::ffi::{CStr, CString, c_char, c_void};
use std::path::Path;
use std::ptr::{self, null_mut};

use anyhow::{Context as _, Result, bail, ensure};
use cudarc::driver::sys::{self, CUfunction_attribute as Attribute};

use super::{Context, cu};
use crate::evidence::gpu::errors::{HostStatus, Unavailable};
use crate::evidence::gpu::launch::{HostArg, Launch, Value};

/// Takes a pointer to each argument, then one to the status that it sets.
type Packed = unsafe extern "C" fn(*mut *mut c_void);

const UNAVAILABLE: i32 = -1;

impl Value {
    fn slot(&self) -> *mut c_void {
        match self {
            Self::Address(value) => slot(value),
            Self::Int(value) => slot(value),
            Self::Float(value) => slot(value),
            Self::Double(value) => slot(value),
            Self::TensorMap(value) => slot(value),
        }
    }
}

fn slot<T>(value: &T) -> *mut c_void {
    ptr::from_ref(value).cast_mut().cast()
}

/// Never unloaded, as graphs refer to its kernels.
#[derive(Clone, Copy)]
pub struct Program(Kind);

#[derive(Clone, Copy)]
enum Kind {
    Kernel(sys::CUfunction),
    Host(Packed, &'static libloading::Library),
}

impl Context {
    pub fn load_kernel(&self, cubin: &Path, name: &str) -> Result<Program> {
        let (path, name) =
            (CString::new(cubin.as_os_str().as_encoded_bytes())?, CString::new(name)?);
        let (mut module, mut function) = (null_mut(), null_mut());
        // SAFETY: the strings end in NUL, and the other pointers are to live handles.
        unsafe {
            cu!(cuModuleLoad(&mut module, path.as_ptr()))?;
            cu!(cuModuleGetFunction(&mut function, module, name.as_ptr()))?;
        }
        Ok(Program(Kind::Kernel(function)))
    }

    pub fn load_library(&self, path: &Path) -> Result<Program> {
        // SAFETY: `build` made this library, and gives these symbols the type `Packed`. The two
        // that set up a CuTe DSL library take what its exporter documents.
        unsafe {
            let library = &*Box::leak(Box::new(libloading::Library::new(path)?));
            let symbol = |name: &str| library.get::<Packed>(name).map(|symbol| *symbol);
            let Ok(init) = symbol("cute_init") else {
                return Ok(Program(Kind::Host(symbol("casebook_launch")?, library)));
            };
            let module: *mut *mut c_void = Box::leak(Box::new(null_mut()));
            call(init, vec![slot(&module)]).context("cute_init")?;
            call(symbol("cute_load")?, vec![slot(&module), slot(&0_i32)]).context("cute_load")?;
            Ok(Program(Kind::Host(symbol("cute_launch")?, library)))
        }
    }

    pub fn launch(&self, program: Program, launch: &Launch, stream: usize) -> Result<()> {
        let stream = self.stream(stream)?;
        let mut slots: Vec<_> = launch.args.iter().map(Value::slot).collect();
        match program.0 {
            // SAFETY: the slots outlive the call, and `check_arguments` matched them to the kernel.
            Kind::Kernel(function) => unsafe {
                allow_dynamic_shared(function, launch.shared_bytes)?;
                let mut attributes = attributes_of(launch);
                let config = sys::CUlaunchConfig {
                    gridDimX: launch.grid[0],
                    gridDimY: launch.grid[1],
                    gridDimZ: launch.grid[2],
                    blockDimX: launch.block[0],
                    blockDimY: launch.block[1],
                    blockDimZ: launch.block[2],
                    sharedMemBytes: launch.shared_bytes,
                    hStream: stream,
                    attrs: attributes.as_mut_ptr(),
                    numAttrs: attributes.len() as u32,
                };
                cu!(cuLaunchKernelEx(&config, function, slots.as_mut_ptr(), null_mut()))
            },
            Kind::Host(function, _) => {
                slots.push(slot(&stream));
                // SAFETY: the slots outlive the call, and the library was built for their types.
                unsafe { call(function, slots) }
            }
        }
    }
}

impl Program {
    /// Refuses arguments that a kernel's signature does not take.
    pub fn check_arguments(self, args: &[Value]) -> Result<()> {
        let Kind::Kernel(function) = self.0 else { return Ok(()) };
        let size_of_parameter = |index| {
            let (mut offset, mut size) = (0, 0);
            // SAFETY: the handle is live, and the pointers are to live integers.
            unsafe { cu!(cuFuncGetParamInfo(function, index, &mut offset, &mut size)) }
                .ok()
                .map(|()| size)
        };
        let taken: Vec<usize> = (0..).map_while(size_of_parameter).collect();
        let given: Vec<usize> = args
            .iter()
            .map(|arg| match arg {
                Value::Int(_) | Value::Float(_) => 4,
                Value::Address(_) | Value::Double(_) => 8,
                Value::TensorMap(words) => size_of_val(words),
            })
            .collect();
        ensure!(
            taken == given,
            "the kernel takes arguments of {taken:?} bytes, but `args` gives {given:?}"
        );
        Ok(())
    }

    pub fn run_on_host(self, args: &mut [HostArg]) -> Result<()> {
        let Kind::Host(function, _) = self.0 else { bail!("a cubin cannot run on the CPU") };
        let values = args.iter_mut().map(|arg| match arg {
            HostArg::Buffer(words) => Value::Address(words.as_mut_ptr().expose_provenance() as u64),
            HostArg::Int(value) => Value::Int(*value),
            HostArg::Float(value) => Value::Float(*value),
        });
        let values: Vec<_> = values.chain([Value::Address(0)]).collect();
        // SAFETY: the buffers are borrowed for the call, and the library was built for these types.
        unsafe { call(function, values.iter().map(Value::slot).collect()) }
    }

    /// What a peer's library says of the vendor library behind it.
    pub fn version(self) -> Option<String> {
        let Kind::Host(_, library) = self.0 else { return None };
        // SAFETY: the experiment format defines this export as returning a C string or null.
        unsafe {
            let text =
                library.get::<unsafe extern "C" fn() -> *const c_char>("casebook_version").ok()?();
            (!text.is_null()).then(|| CStr::from_ptr(text).to_string_lossy().into_owned())
        }
    }
}

fn attributes_of(launch: &Launch) -> Vec<sys::CUlaunchAttribute> {
    use sys::{CUlaunchAttributeID as Id, CUlaunchAttributeValue as Setting};
    let attribute = |id, value| sys::CUlaunchAttribute { id, pad: [0; 4], value };
    let mut attributes = Vec::new();
    if launch.cluster_blocks > 1 {
        let mut cluster = Setting { pad: [0; 64] };
        cluster.clusterDim.x = launch.cluster_blocks;
        cluster.clusterDim.y = 1;
        cluster.clusterDim.z = 1;
        attributes.push(attribute(Id::CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION, cluster));
        // As Triton's own launcher asks.
        let mut policy = Setting { pad: [0; 64] };
        policy.clusterSchedulingPolicyPreference =
            sys::CUclusterSchedulingPolicy::CU_CLUSTER_SCHEDULING_POLICY_SPREAD;
        attributes
            .push(attribute(Id::CU_LAUNCH_ATTRIBUTE_CLUSTER_SCHEDULING_POLICY_PREFERENCE, policy));
    }
    if launch.overlaps_previous {
        let mut allowed = Setting { pad: [0; 64] };
        allowed.programmaticStreamSerializationAllowed = 1;
        attributes
            .push(attribute(Id::CU_LAUNCH_ATTRIBUTE_PROGRAMMATIC_STREAM_SERIALIZATION, allowed));
    }
    attributes
}

/// A kernel starts out with 48 KiB less its static shared memory. The limit is only ever raised,
/// as graphs may hold larger launches of the same kernel.
///
/// # Safety
/// `function` must be live.
unsafe fn allow_dynamic_shared(function: sys::CUfunction, bytes: u32) -> Result<()> {
    if bytes == 0 {
        return Ok(());
    }
    let limit = Attribute::CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES;
    let (wanted, mut allowed) = (i32::try_from(bytes)?, 0);
    // SAFETY: the caller vouches for the handle, and the pointer is to a live integer.
    unsafe {
        cu!(cuFuncGetAttribute(&mut allowed, limit, function))?;
        if wanted > allowed {
            cu!(cuFuncSetAttribute(function, limit, wanted))?;
        }
    }
    Ok(())
}

/// # Safety
/// `slots` must point to live values of the types that `function` takes.
unsafe fn call(function: Packed, mut slots: Vec<*mut c_void>) -> Result<()> {
    let mut status = 0_i32;
    slots.push((&raw mut status).cast());
    // SAFETY: the caller vouches for the arguments, and the status is live.
    unsafe { function(slots.as_mut_ptr()) };
    match status {
        0 => Ok(()),
        UNAVAILABLE => Err(Unavailable.into()),
        _ => Err(HostStatus(status).into()),
    }
}
