//! A swatch that opens a picker: a field of shades, bars for hue and opacity, numbers and presets.

use egui::ecolor::{hsv_from_rgb, rgb_from_hsv};
use egui::{Color32, DragValue, Rect, Response, Sense, Stroke, StrokeKind, Ui, Vec2, vec2};

use crate::theme;

const WIDTH: f32 = 248.0;
const BAR: Vec2 = vec2(WIDTH, 14.0);
const PRESETS: [u32; 12] = [
    0xffffff, 0x9aa3b2, 0x000000, 0xe5484d, 0xf7883c, 0xf7d04a, 0x5bc46a, 0x2fbfb0, 0x4a9df5,
    0x7d6bf0, 0xe065b8, 0x8d5f3d,
];

/// Hue, saturation, value and opacity, each from 0 to 1.
#[derive(Clone, Copy, PartialEq)]
struct Shade([f32; 4]);

impl Shade {
    fn of([r, g, b, a]: [u8; 4]) -> Self {
        let (h, s, v) = hsv_from_rgb([r, g, b].map(|part| f32::from(part) / 255.0));
        Self([h, s, v, f32::from(a) / 255.0])
    }

    fn bytes(self) -> [u8; 4] {
        let [h, s, v, a] = self.0;
        let [r, g, b] = rgb_from_hsv((h, s, v));
        [r, g, b, a].map(|part| (part * 255.0).round() as u8)
    }

    fn color(self) -> Color32 {
        let [r, g, b, a] = self.bytes();
        Color32::from_rgba_unmultiplied(r, g, b, a)
    }
}

/// `bytes` are red, green and blue, and opacity if there are four. Returns whether they changed.
pub fn colour_button(ui: &mut Ui, size: Vec2, bytes: &mut [u8], name: &str) -> bool {
    let old = std::array::from_fn(|index| bytes.get(index).copied().unwrap_or(255));
    let (rect, button) = ui.allocate_exact_size(size, Sense::click());
    swatch(ui, rect, &button, Shade::of(old), name);
    // Bytes alone would lose the hue of a grey.
    let kept = ui.data(|data| data.get_temp::<Shade>(button.id));
    let mut shade = kept.filter(|kept| kept.bytes() == old).unwrap_or(Shade::of(old));
    let popup = egui::Popup::from_toggle_button_response(&button)
        .close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside)
        .frame(egui::Frame::popup(ui.style()).inner_margin(10))
        .gap(4.0);
    popup.show(|ui| {
        picker(ui, &mut shade, bytes.len());
        ui.data_mut(|data| data.insert_temp(button.id, shade));
    });
    bytes.iter_mut().zip(shade.bytes()).for_each(|(byte, new)| *byte = new);
    shade.bytes() != old
}

fn picker(ui: &mut Ui, shade: &mut Shade, parts: usize) {
    ui.spacing_mut().item_spacing = vec2(4.0, 10.0);
    let [h, s, v, a] = &mut shade.0;
    let shades = |at: Vec2| Shade([*h, at.x, 1.0 - at.y, 1.0]);
    if let Some(at) = field(ui, vec2(WIDTH, 150.0), "Shade", vec2(*s, 1.0 - *v), shades) {
        (*s, *v) = (at.x, 1.0 - at.y);
    }
    *h = field(ui, BAR, "Hue", vec2(*h, 0.5), |at| Shade([at.x, 1.0, 1.0, 1.0]))
        .map_or(*h, |at| at.x);
    if parts == 4 {
        let fades = |at: Vec2| Shade([*h, *s, *v, at.x]);
        *a = field(ui, BAR, "Opacity", vec2(*a, 0.5), fades).map_or(*a, |at| at.x);
    }
    let (mut bytes, share) = (shade.bytes(), |count| (WIDTH + 4.0) / count as f32 - 4.0);
    ui.horizontal(|ui| {
        ui.visuals_mut().widgets.inactive.weak_bg_fill = theme::colors().field;
        for (byte, name) in bytes.iter_mut().zip(["Red", "Green", "Blue", "Alpha"]).take(parts) {
            let prefix = egui::RichText::new(format!("{}  ", &name[..1])).weak();
            let number = DragValue::new(byte).prefix(prefix).clip_text(true);
            ui.add(number.min_size(vec2(share(parts), 22.0))).accessible_name(name);
        }
    });
    ui.horizontal(|ui| {
        for code in PRESETS {
            let [_, r, g, b] = code.to_be_bytes();
            let (rect, response) = ui.allocate_exact_size(Vec2::splat(share(12)), Sense::click());
            swatch(ui, rect, &response, Shade::of([r, g, b, 255]), &format!("#{code:06x}"));
            if response.clicked() {
                bytes = [r, g, b, bytes[3]];
            }
        }
    });
    if bytes != shade.bytes() {
        *shade = Shade::of(bytes);
    }
}

/// Paints the shade at each place, from 0 to 1 both ways. Returns the place that is pressed.
fn field(
    ui: &mut Ui,
    size: Vec2,
    name: &str,
    knob: Vec2,
    shade: impl Fn(Vec2) -> Shade,
) -> Option<Vec2> {
    const STEPS: u32 = 12;
    let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK | Sense::DRAG);
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Slider, true, name));
    egui::color_picker::show_color_at(ui.painter(), Color32::TRANSPARENT, rect);
    let mut mesh = egui::Mesh::default();
    for (row, column) in (0..=STEPS).flat_map(|row| (0..=STEPS).map(move |column| (row, column))) {
        let (at, corner) =
            (vec2(column as f32, row as f32) / STEPS as f32, row * (STEPS + 1) + column);
        mesh.colored_vertex(rect.lerp_inside(at), shade(at).color());
        if row < STEPS && column < STEPS {
            mesh.add_triangle(corner, corner + 1, corner + STEPS + 1);
            mesh.add_triangle(corner + 1, corner + STEPS + 1, corner + STEPS + 2);
        }
    }
    ui.painter().add(mesh);
    // In the popup's own colour, to round the corners.
    let rim = Stroke::new(2.0, theme::colors().popup);
    ui.painter().rect_stroke(rect, theme::RADIUS, rim, StrokeKind::Outside);
    let centre = rect.lerp_inside(knob);
    ui.painter().circle_filled(centre, 8.5, theme::HANDLE_SHADE);
    ui.painter().circle(centre, 5.5, shade(knob).color(), Stroke::new(2.0, Color32::WHITE));
    let pointer = response.interact_pointer_pos()?;
    Some(((pointer - rect.min) / rect.size()).clamp(Vec2::ZERO, Vec2::ONE))
}

/// Opaque, with a bar along its foot for an opacity that is not full.
fn swatch(ui: &Ui, rect: Rect, response: &Response, Shade([h, s, v, a]): Shade, name: &str) {
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::ColorWell, true, name));
    let is_hot = response.hovered() || response.has_focus();
    let rim =
        Stroke::new(1.0, if is_hot { theme::colors().accent } else { theme::colors().border });
    ui.painter().rect(rect, theme::RADIUS, Shade([h, s, v, 1.0]).color(), rim, StrokeKind::Inside);
    if a < 1.0 {
        let bar = rect.shrink(3.0).with_min_y(rect.bottom() - 6.0);
        ui.painter().rect_filled(bar, 0, Color32::BLACK);
        ui.painter().rect_filled(bar.with_max_x(bar.left() + bar.width() * a), 0, Color32::WHITE);
    }
}

#[cfg(test)]
mod tests {
    use super::Shade;

    #[test]
    fn looking_at_a_colour_does_not_change_it() {
        for bytes in (0..=u32::MAX).step_by(42_589).map(u32::to_be_bytes) {
            assert_eq!(Shade::of(bytes).bytes(), bytes);
        }
    }
}
