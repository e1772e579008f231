// Positions arrive in clip space. Colours arrive with straight alpha and leave premultiplied.

@group(0) @binding(0) var image: texture_2d<f32>;
@group(0) @binding(1) var image_sampler: sampler;

struct Fragment {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
    @location(1) @interpolate(flat, either) color: vec4f,
}

fn premultiplied(color: vec4f) -> vec4f {
    return vec4f(color.rgb * color.a, color.a);
}

@vertex
fn sprite_vertex(
    @builtin(vertex_index) index: u32,
    @location(0) corner: vec2f,
    @location(1) across: vec2f,
    @location(2) down: vec2f,
    @location(3) source: vec4f,
    @location(4) tint: vec4f,
) -> Fragment {
    let unit = vec2f(f32(index & 1u), f32(index >> 1u));
    let position = corner + across * unit.x + down * unit.y;
    return Fragment(vec4f(position, 0.0, 1.0), mix(source.xy, source.zw, unit), premultiplied(tint));
}

@fragment
fn sprite_fragment(fragment: Fragment) -> @location(0) vec4f {
    return textureSampleLevel(image, image_sampler, fragment.uv, 0.0) * fragment.color;
}

@vertex
fn shape_vertex(@location(0) position: vec2f, @location(1) color: vec4f) -> Fragment {
    return Fragment(vec4f(position, 0.0, 1.0), vec2f(), premultiplied(color));
}

@fragment
fn shape_fragment(fragment: Fragment) -> @location(0) vec4f {
    return fragment.color;
}
