// Positions arrive in clip space. Colours arrive with straight alpha and leave premultiplied.

@group(0) @binding(0) var image: texture_2d<f32>;
@group(0) @binding(1) var image_sampler: sampler;

struct Fragment {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
    @location(1) @interpolate(flat, either) limits: vec4f,
    @location(2) @interpolate(flat, either) color: vec4f,
}

@vertex
fn vertex(
    @location(0) position: vec2f,
    @location(1) uv: vec2f,
    @location(2) limits: vec4f,
    @location(3) parts: vec4u,
) -> Fragment {
    let color = vec4f(parts) / 255.0;
    return Fragment(vec4f(position, 0.0, 1.0), uv, limits, vec4f(color.rgb * color.a, color.a));
}

@fragment
fn textured(fragment: Fragment) -> @location(0) vec4f {
    // Rounding at a quad's edge must never reach the neighbouring tile of a sheet.
    let uv = clamp(fragment.uv, fragment.limits.xy, fragment.limits.zw);
    return textureSampleLevel(image, image_sampler, uv, 0.0) * fragment.color;
}

@fragment
fn plain(fragment: Fragment) -> @location(0) vec4f {
    return fragment.color;
}
