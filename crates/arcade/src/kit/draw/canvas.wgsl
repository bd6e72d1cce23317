#import bevy_sprite::mesh2d_vertex_output::VertexOutput

// Every shape gives its rim a uv of length 1, so one rule smooths all edges: fade over the last pixel.
@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4<f32> {
    let reach = length(in.uv);
    let pixel = max(length(vec2(dpdx(reach), dpdy(reach))), 1e-6);
    return vec4(in.color.rgb, in.color.a * saturate((1.0 - reach) / pixel));
}
