//! Finding out, without waiting, whether the driver takes a material's shader. Only WebGPU in a
//! browser does not answer at once. Until it does, the shader is used as if it had passed.

use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, Waker};

use copra::Error;
use copra_core::draw::Shader;
use wgpu::{ErrorFilter, ErrorScopeGuard};

use super::gpu::Gpu;

/// A desktop makes its renderer on another thread.
trait Answer: Future<Output = Option<wgpu::Error>> + wgpu::WasmNotSend {}

impl<T: Future<Output = Option<wgpu::Error>> + wgpu::WasmNotSend> Answer for T {}

type Pending = (Arc<Shader>, Pin<Box<dyn Answer>>);

/// The error scopes around the making of a pipeline, the innermost first.
pub struct Check([ErrorScopeGuard; 2]);

#[derive(Default)]
pub struct ShaderChecks {
    pending: Vec<Pending>,
    /// The numbers of the shaders that were refused.
    failed: Vec<u64>,
    /// Those that have not been reported.
    pub errors: Vec<Error>,
}

impl ShaderChecks {
    pub fn begin(gpu: &Gpu) -> Check {
        let outer = gpu.device.push_error_scope(ErrorFilter::Internal);
        Check([gpu.device.push_error_scope(ErrorFilter::Validation), outer])
    }

    pub fn end(&mut self, gpu: &Gpu, check: Check, shader: &Arc<Shader>) {
        let [invalid, refused] = check.0.map(ErrorScopeGuard::pop);
        let answer = async { invalid.await.or(refused.await) };
        self.pending.push((Arc::clone(shader), Box::pin(answer)));
        self.poll(gpu);
    }

    /// Takes the answers that have come, and says whether any is a refusal.
    pub fn poll(&mut self, gpu: &Gpu) -> bool {
        let before = self.failed.len();
        self.pending.retain_mut(|(shader, answer)| {
            let polled = answer.as_mut().poll(&mut Context::from_waker(Waker::noop()));
            let Poll::Ready(cause) = polled else { return true };
            if let Some(cause) = cause.filter(|_| gpu.loss().is_none()) {
                self.failed.push(shader.number);
                self.errors.push(shader.driver_error(gpu.dialect(), &cause.to_string()));
            }
            false
        });
        self.failed.len() > before
    }

    pub fn is_pending(&self) -> bool {
        !self.pending.is_empty()
    }

    pub fn has_failed(&self, shader: u64) -> bool {
        self.failed.contains(&shader)
    }

    /// Drawing with a shader that turns out to be refused must not end the game.
    pub fn ignore_errors_while_pending(&self, gpu: &Gpu) -> Option<ErrorScopeGuard> {
        self.is_pending().then(|| gpu.device.push_error_scope(ErrorFilter::Validation))
    }

    pub fn keep_shaders(&mut self, in_use: impl Fn(u64) -> bool) {
        self.failed.retain(|&number| in_use(number));
    }
}
