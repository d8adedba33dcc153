//! profile wgpu
enable wgpu_cooperative_matrix;

@group(0) @binding(0) var<storage, read_write> data: array<f32>;

alias Sum = coop_mat8x8<f32, C>;
alias Unknown = coop_mat8x8<f32, D>; //~ error[invalid-type] `A`, `B` or `C`
alias Whole = coop_mat16x16<u32, A>; //~ error[invalid-type] `f32` or `f16`

@compute @workgroup_size(32)
fn main() {
    let a = coopLoad<coop_mat8x8<f32, A>>(&data[0]);
    let b = coopLoadT<coop_mat8x8<f32, B>>(&data[64], 8u);
    let c = coopMultiplyAdd(a, b, Sum()); //~ type coop_mat8x8<f32, C>
    let scaled = 2f * (c + c); //~ type coop_mat8x8<f32, C>
    coopStore(scaled, &data[128]);
    _ = coopMultiplyAdd(b, b, c); //~ error[no-overload] argument 1
    _ = a + b; //~ error[no-overload] `+` cannot be applied
}
